package lint

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

func ownerRules() []Rule {
	return []Rule{{
		ID: "no-owner", Severity: catalog.Warning, Goal: "It has an owner",
		Reason: "Nobody is named in `x-contract`, `info.contact` or CODEOWNERS, so a subscriber has no one to ask or to alert.",
		Fix:    "Under `x-contract`, set `owner` to the id of a team in `eventbook.yaml`, or write `owner: {name: ..., email: ...}`. In `info` it holds for the whole service.",
		event:  checkEventOwner, catalog: checkServiceOwners,
	}, {
		ID: "unknown-team", Severity: catalog.Error, Goal: "Its owner is a known team", reportsAbsence: true,
		Reason: "The owner is a team that no file defines, so there is no way to reach it. In a catalog that defines no teams at all, this is a warning.",
		Fix:    "Correct the id, or add the team under `teams` in `eventbook.yaml`.",
		event:  checkEventTeam, flow: checkFlowTeam, catalog: checkServiceTeams,
	}}
}

func checkEventOwner(r *eventCheck) {
	r.appliesIf(!r.IsSubscribersCopy())
	if r.reportedPlaceholder("owner") || r.Owner != nil {
		return
	}
	owner := orderedObject{{"owner", placeholderTeam()}}
	if len(r.Service().Files) == 0 || r.Message.FileFormat.Kind != catalog.ServiceDocument && r.Service().Owner != nil {
		// Bare schemas have no document, so the first of them stands for all.
		events := r.wholeService(r.Service()).Events
		first := once(r.scope, r.Service(), func() *catalog.Event {
			i := slices.IndexFunc(events, func(e *catalog.Event) bool { return e.Owner == nil })
			if i < 0 {
				return r.Event
			}
			return events[i]
		})
		n := r.report(first.Message.At, "No owner is named for the events of %s.", r.Service().Title).
			withFix("Set `owner` in the front matter of each event's manual, or give their folder a line in CODEOWNERS.")
		r.offerSnippets(n, func(ed *snippetEditor) []Snippet { return ed.addToContract(owner) })
		return
	}
	if r.Service().Owner != nil {
		r.offerKey(r.report(r.Message.At, "%s has no owner.", r.label()), "owner", placeholderTeam())
		return
	}
	r.offerSnippets(reportOwnerless(&r.ruleRun, r.Service()), func(ed *snippetEditor) []Snippet {
		if ed.inServiceDocument() && len(r.Service().Files) == 1 {
			return ed.addToContractAt(r.Service().At, owner)
		}
		return ed.addToContract(owner)
	})
}

func reportOwnerless(a *ruleRun, service *catalog.Service) *rawFinding {
	return a.report(service.At, "%s has no owner.", service.Title)
}

// checkServiceOwners covers the services that only subscribe, which a publisher must be able to reach.
func checkServiceOwners(a *ruleRun) {
	for _, service := range a.snapshot().Services {
		if service.Owner == nil && len(service.Events) == 0 && len(service.Receives) > 0 {
			n := reportOwnerless(a, service)
			n.forService(service)
			if len(service.Files) == 0 {
				n.withFix("Name one in `eventbook.yaml`: `services: {%s: {owner: {name: ..., email: ...}}}`.", service.ID)
			}
		}
	}
}

func checkEventTeam(r *eventCheck) {
	if n, near := unknownTeam(&r.ruleRun, r.Contract.Owner, r.Owner); n != nil {
		owner := r.Contract.Owner
		r.offerSnippets(n, func(ed *snippetEditor) []Snippet {
			if near != "" {
				return ed.replace(owner.At, owner.Value.Team, near)
			}
			return []Snippet{defineTeam(r.snapshot(), owner.Value.Team)}
		})
	}
}

// defineTeam returns the snippet that defines a team, beside the others if there are any.
func defineTeam(snapshot *catalog.Snapshot, id string) Snippet {
	keys := orderedObject{{id, placeholderTeam()}}
	snippet := Snippet{Edit: Create, At: catalog.Position{File: catalog.ConfigFile}, Language: "yaml"}
	if others := snapshot.Config.Teams; len(others) > 0 {
		snippet.Edit, snippet.At = Insert, others[0].At
	} else if keys = (orderedObject{{"teams", keys}}); snapshot.Files.Exists(catalog.ConfigFile) {
		snippet.Edit = Append
	}
	snippet.Text = yamlText(keys.node(), false)
	return snippet
}

func placeholderTeam() orderedObject {
	return orderedObject{{"name", "TODO the team's name"}, {"email", "team@example.com"}}
}

func checkServiceTeams(a *ruleRun) {
	for _, service := range a.snapshot().Services {
		if n, _ := unknownTeam(a, service.Contract.Owner, service.Owner); n != nil {
			n.forService(service)
		}
	}
}

func checkFlowTeam(a *ruleRun, flow *catalog.Flow) {
	unknownTeam(a, flow.Owner, a.snapshot().Team(catalog.Slug(flow.Owner.Get().Team)))
}

// unknownTeam reports an owner that is the id of no team, with the nearest that
// is. A handle or an email address is a way to reach someone, and no id.
// Backstage takes its groups from a directory, so that files seldom define them.
func unknownTeam(a *ruleRun, owner *catalog.Fact[catalog.Owner], team *catalog.Team) (n *rawFinding, near string) {
	id := owner.Get().Team
	if id == "" || strings.Contains(id, "@") || owner.From == catalog.FromBackstage || team != nil && team.Declared {
		return nil, ""
	}
	var known []string
	for _, other := range a.snapshot().Teams {
		if other.Declared && catalog.Slug(other.Name) == catalog.Slug(id) {
			return nil, ""
		} else if other.Declared {
			known = append(known, other.ID)
		}
	}
	n = a.report(owner.At, "The owner %q is not a team that the catalog defines.", id).warnIf(len(known) == 0 || owner.From != "")
	return n, n.suggest(id, known)
}
