package lint

import (
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
)

func referenceRules() []Rule {
	return []Rule{{
		ID: "unknown-field", Severity: catalog.Error, Goal: "The fields that it names exist",
		Reason: "`identity`, `subject`, `eventTime`, `ordering`, `envelope.idFrom`, a subscriber's `uses` or a manual's `fields` names a field that the event does not have. Nothing is reported where the schema is not fully known.",
		Fix:    "Write the field's path as the event's page shows it, as in `lines[].sku`.",
		event: func(r *eventCheck) {
			checkPromisedFields(r)
			checkAnnotatedFields(r)
			checkUsedFields(r)
		},
	}}
}

// lacksField reports whether an event certainly has no field at a path.
func lacksField(event *catalog.Event, layout catalog.FieldIndex, path string) bool {
	if layout.Locate(path).Found() || len(layout.Fields.Rows) == 0 || layout.Fields.Cut || layout.Headers.Cut {
		return false
	}
	if partlyUnknown(event.Message) {
		return false
	}
	// The nearest known parent decides: one whose fields are not listed may hold anything.
	for parent := path; strings.Contains(parent, "."); {
		parent = parent[:strings.LastIndex(parent, ".")]
		if row := layout.Locate(parent).Row; row != nil {
			return row.Repeats == nil && row.SameAs == "" && !isOpaque(row.Type)
		}
	}
	data := layout.Fields.Find(catalog.DataField)
	return !event.Message.IsWholeCloudEvent() || data != nil && !isOpaque(data.Type)
}

// isOpaque reports whether a value may have fields that its type does not list.
func isOpaque(t *catalog.Type) bool {
	for range catalog.MaxRowDepth {
		if t.Kind != catalog.KindArray || t.Elem == nil {
			break
		}
		t = t.Elem
	}
	switch t.Kind {
	case catalog.KindAny, catalog.KindUnresolved, catalog.KindMap, catalog.KindArray:
		return true
	case catalog.KindObject:
		return len(t.Fields) == 0 && len(t.Variants) == 0 || t.Elem != nil
	default:
		return false
	}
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

// isParameter reports whether a name stands for a part of the event's address,
// or for its Kafka key.
func (r *eventCheck) isParameter(name string) bool {
	return name == "key" && r.kafkaKey() != nil || slices.ContainsFunc(r.Channels, func(c catalog.EventChannel) bool {
		return strings.Contains(c.Route.Address, "{"+name+"}")
	})
}

// checkAnnotatedFields checks a manual's fields. One manual serves all versions, so
// a path need only be in one of them.
func checkAnnotatedFields(r *eventCheck) {
	for _, path := range slices.Sorted(maps.Keys(r.FieldKeys)) {
		absent := func(version *catalog.Event) bool {
			layout := version.FieldIndex()
			// A path that is found elsewhere than in the payload is still not applied.
			return layout.Fields.Find(path) == nil && (lacksField(version, layout, path) || layout.Locate(path).Found())
		}
		if r.layout.Fields.Find(path) != nil || r.Manual == nil {
			continue
		}
		if !slices.ContainsFunc(r.Versions(), func(v *catalog.Event) bool { return !absent(v) }) {
			at := catalog.Position{File: r.Manual.At.File, Line: 1}
			if keys := r.FieldKeys[path]; keys != nil && keys.At.File != "" {
				at = keys.At
			}
			r.reportMissingField("fields", catalog.Text{Value: path, At: at})
		}
	}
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
