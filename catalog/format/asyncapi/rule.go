package asyncapi

import (
	"maps"

	"eventbook/catalog/document"
)

// shape is one kind of object in the specification, in all its versions.
type shape struct {
	// name is how a finding speaks of it, as in "a message".
	name     string
	keys     keys
	required []string
	// contract reports that x-contract may stand on it, and open that any key may.
	contract, open bool
	// lenient makes its missing and unknown keys warnings.
	lenient bool
	// since is the first version that prescribes it.
	since version
}

type keys map[string]rule

// rule says what may stand under a key. The zero rule allows anything, and is
// for values that are checked as they are read.
type rule struct {
	kind     document.Kind
	nullable bool
	// schema reports that the value is a schema, which plain text is not.
	schema bool
	// examples reports that the value lists the examples of a message.
	examples bool
	// shape is that of the value, and each that of the items of a list or a mapping.
	shape, each  *shape
	since, until version
	// formerly is the other version's key for the same thing: with it present,
	// one finding names the cause. fix is the advice in that finding.
	formerly, fix string
}

var (
	anything = rule{}
	text     = rule{kind: document.String}
	flag     = rule{kind: document.Bool}
	list     = rule{kind: document.Array}
	mapping  = one(&shape{name: "this value", open: true, contract: true})
)

func one(s *shape) rule    { return rule{kind: document.Object, shape: s} }
func listOf(s *shape) rule { return rule{kind: document.Array, each: s} }
func mapOf(s *shape) rule  { return rule{kind: document.Object, each: s} }

func (r rule) holdsIn(v version) bool { return v >= r.since && (r.until == 0 || v <= r.until) }

func (r rule) from(v version) rule {
	r.since = v
	return r
}

// only2 is for a key that AsyncAPI 3 dropped, with advice for a document of that version.
func (r rule) only2(fix string) rule {
	r.until, r.fix = lastOf2, fix
	return r
}

// only3 is for a key that AsyncAPI 3 brought, with advice for an older document.
func (r rule) only3(fix string) rule {
	r.since, r.fix = firstOf3, fix
	return r
}

func (r rule) instead(key string) rule {
	r.formerly = key
	return r
}

// with returns the keys of both sets.
func (k keys) with(more keys) keys {
	all := maps.Clone(k)
	maps.Copy(all, more)
	return all
}
