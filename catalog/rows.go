package catalog

import (
	"cmp"
	"maps"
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
	// already shown, at least as near to the top, is pointed to and not unfolded again.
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
	// Within lists the alternatives and cases that the field belongs to below its parent,
	// outermost first. It is empty for a field that is not in an alternative.
	Within []InnerType
	// RequiredWhen lists the cases in which a field that is not Required must be
	// there, as in "`mode` is `air`".
	RequiredWhen []string
	// Repeats is the enclosing type that this field holds again, and which is
	// therefore not unfolded.
	Repeats *Type
	// SameAs is the path of an earlier row below which this row's fields are shown.
	SameAs string
	// occurrence tells rows with one path apart.
	occurrence int
}

// Table is a type unfolded into rows, parents before their children.
type Table struct {
	Rows []Row
	// Cut reports that rows past MaxRows or MaxRowDepth were left out.
	Cut bool
	// pointers lists the fields that are not unfolded, since other rows show their type.
	pointers []pointer
	// holes has the plain paths of the values that are made of something that could not be read.
	holes []string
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
	return t.rows(nil, overlay, unfoldBudget)
}

// AppendRows adds the rows of Rows to a list, for a caller that reuses its memory.
func (t *Type) AppendRows(rows []Row, overlay map[string]*FieldContract) []Row {
	return t.rows(rows, overlay, unfoldBudget).Rows
}

// allRows is Rows with a row for every path, however often a type repeats. It may overwrite spare.
func allRows(spare []Row, schema Schema, overlay map[string]*FieldContract) Table {
	if schema == nil {
		return Table{Rows: spare[:0]}
	}
	short := schema.Root().rows(spare[:0], overlay, unfoldBudget)
	if !slices.ContainsFunc(short.Rows, func(row Row) bool { return row.SameAs != "" }) {
		return short
	}
	whole := schema.Root().rows(nil, overlay, MaxRows)
	if !whole.Cut {
		return whole
	}
	// The repeats have used up the limit, and must not push out the fields that come after them.
	listed := map[string]bool{}
	for _, row := range whole.Rows {
		listed[row.Path] = true
	}
	whole.Rows = append(whole.Rows, slices.DeleteFunc(short.Rows, func(row Row) bool { return listed[row.Path] })...)
	return whole
}

func (t *Type) rows(before []Row, overlay map[string]*FieldContract, budget int) Table {
	u := tableBuilders.Get().(*tableBuilder)
	u.overlay, u.budget = overlay, budget
	u.unfold(t, rowPosition{parent: -1, inherited: t.keys()})
	table := u.table
	table.Rows = append(before, table.Rows...)
	// Emptying the maps of a huge table would slow every small one after it.
	if len(u.table.Rows) <= unfoldBudget {
		clear(u.shownAt)
		clear(u.paths)
		*u = tableBuilder{table: Table{Rows: u.table.Rows[:0]}, enclosing: u.enclosing, shownAt: u.shownAt, paths: u.paths}
		tableBuilders.Put(u)
	}
	return table
}

// tableBuilders spares the garbage of growing a table, which every page, hit and check does.
var tableBuilders = sync.Pool{New: func() any { return &tableBuilder{shownAt: map[*Type]int{}, paths: map[string]int{}} }}

type tableBuilder struct {
	table     Table
	overlay   map[string]*FieldContract
	enclosing []enclosingType
	// shownAt holds the index of the row nearest to the top below which each type is unfolded.
	shownAt map[*Type]int
	paths   map[string]int
	steps   int
	// budget is the number of rows after which repeated types are pointed to.
	budget int
}

// enclosingType is a type that is being unfolded, and the path at which that began.
type enclosingType struct {
	*Type
	path string
}

// rowPosition is where in the table a type's fields go.
type rowPosition struct {
	path  string
	depth int
	// parent is the index of the row that holds the fields, or -1 at the top.
	parent int
	within []InnerType
	// required holds, by field name, what the restrictions of the enclosing object require.
	required map[string][]string
	// inherited holds the field keys that no parent row can carry.
	inherited *FieldContract
}

func (u *tableBuilder) unfold(t *Type, at rowPosition) {
	if t.Unread() != nil {
		u.table.holes = append(u.table.holes, PlainPath(at.path))
	}
	if len(t.Fields) == 0 && !t.HasInner() || !u.shouldUnfold(t, at) {
		return
	}
	u.enclosing = append(u.enclosing, enclosingType{t, at.path})
	at.required = withRequirements(at.required, t)
	for i := range t.Fields {
		u.add(&t.Fields[i], at)
	}
	for inner := range t.Inner() {
		u.unfold(inner.Type, at.enter(inner))
	}
	u.enclosing = u.enclosing[:len(u.enclosing)-1]
}

// enter returns the position of an inner type's fields.
func (at rowPosition) enter(inner InnerType) rowPosition {
	if inner.Step != "" {
		at.path, at.required = at.path+inner.Step, nil
	}
	if inner.IsAlternative() {
		at.within = append(slices.Clip(at.within), inner)
	}
	if at.parent < 0 && inner.Personal() {
		at.inherited = &FieldContract{PersonalData: inner.Contract.PersonalData}
	}
	return at
}

// withRequirements adds to a copy of known the cases in which t requires each
// field, which hold in its alternatives too. The empty case is always.
func withRequirements(known map[string][]string, t *Type) map[string][]string {
	if len(t.Restrictions) == 0 && len(t.Variants) == 0 {
		return known
	}
	all := map[string][]string{}
	maps.Copy(all, known)
	for _, restriction := range t.Restrictions {
		for _, r := range restriction.Requires {
			all[r.Field] = append(slices.Clip(all[r.Field]), r.When)
		}
	}
	for _, field := range t.Fields {
		if field.Required {
			all[field.Name] = []string{""}
		}
	}
	return all
}

// shouldUnfold reports whether t is to be unfolded here, and marks the parent row if not.
func (u *tableBuilder) shouldUnfold(t *Type, at rowPosition) bool {
	if i := slices.IndexFunc(u.enclosing, func(outer enclosingType) bool { return outer.Type == t }); i >= 0 {
		if at.parent >= 0 {
			u.table.Rows[at.parent].Repeats = t
			u.table.pointers = append(u.table.pointers, pointer{PlainPath(at.path), PlainPath(u.enclosing[i].path)})
		}
		return false
	}
	if u.steps++; at.depth > MaxRowDepth || u.steps > 10*MaxRows || len(u.enclosing) > 8*MaxRowDepth {
		u.table.Cut = true
		return false
	}
	// SameAs speaks for the whole field, so it cannot stand for one of its alternatives.
	if at.parent < 0 || len(at.within) > 0 || !t.hasOwnRows() {
		return true
	}
	first, shown := u.shownAt[t]
	if !shown || u.table.Rows[at.parent].Depth < u.table.Rows[first].Depth {
		u.shownAt[t] = at.parent
	} else if len(u.table.Rows) > u.budget && !u.hasKeysBelow(at.path) {
		u.table.Rows[at.parent].SameAs = u.table.Rows[first].Path
		u.table.pointers = append(u.table.pointers, pointer{PlainPath(at.path), PlainPath(u.table.Rows[first].Path)})
		return false
	}
	return true
}

// hasKeysBelow reports whether the overlay has keys for a field below a path, which then needs a row of its own.
func (u *tableBuilder) hasKeysBelow(path string) bool {
	for annotated := range u.overlay {
		if strings.HasPrefix(PlainPath(annotated), PlainPath(path)+".") {
			return true
		}
	}
	return false
}

// hasOwnRows reports whether a type or one of its alternatives has fields.
func (t *Type) hasOwnRows() bool {
	if len(t.Fields) > 0 {
		return true
	}
	for inner := range t.AllInner() {
		if inner.IsAlternative() && len(inner.Type.Fields) > 0 {
			return true
		}
	}
	return false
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
	cases := at.required[field.Name]
	if row.Required = row.Required || slices.Contains(cases, ""); !row.Required {
		row.RequiredWhen = cases
	}
	plain := PlainPath(row.Path)
	row.Contract = cmp.Or(u.overlay[row.Path], u.overlay[plain]).WithDefaults(field.Keys()).WithDefaults(at.inherited)
	row.occurrence = u.paths[plain]
	u.paths[plain]++
	u.table.Rows = append(u.table.Rows, row)
	u.unfold(field.Type, rowPosition{path: row.Path, depth: at.depth + 1, parent: len(u.table.Rows) - 1})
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

// Keys returns the field's keys, or nil. A field holds personal data if its
// items, its values or one of its alternatives do, and its items may explain its values.
func (f *Field) Keys() *FieldContract {
	keys := f.Contract.WithDefaults(f.Type.keys())
	if f.Type.Kind == KindArray && f.Type.ElemNotes != nil && f.Type.ElemNotes.Contract != nil {
		keys = keys.WithDefaults(&FieldContract{Values: f.Type.ElemNotes.Contract.Values})
	}
	if !f.Type.HasInner() {
		return keys
	}
	for inner := range f.Type.AllInner() {
		if inner.Personal() {
			return keys.WithDefaults(&FieldContract{PersonalData: inner.Contract.PersonalData})
		}
	}
	return keys
}

// keys returns those that a type gives to each of its uses, or nil.
func (t *Type) keys() *FieldContract {
	if !t.Personal {
		return nil
	}
	return &FieldContract{PersonalData: &Fact[bool]{Value: true}}
}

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
