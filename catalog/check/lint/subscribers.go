package lint

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
)

func subscriberRules() []Rule {
	return []Rule{{
		ID: "never-published", Severity: catalog.Warning, Goal: "A service publishes it", reportsAbsence: true,
		Reason: "A service receives an event that no service in the catalog sends. Its address may be mistyped, or its publisher's contract missing. Commands, queries and replies are not reported.",
		Fix:    "Check the address and the name against the publisher's, or add its contract. If it comes from outside, waive this rule and say from where.",
		event:  checkPublished,
	}, {
		ID: "retired-in-use", Severity: catalog.Warning, Goal: "Nobody depends on what is retired",
		Reason: "A service still receives an event, or reads a field by its `uses` or its own copy of the schema, that is retired or past its sunset.",
		Fix:    "Move the subscriber to the replacement, or agree on a later sunset.",
		event:  checkRetiredInUse,
	}, {
		ID: "version-out-of-range", Severity: catalog.Warning, Goal: "Its subscribers accept its version",
		Reason: "No published version of the event lies in a subscriber's `versions`, so it receives what it has not agreed to read.",
		Fix:    "Test the subscriber against the current version, and widen its range.",
		event:  checkAcceptedVersions,
	}}
}

func checkPublished(r *eventCheck) {
	if !r.appliesIf(r.isEvent() && len(r.Publishers())+len(r.Subscribers()) > 0) || r.Status(r.scope.today) == catalog.Draft {
		return
	}
	if slices.ContainsFunc(r.Versions(), func(v *catalog.Event) bool { return len(v.Publishers) > 0 }) {
		return
	}
	// A definition that lies apart from its subscribers, as a bare schema does, only leaves its sender unstated.
	if !slices.ContainsFunc(r.Subscribers(), func(p catalog.Party) bool { return p.Service == r.Service() }) {
		return
	}
	// A request that its receiver answers is that receiver's own interface.
	if r.isAnswered() {
		return
	}
	// All that one operation receives has one cause.
	party := r.Subscribers()[0]
	n := r.report(party.Use.At, "%s receives %s, but no service in the catalog sends it.", party.Service.Title, r.Name()).withCause("no sender")
	if strings.HasPrefix(party.Service.Spec, "AsyncAPI 2") && !r.scope.snapshot.Config.PublishMeansSend.MatchInOwnSource(party.Use.At.File) {
		n.withFix("In AsyncAPI 2, publish means that the service receives. If it sends this, list the file under publishMeansSend in %s. Otherwise: %s",
			catalog.ConfigFile, r.rule.Fix)
	}
	n.waivers = slices.Concat(party.Use.Consumer.Waivers, party.Service.Contract.Waivers, n.waivers)
	r.offerKey(n, "waive", orderedObject{{"rule", string(r.rule.ID)}, {"reason", "TODO who publishes it outside this catalog"}})
}

// isAnswered reports whether the event's own service sends or receives a reply to it.
func (r *eventCheck) isAnswered() bool {
	service := r.wholeService(r.Service())
	type requests struct{ of *catalog.Service }
	return once(r.scope, requests{service}, func() map[catalog.Position]bool {
		answered := map[catalog.Position]bool{}
		for _, event := range slices.Concat(service.Sends, service.Receives) {
			for _, party := range slices.Concat(event.Publishers, event.Subscribers) {
				for _, request := range party.Use.RepliesTo {
					answered[request.At] = true
				}
			}
		}
		return answered
	})[r.Message.At]
}

// retiredSince says, as the end of a sentence, why something is over.
func (r *eventCheck) retiredSince(d catalog.Deprecation) string {
	if d.Sunset == nil || d.Sunset.Value >= r.scope.today {
		return "which is retired"
	}
	return "whose sunset was on " + d.Sunset.Value.Long()
}

func checkRetiredInUse(r *eventCheck) {
	if r.Status(r.scope.today) == catalog.Retired {
		for _, party := range r.Subscribers() {
			if !r.hasMovedOn(party) {
				r.report(party.Use.At, "%s still receives %s, %s.", party.Service.Title, r.label(), r.retiredSince(r.Contract.Deprecation)).forSubscriber(party)
			}
		}
		return
	}
	for _, notice := range catalog.ChannelNotices(r.Event) {
		for _, party := range r.Subscribers() {
			if route := notice.Channel.Route; notice.Status(r.scope.today) == catalog.Retired && change.UsesChannel(party, r.Event, route) == catalog.Yes {
				r.report(party.Use.At, "%s still receives %s on %s, %s.", party.Service.Title, r.label(), route.Label(), r.retiredSince(notice.Deprecation)).forSubscriber(party)
			}
		}
	}
	checkRetiredFieldsInUse(r)
}

func checkRetiredFieldsInUse(r *eventCheck) {
	var readers []change.Reader
	for i, row := range r.rows() {
		if row.Contract.StatusOn(r.scope.today) != catalog.Retired {
			continue
		}
		if len(r.Subscribers()) > len(readers) {
			readers = change.Readers(r.Event, r.layout)
		}
		field := catalog.FieldRef{Row: row, Header: i >= len(r.layout.Fields.Rows)}
		for _, reader := range readers {
			at, format := reader.Use.At, "%s still has %s in its own copy of %s, %s."
			if why := reader.Reads(field); why == change.Uses {
				at, format = r.placeOfUse(reader.Party, row), "%s still uses %s of %s, %s."
			} else if why != change.OwnCopy {
				continue
			}
			r.report(at, format, reader.Service.Title, row.Path, r.label(), r.retiredSince(row.Contract.Deprecation)).forSubscriber(reader.Party).field = row.Path
		}
	}
}

// placeOfUse returns where a subscriber names a field or something within it, or else its operation.
func (r *eventCheck) placeOfUse(party catalog.Party, field *catalog.Row) catalog.Position {
	for _, path := range party.Use.Consumer.Uses {
		if rows, _ := rowsAlong(r.layout, path.Value); slices.Contains(rows, field) {
			return path.At
		}
	}
	return party.Use.At
}

// hasMovedOn reports whether a subscriber's range also takes in a version that is not retired.
func (r *eventCheck) hasMovedOn(party catalog.Party) bool {
	return slices.ContainsFunc(r.Versions(), func(v *catalog.Event) bool {
		return v.Status(r.scope.today) != catalog.Retired && slices.Contains(v.Subscribers, party)
	})
}

func checkAcceptedVersions(r *eventCheck) {
	for _, party := range r.Subscribers() {
		// A range that selects among keyed messages is checked as they are joined.
		versions := party.Use.Consumer.Versions
		if versions != nil && party.Use.Message != nil && !r.IsSubscribersCopy() && catalog.OutOfRange(r.Version(), versions.Value) {
			r.report(versions.At, "%s accepts the versions %s, but receives version %s of %s.", party.Service.Title, versions.Value, r.Version(), r.Name()).forSubscriber(party)
		}
	}
}
