package asyncapi

import (
	"maps"

	"eventbook/catalog/document"
)

// objectSpec is one kind of object in the specification, in all its versions.
type objectSpec struct {
	// name is how a finding speaks of it, as in "a message".
	name     string
	keys     keySpecs
	required []string
	// contract reports that x-contract may stand on it, and open that any key may.
	contract, open bool
	// lenient makes its missing and unknown keys warnings.
	lenient bool
	// since is the first version that prescribes it, and openUntil the last in which any key may stand on it.
	since, openUntil version
	// byType describes the rest of the object, by the value of its type key.
	byType map[string]*objectSpec
}

type keySpecs map[string]keySpec

// keySpec says what may stand under a key. The zero rule allows anything, and is
// for values that are checked as they are read.
type keySpec struct {
	kind     document.Kind
	nullable bool
	// value limits the value further.
	value *valueSpec
	// schema reports that the value is a schema, which plain text is not.
	schema bool
	// examples reports that the value lists the examples of a message.
	examples bool
	// object is that of the value, and each that of the items of a list or a mapping.
	object, each *objectSpec
	since, until version
	// counterpartKey is the other version's key for the same thing: with it present,
	// one finding names the cause. fix is the advice in that finding.
	counterpartKey, fix string
}

var (
	anyValue = keySpec{}
	text     = keySpec{kind: document.String}
	flag     = keySpec{kind: document.Bool}
	list     = keySpec{kind: document.Array}
	mapping  = objectOf(&objectSpec{name: "this value", open: true, contract: true})
)

func objectOf(s *objectSpec) keySpec { return keySpec{kind: document.Object, object: s} }
func listOf(s *objectSpec) keySpec   { return keySpec{kind: document.Array, each: s} }
func mapOf(s *objectSpec) keySpec    { return keySpec{kind: document.Object, each: s} }

func (r keySpec) existsIn(v version) bool { return v >= r.since && (r.until == 0 || v <= r.until) }

func (r keySpec) from(v version) keySpec {
	r.since = v
	return r
}

// only2 is for a key that AsyncAPI 3 dropped, with advice for a document of that version.
func (r keySpec) only2(fix string) keySpec {
	r.until, r.fix = lastOf2, fix
	return r
}

// only3 is for a key that AsyncAPI 3 brought, with advice for an older document.
func (r keySpec) only3(fix string) keySpec {
	r.since, r.fix = firstOf3, fix
	return r
}

func (r keySpec) withCounterpart(key string) keySpec {
	r.counterpartKey = key
	return r
}

// with returns the keys of both sets.
func (k keySpecs) with(more keySpecs) keySpecs {
	all := maps.Clone(k)
	maps.Copy(all, more)
	return all
}
