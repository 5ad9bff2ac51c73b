package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// pinLength is the number of hexadecimal digits in a pin.
const pinLength = 12

// FromReleaseFolder is the Fact.From of a version that only a folder such as v0.2_RELEASE gives.
const FromReleaseFolder = "the folder's name"

// Pin returns the hash that pinned links carry. It covers all that the
// contract says, and neither where it stands, nor its id, nor who subscribes.
// Wikis keep pins for years, so what goes into one must never change: a key
// that is added to the model may count only where it is stated.
func (e *Event) Pin() string {
	m := e.Message
	var p pinLines
	p.add("name", m.Name, m.Title, m.Summary, m.Description, m.ContentType)
	p.schema("payload", m.Payload)
	p.schema("headers", m.Headers)
	if m.Correlation != nil {
		p.add("correlation", m.Correlation.Location, m.Correlation.Description)
	}
	for _, carriage := range e.Channels {
		if !carriage.Foreign {
			p.add("channel", carriage.Route.Address, carriage.Route.Description)
		}
	}
	for _, example := range slices.Concat(e.Examples, m.MisfiledExamples) {
		if !example.Unpinned {
			p.add("example", example.Name, example.Summary, string(example.Payload), string(example.Headers))
		}
	}
	if e.Manual != nil {
		p.add("manual", e.Manual.Title, e.Manual.Body)
	}
	for _, statement := range cmp.Or(e.PinnedContract, &e.Contract).Statements() {
		// What another system's files or a folder's label add to a contract is no part of it.
		if statement.From != FromBackstage && statement.From != FromSalesforce && statement.From != FromReleaseFolder {
			p.add(statement.Key, statement.Text)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(e.FieldKeys)) {
		for _, statement := range e.FieldKeys[path].Statements() {
			p.add("field", path, statement.Key, statement.Text)
		}
	}
	slices.Sort(p)
	return DigestOf(p...).String()[:pinLength]
}

// IsPin reports whether a text has the form of a pin.
func IsPin(text string) bool {
	return len(text) == pinLength && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}

type pinLines []string

func (p *pinLines) add(texts ...string) { *p = append(*p, strings.Join(texts, "\x00")) }

func (p *pinLines) schema(key string, schema Schema) {
	if schema != nil {
		p.add(key, PinDigestOf(schema).String())
	}
}

// PinDigestOf returns a schema's digest as pins have it. That leaves out the
// subtypes behind a discriminator, so equal pins do not prove equal schemas.
func PinDigestOf(schema Schema) Digest {
	switch s := schema.(type) {
	case nil:
		return Digest{}
	case compiledSchema:
		return PinDigestOf(s.Schema)
	case interface{ PinDigest() Digest }:
		return s.PinDigest()
	}
	return schema.Digest()
}

// SameSchemas reports whether two messages have equal payloads and equal headers.
func (m *Message) SameSchemas(other *Message) bool {
	same := func(a, b Schema) bool {
		return a == nil && b == nil || a != nil && b != nil && a.Digest() == b.Digest()
	}
	return same(m.Payload, other.Payload) && same(m.Headers, other.Headers)
}
