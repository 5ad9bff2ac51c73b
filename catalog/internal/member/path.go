package member

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// Path leads from an object to a field, by the names that a schema gives.
type Path []string

// PathOf returns the path of a row of a table, or nil for one within a list or a map.
func PathOf(table catalog.Table, row *catalog.Row) Path {
	if row == nil || row.Path != catalog.PlainPath(row.Path) {
		return nil
	}
	// A name may hold a dot, so the path cannot simply be split.
	if parent, nested := strings.CutSuffix(row.Path, "."+row.Name); nested {
		if path := PathOf(table, table.Find(parent)); path != nil {
			return append(path, row.Name)
		}
		return nil
	}
	return Path{row.Name}
}

// step returns the member through which the path goes on, and what is then left of it.
func (p Path) step(o Object) (name string, rest Path) {
	if o.index(p[0]) >= 0 {
		return p[0], p[1:]
	}
	for _, m := range o {
		if textutil.SameName(m.Name, p[0]) {
			return m.Name, p[1:]
		}
	}
	// Avro's JSON encoding wraps the value of a union in an object that names its type.
	if len(o) == 1 && Of(o[0].Value).index(p[0]) >= 0 {
		return o[0].Name, p
	}
	return p[0], p[1:]
}

// Get returns the scalar that the path leads to, or none. Null is none.
func (p Path) Get(value catalog.JSON) catalog.JSON {
	o := Of(value)
	switch {
	case len(p) > 0 && o != nil:
		name, rest := p.step(o)
		return rest.Get(o.Get(name))
	case len(o) == 1:
		return p.Get(o[0].Value)
	case len(p) > 0 || value == "" || value == "null" || slices.Contains([]byte("{["), value[0]):
		return ""
	}
	return value
}

// Set returns an object with another value at the path. No value removes the field.
func (p Path) Set(object, value catalog.JSON) catalog.JSON {
	if len(p) == 0 {
		return value
	}
	o := Of(object)
	name, rest := p.step(o)
	return o.With(name, rest.Set(o.Get(name), value)).JSON()
}

// PrefixPaths moves violations under a member.
func PrefixPaths(name string, violations []catalog.Violation) []catalog.Violation {
	for i, v := range violations {
		if v.Path != "" && !strings.HasPrefix(v.Path, "[") {
			v.Path = "." + v.Path
		}
		violations[i].Path = name + v.Path
	}
	return violations
}
