package catalog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The limits of a field table.
const (
	// MaxRows is the most rows that one schema unfolds to.
	MaxRows = 10000
	// MaxRowDepth is the deepest level that is unfolded.
	MaxRowDepth = 32
	// unfoldBudget is the number of rows after which a type that the table has
	// already shown is pointed to instead of being unfolded once more.
	unfoldBudget = 400
)

// Row is one line of a field table.
type Row struct {
	Field
	// Path locates the field in a payload: "lines[].sku", or "prices{}.amount"
	// below a map. Alternatives can repeat a path.
	Path string
	// Depth is 0 at the top level.
	Depth int
	// Within lists the alternatives that the field belongs to below its parent,
	// outermost first. It is empty for a field that is not in an alternative.
	Within []Alternative
	// Repeats is the enclosing type that this field holds again, and which is
	// therefore not unfolded.
	Repeats *Type
	// SameAs is the path of an earlier row below which this row's fields are shown.
	SameAs string
	// occurrence tells rows with one path apart.
	occurrence int
}

// Alternative is one of the shapes that a value can take.
type Alternative struct {
	// Index counts from 0, up to Of.
	Index, Of int
	Type      *Type
}

// Table is a type unfolded into rows, parents before their children.
type Table struct {
	Rows []Row
	// Cut reports that rows past MaxRows or MaxRowDepth were left out.
	Cut bool
}

// Rows unfolds a schema, which may be nil. Overlay adds field keys by path.
func Rows(schema Schema, overlay map[string]*FieldContract) Table {
	if schema == nil {
		return Table{}
	}
	return schema.Root().Rows(overlay)
}

// Rows unfolds a type. Overlay adds field keys by path, which win over the schema's.
func (t *Type) Rows(overlay map[string]*FieldContract) Table {
	u := tableBuilders.Get().(*tableBuilder)
	u.overlay = overlay
	u.unfold(t, rowPosition{parent: -1})
	table := Table{Rows: slices.Clone(u.table.Rows), Cut: u.table.Cut}
	// Emptying the maps of a huge table would slow every small one after it.
	if len(table.Rows) <= unfoldBudget {
		clear(u.shownAt)
		clear(u.paths)
		*u = tableBuilder{table: Table{Rows: u.table.Rows[:0]}, enclosing: u.enclosing, shownAt: u.shownAt, paths: u.paths}
		tableBuilders.Put(u)
	}
	return table
}

// tableBuilders spares the garbage of growing a table, which every page, hit and check does.
var tableBuilders = sync.Pool{New: func() any { return &tableBuilder{shownAt: map[*Type]string{}, paths: map[string]int{}} }}

type tableBuilder struct {
	table     Table
	overlay   map[string]*FieldContract
	enclosing []*Type
	shownAt   map[*Type]string
	paths     map[string]int
	steps     int
}

// rowPosition is where in the table a type's fields go.
type rowPosition struct {
	path   string
	depth  int
	parent int
	within []Alternative
}

func (u *tableBuilder) unfold(t *Type, at rowPosition) {
	if t == nil || len(t.Fields) == 0 && t.Elem == nil && len(t.Variants) == 0 || !u.shouldUnfold(t, at) {
		return
	}
	u.enclosing = append(u.enclosing, t)
	for i := range t.Fields {
		u.add(&t.Fields[i], at)
	}
	inner := at
	inner.path += "{}"
	if t.Kind == KindArray {
		inner.path = at.path + "[]"
	}
	u.unfold(t.Elem, inner)
	for i, variant := range t.Variants {
		inner = at
		inner.within = append(slices.Clip(at.within), Alternative{Index: i, Of: len(t.Variants), Type: variant})
		u.unfold(variant, inner)
	}
	u.enclosing = u.enclosing[:len(u.enclosing)-1]
}

// shouldUnfold reports whether t is to be unfolded here, and marks the parent row if not.
func (u *tableBuilder) shouldUnfold(t *Type, at rowPosition) bool {
	if slices.Contains(u.enclosing, t) {
		if at.parent >= 0 {
			u.table.Rows[at.parent].Repeats = t
		}
		return false
	}
	if u.steps++; at.depth > MaxRowDepth || u.steps > 10*MaxRows || len(u.enclosing) > 8*MaxRowDepth {
		u.table.Cut = true
		return false
	}
	if at.parent < 0 || len(t.Fields) == 0 {
		return true
	}
	first, shown := u.shownAt[t]
	if !shown {
		u.shownAt[t] = u.table.Rows[at.parent].Path
	} else if len(u.table.Rows) > unfoldBudget {
		u.table.Rows[at.parent].SameAs = first
		return false
	}
	return true
}

func (u *tableBuilder) add(field *Field, at rowPosition) {
	if len(u.table.Rows) == MaxRows {
		u.table.Cut = true
		return
	}
	row := Row{Field: *field, Path: field.Name, Depth: at.depth, Within: at.within}
	if at.path != "" {
		row.Path = at.path + "." + field.Name
	}
	plain := PlainPath(row.Path)
	row.Contract = cmp.Or(u.overlay[row.Path], u.overlay[plain]).WithDefaults(field.Contract)
	row.occurrence = u.paths[plain]
	u.paths[plain]++
	u.table.Rows = append(u.table.Rows, row)
	u.unfold(field.Type, rowPosition{path: row.Path, depth: at.depth + 1, parent: len(u.table.Rows) - 1})
}

// PathWithin reports whether a field's path is another or lies below it. Every path lies below "".
func PathWithin(path, outer string) bool {
	return outer == "" || strings.HasPrefix(PlainPath(path)+".", PlainPath(outer)+".")
}

// PlainPath drops the marks of arrays and maps, which authors may leave out.
func PlainPath(path string) string {
	if strings.IndexByte(path, '[') < 0 && strings.IndexByte(path, '{') < 0 {
		return path
	}
	return strings.TrimPrefix(strings.ReplaceAll(strings.ReplaceAll(path, "[]", ""), "{}", ""), ".")
}

// Find returns the first row at a path, or nil.
func (t Table) Find(path string) *Row {
	path = PlainPath(path)
	for i := range t.Rows {
		if PlainPath(t.Rows[i].Path) == path {
			return &t.Rows[i]
		}
	}
	return nil
}

// Anchor returns the row's fragment on a page, unique within its table, as in
// "field-lines.sku" for the prefix "field".
func (r *Row) Anchor(prefix string) string {
	anchor := prefix + "-" + escapeAnchor(PlainPath(r.Path))
	if r.occurrence > 0 {
		anchor += "--" + strconv.Itoa(r.occurrence+1)
	}
	return anchor
}

// MayBeNull reports whether the field's value may be null.
func (f *Field) MayBeNull() bool { return f.Nullable || f.Type.Nullable }

// Personal reports whether the field is marked as personal data.
func (f *Field) Personal() bool { return f.Contract != nil && f.Contract.PersonalData.Get() }

// Values returns the values of the field, or of its items, each with its
// meaning. Values that only x-contract names follow those of the schema.
func (f *Field) Values() []Value {
	values := f.Type.Enum
	if f.Type.Kind == KindArray && f.Type.Elem != nil {
		values = f.Type.Elem.Enum
	}
	if f.Contract == nil || len(f.Contract.Values) == 0 {
		return values
	}
	values = slices.Clone(values)
	index := make(map[string]int, len(values))
	for i, value := range values {
		index[value.JSON.Plain()] = i
	}
	for _, stated := range f.Contract.Values {
		if i, ok := index[stated.Value]; ok {
			values[i].Meaning = stated.Meaning
		} else {
			values = append(values, Value{JSON: f.Type.literal(stated.Value), Meaning: stated.Meaning})
		}
	}
	return values
}
