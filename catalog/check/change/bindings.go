package change

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
)

// bindingValue is what some bindings say under one key. Several operations, or
// the items of a list, may each give it a value.
type bindingValue struct {
	values []string
	catalog.SettingSource
}

func (v bindingValue) text() string { return strings.Join(v.values, ", ") }

// bindingValues gathers settings by protocol and path, without the indexes of list items.
func bindingValues(bindings []catalog.Binding) map[string]bindingValue {
	all := map[string]bindingValue{}
	for _, binding := range bindings {
		for _, setting := range binding.Settings {
			key, source := binding.Protocol+"."+withoutIndexes(setting.Key), binding.Sources[setting.Key]
			items := strings.Split(setting.Value, ", ")
			if source.Schema != nil || strings.HasPrefix(key, "http.query.") {
				// The summary of a schema, or of a webhook's parameter, ends in its description.
				summary, _, _ := strings.Cut(setting.Value, ": ")
				items = []string{summary}
			} else if rule, _ := bindingRuleFor(key); !rule.list {
				items = []string{strings.Join(sortedSet(items), ", ")}
			}
			all[key] = bindingValue{sortedSet(append(all[key].values, items...)), cmp.Or(all[key].SettingSource, source)}
		}
	}
	return all
}

func sortedSet(values []string) []string {
	slices.Sort(values)
	return slices.Compact(values)
}

func withoutIndexes(key string) string {
	isIndex := func(step string) bool { return strings.Trim(step, "0123456789") == "" }
	return strings.Join(slices.DeleteFunc(strings.Split(key, "."), isIndex), ".")
}

// compareBindings compares every setting of two sets of bindings.
func (c *connectionDiff) compareBindings(at location, old, now []catalog.Binding) {
	olds, news := bindingValues(old), bindingValues(now)
	for _, key := range sortedSet(slices.AppendSeq(slices.Collect(maps.Keys(olds)), maps.Keys(news))) {
		was, is := olds[key], news[key]
		here := at.forKey("bindings."+key).withPositions(was.At, is.At)
		rule, known := bindingRuleFor(key)
		protocol, path, _ := strings.Cut(key, ".")
		rule.subject = cmp.Or(rule.subject, "the "+protocol+" setting "+path)
		switch {
		case was.Schema != nil && is.Schema != nil:
			c.compareBindingSchemas(here, rule, known, was.Schema, is.Schema)
		case slices.Equal(was.values, is.values) || c.saidElsewhere(rule, was, is):
		case known:
			c.addBindingChange(here, rule, was, is)
		case slices.ContainsFunc(old, func(b catalog.Binding) bool { return b.Protocol == protocol }):
			c.addUnclassified(here, Breaking, rule.subject, was.text(), is.text())
		default:
			c.addValueChange(here, Safe, rule.subject, "", is.text())
		}
	}
}

// saidElsewhere reports whether a setting only repeats the address or the
// retention, whose changes are listed under their own names.
func (c *connectionDiff) saidElsewhere(rule bindingRule, was, is bindingValue) bool {
	if rule.role == roleAddress {
		return was.text() != "" && was.text() == c.oldAddress && is.text() == c.newAddress
	}
	statedAt := func(event *catalog.Event, at catalog.Position) bool {
		retention := event.Contract.Retention
		return at.File != "" && (retention.Period.Position() == at || retention.Cleanup.Position() == at)
	}
	return (was.values == nil || statedAt(c.pair.Before, was.At)) && (is.values == nil || statedAt(c.pair.After, is.At))
}

func (c *connectionDiff) addBindingChange(at location, rule bindingRule, was, is bindingValue) {
	news := is.values
	if news == nil && rule.role == roleAddress && was.text() == c.newAddress {
		// The address now says what the binding did.
		news = was.values
	} else if news == nil && rule.fallback != "" {
		news = []string{rule.fallback}
	}
	kept := func(old string) bool {
		return slices.ContainsFunc(news, func(now string) bool { return old == now || rule.weaker != nil && !rule.weaker(old, now) })
	}
	class := Safe
	if rule.role != roleTuning && slices.ContainsFunc(was.values, func(old string) bool { return !kept(old) }) {
		if class = Breaking; rule.warns {
			class = Meaning
		}
	}
	if f := c.addValueChange(at, class, rule.subject, was.text(), is.text()); class != Safe && is.values != nil {
		f.Message += " " + rule.role.consequence()
	}
}

// compareBindingSchemas compares a schema that stands in a binding, such as
// that of a Kafka key. Its changes lie below the binding's key.
func (c *connectionDiff) compareBindingSchemas(at location, rule bindingRule, known bool, old, now catalog.Schema) {
	root := location{part: Payload, root: rule.subject, oldPos: at.oldPos, newPos: at.newPos}
	root.sendersSide = rule.schema == sentByClient || rule.schema == travelsWithMessage && at.sendersSide
	for _, f := range c.comparer.compareWholeSchemas(root, old, now) {
		switch {
		case known && rule.role == roleTuning:
			f.Class = Safe
		case rule.schema == partitionKey:
			f.judgeAsKey(now)
		}
		if f.Path == "" && f.Kind == TypeChanged {
			f.Kind = PromiseChanged
		}
		f.location.part, f.location.oldPath, f.location.newPath = Contract, below(at.oldPath, f.location.oldPath), below(at.newPath, f.location.newPath)
		f.Part, f.Path, f.Anchor = Contract, f.location.oldPath, at.anchor(false)
		c.changeList = append(c.changeList, f)
	}
}

// recodingKinds are the changes after which Avro or Protobuf may write the same value as other bytes.
var recodingKinds = map[catalog.Format][]Kind{
	catalog.Avro:     {OrderChanged, ValuesAdded, ValuesRemoved, NullChanged, AlternativeRemoved},
	catalog.Protobuf: {PresenceChanged},
}

// judgeAsKey makes a break of a change that alters the bytes of a message key, since they decide its partition.
func (f *pendingChange) judgeAsKey(key catalog.Schema) {
	recodes := f.Kind == FieldAdded || key != nil && slices.Contains(recodingKinds[key.Format()], f.Kind)
	if recodes && f.Class != Breaking {
		f.Class = Breaking
		f.Message += " The same entity then has another key, which may lead to another partition."
	}
}

// below joins a key and a path within its value, which may be empty.
func below(key, path string) string {
	if path == "" {
		return key
	}
	return joinPath(key, path)
}
