package jsonschema

import (
	"maps"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Where a $dynamicRef or a $recursiveRef leads depends on the way by which it is
// reached. The reader therefore makes one unit of a schema for each dynamic scope
// that it is reached in, and all later steps see only plain references.

// MaxDynamicScopes is the most dynamic scopes that the schemas of one document may make.
const MaxDynamicScopes = 256

// recursiveAnchor is the name under which "$recursiveAnchor: true" is kept.
const recursiveAnchor = ""

// resource is a file's root, or a schema with an $id, with the dynamic anchors that it declares.
type resource struct {
	root    *document.Node
	anchors map[string]*document.Node
}

// resources gives the resource that each schema of a file lies in.
type resources map[*document.Node]*resource

// resourceOf returns nil for a schema whose draft or file has no use for resources.
func resourceOf(n *document.Node, dialect Dialect) *resource {
	if dialect < Draft2019 || n.File.Root == nil {
		return nil
	}
	return document.Derived(n.File, func(file *document.File) resources {
		if !hasDynamicKeyword(file.Root) {
			return nil
		}
		found := resources{}
		found.collect(file.Root, &resource{root: file.Root, anchors: map[string]*document.Node{}})
		return found
	})[n]
}

func hasDynamicKeyword(n *document.Node) bool {
	for i := range n.Items {
		member := &n.Items[i]
		if member.Key == "$dynamicAnchor" || member.Key == "$recursiveAnchor" || member.Key == "$recursiveRef" || hasDynamicKeyword(member) {
			return true
		}
	}
	return false
}

func (all resources) collect(n *document.Node, within *resource) {
	if n.Get("$id").Kind() == document.String && n != within.root {
		within = &resource{root: n, anchors: map[string]*document.Node{}}
	}
	if name := n.Get("$dynamicAnchor"); name.Kind() == document.String {
		within.anchors[name.Text] = n
	}
	if n == within.root && n.Get("$recursiveAnchor").True() {
		within.anchors[recursiveAnchor] = n
	}
	all[n] = within
	for i := range n.Items {
		if member := &n.Items[i]; member.Type >= document.Array && member.Key != "examples" {
			all.collect(member, within)
		}
	}
}

// dynamicScope holds, for each dynamic anchor, the outermost schema on the way
// that declares it. The nil scope has none.
type dynamicScope struct{ anchors map[string]*document.Node }

func (s *dynamicScope) lookUp(name string) *document.Node {
	if s == nil {
		return nil
	}
	return s.anchors[name]
}

// scopeStep is a scope with the resource that is entered from it.
type scopeStep struct {
	from    *dynamicScope
	entered *resource
}

// enter returns the scope that holds within a schema. It is the same pointer for the same way there.
func (r *Reader) enter(scope *dynamicScope, n *document.Node, dialect Dialect) *dynamicScope {
	entered := resourceOf(n, dialect)
	if entered == nil || r.forPins || !addsAnchor(scope, entered) {
		return scope
	}
	step := scopeStep{scope, entered}
	if known := r.scopes[step]; known != nil {
		return known
	}
	if len(r.scopes) >= MaxDynamicScopes {
		r.tooManyScopes = true
		return scope
	}
	next := &dynamicScope{anchors: maps.Clone(entered.anchors)}
	if scope != nil {
		maps.Copy(next.anchors, scope.anchors)
	}
	r.scopes[step] = next
	return next
}

func addsAnchor(scope *dynamicScope, entered *resource) bool {
	for name := range entered.anchors {
		if scope.lookUp(name) == nil {
			return true
		}
	}
	return false
}

// dynamicTarget returns where a schema's reference leads in a scope, given where
// it leads as a plain one. It is dynamic only if that place has the anchor itself.
func (r *Reader) dynamicTarget(p schemaNode, scope *dynamicScope, plain *document.Node) *document.Node {
	ref := p.reference()
	if ref.Key == "$ref" || r.forPins {
		return plain
	}
	p.unit.beyondPins = true
	if r.tooManyScopes {
		p.unit.findings.Add(catalog.Errorf(catalog.RuleLimit, ref.Position(),
			"Dynamic references are reached in more than %d ways, so this one cannot be followed.", MaxDynamicScopes))
	}
	_, name, _ := strings.Cut(ref.Text, "#")
	anchored := name != "" && plain.Get("$dynamicAnchor").Str() == name
	if own := resourceOf(p.Node, p.unit.dialect); own != nil && ref.Key == "$recursiveRef" && ref.Text == "#" {
		plain, anchored = own.root, own.anchors[recursiveAnchor] != nil
	}
	if outermost := scope.lookUp(name); anchored && outermost != nil {
		return outermost
	}
	return plain
}
