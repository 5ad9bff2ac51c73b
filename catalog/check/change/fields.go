package change

import (
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// matchFields pairs fields by name, and then by what a field keeps through a
// rename. To have the same type is not enough, since most fields are strings.
func matchFields(olds, news []*catalog.Field) []matchedPair[catalog.Field] {
	m := matcher[catalog.Field]{olds: slices.Clone(olds), news: slices.Clone(news)}
	name := func(f *catalog.Field) string { return f.Name }
	typed := func(trait func(*catalog.Field) string) {
		m.by(func(f *catalog.Field) string {
			if text := trait(f); text != "" {
				return f.Type.Kind.String() + " " + text
			}
			return ""
		})
	}
	m.inOrder(name)
	m.between(name, aliasesOf)
	if len(olds) > 0 && olds[0].Number != 0 {
		typed(func(f *catalog.Field) string { return strconv.Itoa(int(f.Number)) })
		return m.all()
	}
	m.by(func(f *catalog.Field) string { return textutil.Fold(f.Name) })
	typed(func(f *catalog.Field) string {
		if f.Description == f.Type.Description && f.Type.Name != "" {
			return ""
		}
		return f.Description
	})
	if len(m.olds) == 1 && len(m.news) == 1 && looksRenamed(m.olds[0], m.news[0]) {
		m.pair(func(*catalog.Field) *catalog.Field { return m.news[0] })
	}
	return m.all()
}

func aliasesOf(field *catalog.Field) []string {
	if field.Contract == nil {
		return nil
	}
	return field.Contract.Aliases
}

// looksRenamed reports whether the only field that goes is the only one that
// comes: of the same type, with the same content or much the same name.
func looksRenamed(old, now *catalog.Field) bool {
	if typeLabel(old.Type) != typeLabel(now.Type) || old.Required != now.Required {
		return false
	}
	a, b := "-"+catalog.Slug(old.Name)+"-", "-"+catalog.Slug(now.Name)+"-"
	rich := len(old.Type.Fields)+len(old.Type.Enum) > 1
	return rich && shallowFingerprint(old.Type) == shallowFingerprint(now.Type) || strings.Contains(a, b) || strings.Contains(b, a) ||
		catalog.NearestName(old.Name, []string{now.Name}) != ""
}

// shallowFingerprint is a type's own level as a text that does not depend on order.
func shallowFingerprint(t *catalog.Type) string {
	parts := []string{t.Kind.String(), t.Native, t.Format}
	for _, field := range t.Fields {
		parts = append(parts, "field "+field.Name+" "+field.Type.Kind.String()+" "+strconv.FormatBool(field.Required))
	}
	for _, value := range t.Enum {
		parts = append(parts, "value "+string(value.JSON))
	}
	for _, constraint := range t.Constraints {
		parts = append(parts, constraint.Name+" "+constraint.Value)
	}
	if t.Elem != nil {
		parts = append(parts, "of "+t.Elem.Label())
	}
	slices.Sort(parts)
	return strings.Join(parts, "\x00")
}
