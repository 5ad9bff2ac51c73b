package change

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// optionsOf returns the shapes that a value of a type can take.
func optionsOf(t *catalog.Type) []*catalog.Type {
	if t.Kind == catalog.KindUnion {
		return t.Variants
	}
	return []*catalog.Type{t}
}

// alternatives compares two sets of shapes, whatever their order.
func (w *walk) alternatives(at place, olds, news []*catalog.Type) {
	start := len(w.findings)
	for _, match := range w.matchAlternatives(olds, news) {
		switch {
		case match.old == nil:
			// Where there were no alternatives, the first ones only narrow the object.
			class := Safe
			if len(olds) > 0 {
				class = w.risky()
			}
			w.add(at, class, AlternativeAdded, "%s has a new alternative: %s.", at, describe(match.now)).texts("", describe(match.now))
		case match.now == nil:
			class := Safe
			if len(fieldsOf(match.old, at.moved)) > 0 {
				class = Breaking
			}
			w.add(at, class, AlternativeRemoved, "%s loses an alternative: %s.", at, describe(match.old)).texts(describe(match.old), "")
		default:
			w.types(at, match.old, match.now)
		}
	}
	// A verdict often blames the choice as a whole for what breaks in one alternative.
	if slices.ContainsFunc(w.findings[start:], func(f *finding) bool { return f.Class == Breaking }) {
		w.explained[catalog.PlainPath(at.now)] = true
	}
}

func (w *walk) matchAlternatives(olds, news []*catalog.Type) []match[catalog.Type] {
	m := matching[catalog.Type]{olds: distinctTypes(olds), news: distinctTypes(news)}
	m.by(func(t *catalog.Type) string { return t.Name })
	m.by(tagOf)
	m.by(func(t *catalog.Type) string { return tagOf(t) + outline(t) + innerOutlines(t) })
	m.inOrder(func(t *catalog.Type) string { return tagOf(t) + outline(t) })
	m.between(firstField, fieldNames)
	// Alternatives with different tags are different, however alike otherwise.
	m.inOrder(func(t *catalog.Type) string { return tagOf(t) + w.family(t) + t.Format })
	m.by(func(t *catalog.Type) string { return tagOf(t) + w.family(t) })
	if len(olds) == 1 || len(news) == 1 {
		m.inOrder(w.family)
	}
	return m.all()
}

func distinctTypes(types []*catalog.Type) []*catalog.Type {
	seen := make(map[*catalog.Type]bool, len(types))
	return slices.DeleteFunc(slices.Clone(types), func(t *catalog.Type) bool {
		repeated := seen[t]
		seen[t] = true
		return repeated
	})
}

func innerOutlines(t *catalog.Type) string {
	var parts []string
	for _, field := range t.Fields {
		parts = append(parts, field.Name+outline(field.Type))
	}
	if t.Elem != nil {
		parts = append(parts, outline(t.Elem))
	}
	slices.Sort(parts)
	return strings.Join(parts, "\n")
}

// tagOf returns the constant fields by which an alternative is told from the others.
func tagOf(t *catalog.Type) string {
	var tags []string
	for _, field := range t.Fields {
		if len(field.Type.Enum) == 1 {
			tags = append(tags, field.Name+" "+string(field.Type.Enum[0].JSON))
		}
	}
	slices.Sort(tags)
	return strings.Join(tags, ", ")
}

func firstField(t *catalog.Type) string { return append(fieldNames(t), "")[0] }

// fieldNames returns the names of the fields of an alternative that has no tag.
func fieldNames(t *catalog.Type) (names []string) {
	if tagOf(t) == "" {
		for _, field := range t.Fields {
			names = append(names, field.Name)
		}
	}
	return names
}

// describe names an alternative in a few words.
func describe(t *catalog.Type) string {
	if t.Name != "" || len(t.Fields) == 0 {
		return label(t)
	}
	return "an object with " + brief(cmp.Or(tagOf(t), strings.Join(fieldNames(t), ", ")))
}
