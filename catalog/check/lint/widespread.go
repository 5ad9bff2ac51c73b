package lint

import (
	"fmt"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// Advice is widespread when it holds for widespreadPercent of the events that its rule
// applies to, and for enough of them that a list would be tiresome.
const (
	widespreadPercent = 80
	minInCatalog      = 10
	minInService      = 3
)

// omission describes advice about something that many events may leave out alike.
type omission struct {
	// lack follows "12 of 14 events", as in "do not say what they mean".
	lack string
	// todo, for a key of x-contract, follows the place at which to write it, as in "set `meaning`.".
	todo string
	// fixFor, for anything else, returns the fix that an event's format needs, or "" for the rule's own. It may be nil.
	fixFor func(*catalog.Event) string
	// inheritable reports that one statement of the key can serve many events.
	inheritable bool
	// namesField reports that the value names a field, which every event that inherits it must then have.
	namesField bool
}

// underContract returns the fix for a key of x-contract, where the event's format is not known.
func (o *omission) underContract() string { return "Under `x-contract`, " + o.todo }

// reachKey names the events of a source, or of one of its services, that a rule applies to.
type reachKey struct {
	rule    catalog.Rule
	source  string
	service *catalog.Service
}

func reachKeys(rule catalog.Rule, event *catalog.Event) (inSource, inService reachKey) {
	source := catalog.SourceOf(event.Message.At.File)
	return reachKey{rule: rule, source: source}, reachKey{rule: rule, source: source, service: event.Service}
}

// adviceGroup is the advice of one rule in a source or a service. Setting, if any, would settle all of it.
type adviceGroup struct {
	reachKey
	setting string
}

// adviceFolder replaces widespread advice by one finding at the widest place that would settle it.
type adviceFolder struct {
	*checkContext
	findings []Finding
	// reach counts the events that each rule applies to, and open those for which it has advice.
	reach, open map[reachKey]int
}

// sayOnce returns the findings, in file order, with each piece of widespread advice once.
// A rule that is raised above advice keeps all its findings, since somebody has to mend each.
func (s *checkContext) sayOnce(findings []Finding, reach map[reachKey]int) []Finding {
	f := &adviceFolder{checkContext: s, findings: findings, reach: reach, open: map[reachKey]int{}}
	for i := range findings {
		if f.isFoldable(&findings[i]) {
			inSource, _ := reachKeys(findings[i].Rule, findings[i].Events[0])
			f.open[inSource] += len(findings[i].Events)
		}
	}
	forSources := f.fold(func(finding *Finding) (adviceGroup, bool) {
		inSource, _ := reachKeys(finding.Rule, finding.Events[0])
		return adviceGroup{inSource, finding.setting}, finding.setting != ""
	}, f.forSource)
	forServices := f.fold(func(finding *Finding) (adviceGroup, bool) {
		_, inService := reachKeys(finding.Rule, finding.Events[0])
		// A finding in a file that several services share is said once already.
		shared := slices.ContainsFunc(finding.Events, func(e *catalog.Event) bool { return e.Service != inService.service })
		return adviceGroup{inService, finding.setting}, !shared
	}, f.forService)
	if len(forSources)+len(forServices) == 0 {
		return findings
	}
	all := slices.Concat(f.findings, forSources, forServices)
	slices.SortFunc(all, func(a, b Finding) int { return a.Compare(b.Finding) })
	return all
}

func (f *adviceFolder) isFoldable(finding *Finding) bool {
	return finding.Severity == catalog.Info && len(finding.Events) > 0 && finding.isOmission
}

// fold groups the findings, and takes out each group for which sayOnce gives a finding.
func (f *adviceFolder) fold(groupOf func(*Finding) (adviceGroup, bool), sayOnce func(adviceGroup, []*catalog.Event) (Finding, bool)) (folded []Finding) {
	members := map[adviceGroup][]int{}
	for i := range f.findings {
		if f.isFoldable(&f.findings[i]) {
			if group, belongs := groupOf(&f.findings[i]); belongs {
				members[group] = append(members[group], i)
			}
		}
	}
	for group, indexes := range members {
		var events []*catalog.Event
		for _, i := range indexes {
			events = append(events, f.findings[i].Events...)
		}
		once, widespread := sayOnce(group, distinctEvents(events))
		if !widespread || len(indexes) == 1 {
			continue
		}
		once.Rule, once.Severity, once.HasSnippet = group.rule, catalog.Info, f.findings[indexes[0]].HasSnippet
		folded = append(folded, once)
		for _, i := range indexes {
			f.findings[i].Rule = ""
		}
	}
	f.findings = slices.DeleteFunc(f.findings, func(finding Finding) bool { return finding.Rule == "" })
	return folded
}

func (f *adviceFolder) isWidespread(key reachKey, count, least int) bool {
	return count >= least && 100*count >= widespreadPercent*f.reach[key]
}

// share words a part of the events that a rule applies to, as in "12 of 14 events".
func (f *adviceFolder) share(key reachKey, count int) string {
	return textutil.Number(count) + " of " + catalog.Count(max(count, f.reach[key]), "event")
}

const unlessItDiffers = " An event for which that does not hold states its own."

// forSource words advice that the defaults of a source would settle.
func (f *adviceFolder) forSource(group adviceGroup, events []*catalog.Event) (Finding, bool) {
	oneService := !slices.ContainsFunc(events, func(e *catalog.Event) bool { return e.Service != events[0].Service })
	if !f.isWidespread(group.reachKey, len(events), minInCatalog) || oneService && hasInfo(events[0].Service) {
		return Finding{}, false
	}
	if !f.suitsAllHeirs(group, events, f.snapshot.Events) {
		return Finding{}, false
	}
	return Finding{Events: events, OneEdit: true, Finding: catalog.Finding{
		Position: catalog.Position{File: f.configFileOf(group.source)},
		Message:  fmt.Sprintf("%s %s.", f.share(group.reachKey, len(events)), f.byID[group.rule].omission.lack),
		Fix:      "Under `defaults` in `" + catalog.ConfigFile + "`, " + group.setting + unlessItDiffers,
	}}, true
}

// suitsAllHeirs reports whether a group's setting may be passed on to every version of some events.
// The only key that names a field is identity, and an event without that field would get an error.
func (f *adviceFolder) suitsAllHeirs(group adviceGroup, members, heirs []*catalog.Event) bool {
	if !f.byID[group.rule].omission.namesField {
		return true
	}
	isMember := make(map[*catalog.Event]bool, len(members))
	for _, event := range members {
		isMember[event] = true
	}
	for _, latest := range heirs {
		for _, heir := range latest.Versions {
			inReach := group.source == "" || catalog.SourceOf(heir.Message.At.File) == group.source
			if inReach && !isMember[heir] && heir.Contract.Identity.Fields == nil {
				return false
			}
		}
	}
	return true
}

// configFileOf returns the configuration of a source, which need not exist yet.
func (f *adviceFolder) configFileOf(source string) string {
	for _, name := range catalog.ConfigFiles() {
		if file := path.Join(catalog.SourceFolder(source), name); f.snapshot.Files.Exists(file) {
			return file
		}
	}
	return path.Join(catalog.SourceFolder(source), catalog.ConfigFile)
}

// hasInfo reports whether one document describes a service, so that all its events inherit from that.
func hasInfo(service *catalog.Service) bool {
	return service.FileFormat.Kind == catalog.ServiceDocument && len(service.Files) == 1
}

// forService words advice that one key of a service would settle. Advice that only
// each event can settle is said once for a service too, if the whole source has it.
func (f *adviceFolder) forService(group adviceGroup, events []*catalog.Event) (Finding, bool) {
	service, rule, inSource := group.service, f.byID[group.rule], reachKey{rule: group.rule, source: group.source}
	oneEdit := group.setting != "" && hasInfo(service) && f.suitsAllHeirs(group, events, service.Events)
	if !f.isWidespread(group.reachKey, len(events), minInService) || !oneEdit && !f.isWidespread(inSource, f.open[inSource], minInCatalog) {
		return Finding{}, false
	}
	once := Finding{Events: events, Service: service, Team: service.Owner, OneEdit: oneEdit}
	once.Position, once.Message = service.At, fmt.Sprintf("In %s, %s %s", service.Title, f.share(group.reachKey, len(events)), rule.omission.lack)
	if oneEdit {
		once.Message += "."
		once.Fix = "Under `x-contract` in the document's `info`, " + group.setting + unlessItDiffers
		return once, true
	}
	if !hasInfo(service) {
		once.Position = events[0].Message.At
	}
	once.Message += ": " + textutil.ListFunc(events, maxListed, (*catalog.Event).Name) + "."
	once.Fix = rule.fixForEach(events[0], group.setting)
	return once, true
}
