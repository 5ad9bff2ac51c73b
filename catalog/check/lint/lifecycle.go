package lint

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// suggestedNoticePeriod is how far ahead a suggested sunset lies.
const suggestedNoticePeriod = 180 * day

func lifecycleRules() []Rule {
	return []Rule{{
		ID: "sunset-before-since", Severity: catalog.Error, Goal: "Its sunset follows its deprecation",
		Reason: "An event or a field has a sunset that lies before the day on which it was deprecated.",
		Fix:    "Correct `since` or `sunset`.",
		event:  eachDeprecation(checkSunsetOrder),
	}, {
		ID: "unknown-replacement", Severity: catalog.Error, Goal: "Its replacement exists", reportsAbsence: true,
		Reason: "`replacedBy` names nothing that subscribers could move to.",
		Fix:    "Name an event as `service/event`. For a field, name another field's path or an event.",
		event:  eachDeprecation(checkReplacement),
	}, {
		ID: "incomplete-deprecation", Severity: catalog.Warning, Goal: "Its deprecation has a date and a way out",
		Reason: "An event or a field is deprecated with no sunset or no replacement, so subscribers cannot plan their move. A newer version counts as a replacement.",
		Fix:    "Under `x-contract`, set `sunset` and `replacedBy` within `deprecation`, as in `deprecation: {sunset: 2027-06-30, replacedBy: service/event}`. If nothing replaces it, waive this rule and say so.",
		event:  eachDeprecation(checkDeprecationComplete),
	}}
}

// deprecationTarget is the deprecation of an event or, with a row, of one of its fields.
type deprecationTarget struct {
	catalog.Deprecation
	row  *catalog.Row
	name string
	at   catalog.Position
}

func eachDeprecation(check func(*eventCheck, deprecationTarget)) func(*eventCheck) {
	return func(r *eventCheck) {
		c := &r.Contract
		if c.Deprecation.Stated() || c.Status.Get() == catalog.Deprecated {
			check(r, deprecationTarget{Deprecation: c.Deprecation, name: r.label(), at: cmp.Or(c.Status.Position(), startOf(c.Deprecation))})
		}
		for _, row := range r.rows() {
			if f := row.Contract; f != nil && (f.Deprecated || f.Deprecation.Stated()) {
				check(r, deprecationTarget{f.Deprecation, row, "The field " + row.Name, cmp.Or(startOf(f.Deprecation), r.rowAt(row))})
			}
		}
	}
}

func startOf(d catalog.Deprecation) catalog.Position {
	return cmp.Or(d.Since.Position(), d.Sunset.Position(), d.ReplacedBy.Position(), d.Note.Position())
}

func checkSunsetOrder(r *eventCheck, e deprecationTarget) {
	if e.Since != nil && e.Sunset != nil && e.Sunset.Value < e.Since.Value {
		r.report(e.Sunset.At, "The sunset, %s, lies before the deprecation on %s.", e.Sunset.Value.Long(), e.Since.Value.Long()).forField(e.row)
	}
}

func checkReplacement(r *eventCheck, e deprecationTarget) {
	name := e.ReplacedBy.Get()
	if name == "" || strings.Contains(name, "://") {
		return
	}
	if e.row != nil && (!lacksField(r.Event, r.layout, name) || r.layout.Fields.Has(strings.TrimSuffix(e.row.Path, e.row.Name)+name) == catalog.Yes) {
		return
	}
	found := r.snapshot().Resolve(name, r.Service())
	_, version, pinned := strings.Cut(name, "@")
	isMeant := func(v *catalog.Event) bool { return catalog.InRange(v.Version(), version) }
	var n *rawFinding
	switch {
	case len(found) == 0 && e.row != nil:
		n = r.reportMissingField("replacedBy", *e.ReplacedBy).forField(e.row)
	case len(found) != 1:
		var near string
		n, near = r.reportUnresolved(e.ReplacedBy.At, "replacedBy", name, found)
		r.offerValue(n.forField(e.row), e.ReplacedBy.At, name, near)
	case pinned && !strings.Contains(found[0].Name(), "@") && !slices.ContainsFunc(found[0].Versions, isMeant):
		n = r.report(e.ReplacedBy.At, "replacedBy names %q, but %s has no such version now.", name, found[0].ID).forField(e.row).warnIf(true).
			withFix("Name a version that is published, or none.")
	case found[0] == r.Event && e.row == nil:
		n = r.report(e.ReplacedBy.At, "%s is replaced by itself.", r.label())
	default:
		return
	}
	n.warnIf(e.ReplacedBy.From != "")
}

// reportUnresolved reports a reference to no event or to several, with the id that was likely meant.
func (a *ruleRun) reportUnresolved(at catalog.Position, key, reference string, found []*catalog.Event) (n *rawFinding, near string) {
	if len(found) > 0 {
		return a.report(at, "%s names %q, which may be any of %s.", key, reference, listNames(idsOf(found))).
			withFix("Write the whole id, as in %s.", found[0].ID), ""
	}
	n = a.report(at, "%s names %q, but the catalog has no such event.", key, reference)
	// Only the named service is searched, so that the work does not grow with the catalog.
	home, name, _ := strings.Cut(reference, "/")
	if service := a.snapshot().Service(catalog.Slug(home)); service != nil {
		return n, n.suggest(service.ID+"/"+catalog.Slug(name), idsOf(service.Events))
	}
	if namesakes := a.snapshot().Resolve(name, nil); len(namesakes) == 1 {
		return n, n.suggest(namesakes[0].ID, idsOf(namesakes))
	}
	return n, ""
}

func idsOf(events []*catalog.Event) (ids []string) {
	for _, event := range events {
		ids = append(ids, event.ID)
	}
	return ids
}

func checkDeprecationComplete(r *eventCheck, e deprecationTarget) {
	status := r.Status(r.scope.today)
	if r.IsSubscribersCopy() || status == catalog.Retired || e.row != nil && (!r.isCurrent() || e.row.Contract.StatusOn(r.scope.today) == catalog.Retired) {
		return
	}
	var lacking []string
	var keys orderedObject
	// A sunset that is written but cannot be read has a finding of its own.
	if e.Sunset == nil && !e.SunsetWritten {
		sunset := catalog.DateOf(max(r.scope.today, e.Since.Get()).Time().Add(suggestedNoticePeriod))
		lacking, keys = append(lacking, "no sunset"), append(keys, objectMember{"sunset", string(sunset)})
	}
	if e.ReplacedBy == nil && (e.row != nil || r.Event == r.Latest()) {
		lacking, keys = append(lacking, "no replacement"), append(keys, objectMember{"replacedBy", r.guessReplacement(e.row)})
	}
	if len(lacking) == 0 {
		return
	}
	n := r.report(e.at, "%s is deprecated with %s.", e.name, listNames(lacking)).forField(e.row).withCause(listNames(lacking)).withItems(lacking)
	r.offerSnippets(n, func(ed *snippetEditor) []Snippet {
		if e.row != nil {
			return ed.addToField(e.row, orderedObject{{"deprecation", keys}})
		}
		return ed.addToContract(orderedObject{{"deprecation", keys}})
	})
}

// guessReplacement returns the field or event whose name is most like the old one's.
func (r *eventCheck) guessReplacement(old *catalog.Row) string {
	if r.editor == nil {
		return ""
	}
	if old != nil {
		like := func(row *catalog.Row, _ []string) bool {
			return row != old && strings.Contains(textutil.Fold(row.Name), textutil.Fold(old.Name))
		}
		return cmp.Or(r.firstField(like), "TODO the path of the field to use")
	}
	others := slices.DeleteFunc(idsOf(r.wholeService(r.Service()).Events), func(id string) bool { return id == r.ID || !strings.HasPrefix(id, r.ID) })
	return cmp.Or(catalog.NearestName(r.ID, others), "TODO service/event")
}
