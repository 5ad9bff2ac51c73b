package jsonschema

import (
	"fmt"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// The limits on what is displayed, for the schemas of one document together.
const (
	// MaxTypeNesting is the longest chain of different types, each within the last.
	MaxTypeNesting = 5000
	// MaxMerged is the most schemas and fields that allOf may copy into other types.
	MaxMerged = 1_000_000
)

// display builds the types that pages show.
type display struct {
	files   document.Files
	types   map[schemaNode]*catalog.Type
	merged  map[string]*catalog.Type
	scalars map[scalar]*catalog.Type
	// reported keeps a type that is merged into many from repeating its findings.
	reported      map[reportedFinding]bool
	depth, copied int
}

type reportedFinding struct {
	unit    *unit
	finding catalog.Finding
}

func newDisplay(files document.Files) display {
	return display{
		files: files, types: map[schemaNode]*catalog.Type{}, merged: map[string]*catalog.Type{},
		scalars: map[scalar]*catalog.Type{}, reported: map[reportedFinding]bool{},
	}
}

func (d *display) report(u *unit, finding catalog.Finding) {
	if key := (reportedFinding{u, finding}); !d.reported[key] {
		d.reported[key] = true
		u.findings.Add(finding)
	}
}

// standaloneType returns the type of a root, an item or an alternative, which has
// no Field to say that it may be null.
func (d *display) standaloneType(parts ...schemaNode) *catalog.Type {
	t, nullable := d.typeOf(parts)
	if !nullable || t.Nullable {
		return t
	}
	if t.Kind == catalog.KindObject || t.Kind == catalog.KindAny || t.Kind >= catalog.KindArray {
		// A copy would hide recursion, and t may not be complete yet.
		return &catalog.Type{Kind: catalog.KindUnion, Nullable: true, Variants: []*catalog.Type{t}}
	}
	orNull := *t
	orNull.Nullable = true
	return &orNull
}

// typeOf returns the type of the values that fit all the given schemas, and
// whether they may be null although that type, which is shared, does not say so.
func (d *display) typeOf(parts []schemaNode) (_ *catalog.Type, nullable bool) {
	var cores []schemaNode
	nullable = true
	for _, p := range parts {
		layers, orNull := unwrap(make([]schemaNode, 0, 4), p)
		core := layers[len(layers)-1]
		if len(parts) > 1 && isAnnotationOnly(core) {
			continue
		}
		if nullable = nullable && orNull; !slices.Contains(cores, core) {
			cores = append(cores, core)
		}
	}
	if len(cores) == 0 {
		return d.typeOf(parts[:1])
	}
	if len(cores) == 1 {
		return cachedType(d, d.types, cores[0], cores), nullable
	}
	var key strings.Builder
	for _, core := range cores {
		fmt.Fprintf(&key, "%p%p", core.Node, core.unit)
	}
	d.copied += len(cores)
	return cachedType(d, d.merged, key.String(), cores), nullable
}

// cachedType notes a type before it is filled, so that it can contain itself.
func cachedType[K comparable](d *display, known map[K]*catalog.Type, key K, cores []schemaNode) *catalog.Type {
	if t := known[key]; t != nil {
		return t
	}
	t := &catalog.Type{}
	known[key] = t
	if d.depth >= MaxTypeNesting || d.copied > MaxMerged {
		d.report(cores[0].unit, catalog.Errorf(catalog.RuleLimit, cores[0].unit.node.Position(),
			"This schema is not shown in full: types nest more than %d deep, or allOf merges more than %d fields.", MaxTypeNesting, MaxMerged))
		t.Restrictions = []catalog.Restriction{{Keyword: "limit", Text: "It is not shown, because the schema is too large."}}
		return t
	}
	d.depth++
	d.fill(t, cores)
	d.depth--
	return t
}
