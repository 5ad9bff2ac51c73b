package join

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// isPlatformChannel reports whether an address is that of a Salesforce platform
// event. Such a channel carries one event, whatever a document calls its message.
func isPlatformChannel(address string) bool {
	return strings.HasPrefix(address, "/event/") && strings.HasSuffix(address, "__e")
}

// gatherPlatformEvents notes the events that Salesforce metadata defines. Where a
// document sends on the same channel, that document is the event's contract,
// and the metadata is only held against it.
func (j *joiner) gatherPlatformEvents() {
	j.platformEvents = map[string]*catalog.Part{}
	if !slices.ContainsFunc(j.Parts, definesPlatformEvent) {
		return
	}
	documented := map[string]bool{}
	for _, part := range j.Parts {
		for _, use := range part.Uses {
			if use.Action == catalog.Send && use.Message != nil && !definesPlatformEvent(part) {
				documented[addressKey(use.Route)] = true
			}
		}
	}
	j.Parts = slices.Clone(j.Parts)
	for i, part := range j.Parts {
		if !definesPlatformEvent(part) {
			continue
		}
		use := part.Uses[0]
		j.platformEvents[use.Route.Address] = part
		if documented[use.Route.Address] {
			j.Parts[i] = &catalog.Part{File: part.File, FileFormat: part.FileFormat, Digest: part.Digest, Findings: slices.Concat(part.Findings, findingsOf(use.Message))}
		}
	}
}

func definesPlatformEvent(part *catalog.Part) bool {
	return part.FileFormat.Kind == catalog.PlatformMetadata && len(part.Uses) == 1 && part.Uses[0].Action == catalog.Send
}

// comparePlatformEvents reports where a document differs from the metadata of
// its event, and lends it the promises that only the metadata states.
func (j *joiner) comparePlatformEvents() {
	if len(j.platformEvents) == 0 {
		return
	}
	for _, ev := range j.builders {
		for _, channel := range ev.Channels {
			part := j.platformEvents[channel.Route.Address]
			if part == nil {
				continue
			}
			defined := part.Uses[0].Message
			ev.inputs = append(ev.inputs, part.Digest)
			ev.Contract.PublishedWhen = orBorrowed(ev.Contract.PublishedWhen, defined.Contract.PublishedWhen)
			ev.Contract.Retention.Period = orBorrowed(ev.Contract.Retention.Period, defined.Contract.Retention.Period)
			for _, party := range slices.Concat(ev.Publishers, ev.Subscribers) {
				if written := party.Use.Message; written != nil && written.Payload != nil && written.FileFormat.Kind != catalog.PlatformMetadata {
					ev.Findings.Add(fieldDifferences(written, defined, party.Use.Action)...)
				}
			}
		}
	}
}

func orBorrowed[T any](own, other *catalog.Fact[T]) *catalog.Fact[T] {
	if own != nil || other == nil {
		return own
	}
	return &catalog.Fact[T]{Value: other.Value, At: other.At, From: catalog.FromSalesforce}
}

// fieldDifferences compares the custom fields of a document's message with those that
// the metadata defines. A subscriber may leave out what it does not read.
func fieldDifferences(written, defined *catalog.Message, action catalog.Action) (findings catalog.Findings) {
	report := func(at catalog.Position, format string, args ...any) {
		findings.Add(catalog.Warningf(catalog.RuleMetadataDrift, at, format, args...))
	}
	writtenRoot, definedRoot := cmp.Or(catalog.CustomFieldsHolder(written.Payload.Root()), written.Payload.Root()), defined.Payload.Root()
	if writtenRoot.Kind != catalog.KindObject {
		return nil
	}
	for _, field := range writtenRoot.Fields {
		switch actual := definedRoot.Field(field.Name); {
		case !catalog.IsCustomField(field):
		case actual == nil:
			report(field.At, "%s has no field %s in its metadata at %s.", defined.Name, field.Name, defined.At)
		case !sharesKind(field.Type, actual.Type):
			report(field.At, "%s is %s here, but %s in its metadata at %s.", field.Name, field.Type.Label(), actual.Type.Label(), actual.At)
		case field.Required && !field.Nullable && !field.Type.Nullable && !actual.Required && actual.Type.Kind != catalog.KindBoolean:
			report(field.At, "%s is required here, but may be empty by its metadata at %s.", field.Name, actual.At)
		}
	}
	for _, field := range definedRoot.Fields {
		if action == catalog.Send && catalog.IsCustomField(field) && writtenRoot.Field(field.Name) == nil {
			report(written.At, "%s lacks the field %s, which its metadata has at %s.", written.Name, field.Name, field.At)
		}
	}
	return findings
}

// sharesKind reports whether two types admit some common kind of value, or either is not known.
func sharesKind(a, b *catalog.Type) bool {
	switch {
	case a.Kind == catalog.KindUnion:
		return slices.ContainsFunc(a.Variants, func(variant *catalog.Type) bool { return sharesKind(variant, b) })
	case b.Kind == catalog.KindUnion:
		return sharesKind(b, a)
	}
	isNumber := func(t *catalog.Type) bool { return t.Kind == catalog.KindInteger || t.Kind == catalog.KindNumber }
	isOpen := func(t *catalog.Type) bool { return t.Kind == catalog.KindAny || t.Kind == catalog.KindUnresolved }
	return a.Kind == b.Kind || isNumber(a) && isNumber(b) || isOpen(a) || isOpen(b)
}
