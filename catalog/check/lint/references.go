package lint

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
)

func referenceRules() []Rule {
	return []Rule{{
		ID: "unknown-field", Severity: catalog.Error, Goal: "The fields that it names exist",
		Reason: "`identity`, `subject`, `eventTime`, `ordering`, `envelope.idFrom`, a subscriber's `uses`, or `fields` in a manual or in `eventbook.yaml` names a field that the event does not have. Nothing is reported where the schema is not fully known.",
		Fix:    "Write the field's path as the event's page shows it, as in `lines[].sku`.",
		event: func(r *eventCheck) {
			checkPromisedFields(r)
			checkAnnotatedFields(r)
			checkUsedFields(r)
		},
	}}
}

// reportMissingField reports that a key names no field, with the field that was likely meant.
func (r *eventCheck) reportMissingField(key string, path catalog.Text) *rawFinding {
	var paths []string
	for _, row := range r.rows() {
		paths = append(paths, row.Path)
	}
	n := r.report(path.At, "%s names %q, but %s has no such field.", key, path.Value, r.label()).withCause(key + " " + path.Value)
	n.field = path.Value
	if i := slices.IndexFunc(paths, func(p string) bool { return strings.HasSuffix(p, "."+path.Value) }); i >= 0 {
		r.offerValue(n, path.At, path.Value, n.suggest(paths[i], paths))
	} else {
		r.offerValue(n, path.At, path.Value, n.suggest(path.Value, paths))
	}
	return n
}

func checkPromisedFields(r *eventCheck) {
	check := func(key string, path *catalog.Text) {
		if path != nil && lacksField(r.Event, r.layout, path.Value) && !r.isParameter(path.Value) {
			r.reportMissingField(key, *path)
		}
	}
	c := &r.Contract
	for _, path := range c.Identity.Fields.Get() {
		check("identity", &catalog.Text{Value: path, At: c.Identity.Fields.At})
	}
	check("subject", c.Subject.Field)
	check("eventTime", c.EventTime)
	check("ordering", c.Ordering.Key)
	check("idFrom", c.Envelope.IDFrom)
}

// isParameter reports whether a name stands for a part of the event's address, or for its Kafka key.
func (r *eventCheck) isParameter(name string) bool {
	return name == "key" && r.hasKafkaKey() || slices.ContainsFunc(r.Channels, func(c catalog.EventChannel) bool {
		return strings.Contains(c.Route.Address, "{"+name+"}")
	})
}

// checkAnnotatedFields checks the paths under fields. One manual serves all versions, so
// a path need only be in one of them.
func checkAnnotatedFields(r *eventCheck) {
	for _, path := range slices.Sorted(maps.Keys(r.FieldKeys)) {
		applies := func(row catalog.Row) bool { return row.Path == path || catalog.PlainPath(row.Path) == path }
		mayApply := func(version *catalog.Event) bool {
			layout := version.FieldIndex()
			// A field that is found elsewhere, or under another path, still does not get the keys.
			_, found := rowsAlong(layout, path)
			return slices.ContainsFunc(layout.Fields.Rows, applies) || !found && !lacksField(version, layout, path) && !inKafkaKey(version, path)
		}
		if slices.ContainsFunc(r.layout.Fields.Rows, applies) || slices.ContainsFunc(r.Versions(), mayApply) {
			continue
		}
		stated := catalog.Text{Value: path, At: cmp.Or(r.FieldKeys[path], &catalog.FieldContract{}).At}
		inManual := r.Manual != nil && cmp.Or(stated.At.File, r.Manual.At.File) == r.Manual.At.File
		if inManual {
			stated.At = cmp.Or(stated.At, catalog.Position{File: r.Manual.At.File, Line: 1})
		} else if r.mayApplyToAnotherEvent(stated, mayApply) {
			continue
		}
		if rows, _ := rowsAlong(r.layout, path); len(rows) > 0 && r.layout.Fields.Has(path) == catalog.Yes {
			shown := rows[len(rows)-1]
			n := r.report(stated.At, "fields names %q, but keys apply only under the path that the page of %s shows. Did you mean %s?", path, r.label(), shown.Path)
			r.offerValue(n.withCause(path).forField(shown).warnIf(true), stated.At, path, shown.Path)
		} else {
			r.reportMissingField("fields", stated).warnIf(!inManual)
		}
	}
}

// mayApplyToAnotherEvent is for keys in the configuration, where one entry may select many events.
func (r *eventCheck) mayApplyToAnotherEvent(path catalog.Text, mayApply func(*catalog.Event) bool) bool {
	events := r.snapshot().Events
	return path.At.File == "" || once(r.scope, path, func() bool {
		selected := func(event *catalog.Event) bool { return event.FieldKeys[path.Value] != nil && mayApply(event) }
		return slices.ContainsFunc(events, func(latest *catalog.Event) bool { return slices.ContainsFunc(latest.Versions, selected) })
	})
}

func checkUsedFields(r *eventCheck) {
	for _, party := range r.Subscribers() {
		for _, path := range party.Use.Consumer.Uses {
			if lacksField(r.Event, r.layout, path.Value) && !r.inOtherReceivedEvent(party.Service, path) {
				n := r.reportMissingField("uses", path).forSubscriber(party)
				n.withFix("Correct the path. If the publisher has removed the field, %s may be broken.", party.Service.Title)
			}
		}
	}
}

// inOtherReceivedEvent reports whether another event or version that the same operation
// receives may have a field, since one list of uses covers them all.
func (r *eventCheck) inOtherReceivedEvent(subscriber *catalog.Service, path catalog.Text) bool {
	received := r.wholeService(subscriber).Receives
	return once(r.scope, path, func() bool {
		return slices.ContainsFunc(received, func(event *catalog.Event) bool {
			listed := slices.ContainsFunc(event.Subscribers, func(p catalog.Party) bool { return slices.Contains(p.Use.Consumer.Uses, path) })
			return listed && !lacksField(event, event.FieldIndex(), path.Value)
		})
	})
}
