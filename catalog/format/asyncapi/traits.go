package asyncapi

import (
	"eventbook/catalog"
	"eventbook/catalog/document"
)

// MaxMergedMembers bounds the work of applying all the traits of one document.
const MaxMergedMembers = 2_000_000

// traitLayers are an object and its traits, the weakest first. They are merged one
// key at a time, when it is asked for, and so mostly not at all.
type traitLayers []*document.Node

// withTraits orders an object and its traits. Later traits win over earlier
// ones; the object loses to them in AsyncAPI 2, and wins in AsyncAPI 3.
func (r *reader) withTraits(n *document.Node, traitShape *objectSpec) traitLayers {
	all := make(traitLayers, 0, 4)
	if r.version < firstOf3 {
		all = append(all, n)
	}
	for slot := range r.get(n, "traits").Elements() {
		if trait := r.follow(slot); trait.Kind() == document.Object {
			all = append(all, trait)
			if slot.Ref() != nil {
				// A shared trait's faults are not those of the first message that uses it.
				own := r.findings
				r.findings = &r.part.Findings
				r.check(trait, traitShape)
				r.findings = own
			}
		}
	}
	if r.version >= firstOf3 {
		all = append(all, n)
	}
	return all
}

// mergedValue returns what the layers together say under a key, or nil.
func (r *reader) mergedValue(all traitLayers, key string) (merged *document.Node) {
	for _, layer := range all {
		merged = r.merge(merged, layer.Get(key), 0)
	}
	return merged
}

// merge applies a JSON Merge Patch (RFC 7386), looking through references on
// both sides: mappings are merged, null removes, and all else replaces.
func (r *reader) merge(base, patch *document.Node, depth int) *document.Node {
	switch {
	case patch == nil:
		return base
	case base == nil:
		return patch
	case patch.Kind() == document.Null:
		return nil
	}
	under, over := r.follow(base), r.follow(patch)
	if under.Kind() != document.Object || over.Kind() != document.Object || under == over || depth > document.MaxDepth {
		return patch
	}
	pair := [2]*document.Node{under, over}
	if known := r.merged[pair]; known != nil {
		return known
	}
	if r.mergedMembers += len(under.Items) + len(over.Items); r.mergedMembers > MaxMergedMembers {
		r.part.Findings.Add(catalog.Errorf(catalog.RuleLimit, r.root.Position(),
			"Applying the document's traits takes more than %d keys, so some are not applied.", MaxMergedMembers))
		return patch
	}
	// Where two recursive schemas meet this pair again, the stronger one stands alone.
	r.merged[pair] = patch
	r.merged[pair] = r.mergeMembers(under, over, depth)
	return r.merged[pair]
}

func (r *reader) mergeMembers(under, over *document.Node, depth int) *document.Node {
	merged := *over
	merged.Items = make([]document.Node, 0, len(under.Items)+len(over.Items))
	for member := range under.Members() {
		if value := r.merge(member, over.Get(member.Key), depth+1); value != nil {
			merged.Items = append(merged.Items, *value)
			merged.Items[len(merged.Items)-1].Key = member.Key
		}
	}
	for member := range over.Members() {
		if under.Get(member.Key) == nil {
			merged.Items = append(merged.Items, *member)
		}
	}
	return &merged
}
