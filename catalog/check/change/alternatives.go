package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"eventbook/catalog"
)

// fingerprintDepth is how many levels of two alternatives are held side by side to pair them.
const fingerprintDepth = 6

// flattenUnions returns the shapes that values of some types can take, each once,
// with choices within choices spelled out.
func flattenUnions(types ...*catalog.Type) (options []*catalog.Type) {
	seen := map[*catalog.Type]bool{}
	var add func([]*catalog.Type)
	add = func(types []*catalog.Type) {
		for _, t := range types {
			if seen[t] {
				continue
			}
			if seen[t] = true; t.Kind == catalog.KindUnion {
				add(t.Variants)
			} else {
				options = append(options, t)
			}
		}
	}
	add(types)
	return options
}

// alternatives are the shapes that a value can take, with the keys that are stated on each.
type alternatives struct {
	types []*catalog.Type
	keys  map[*catalog.Type]*catalog.FieldContract
}

// alternativesOf returns the options of a union, or any other type as its own only option.
func alternativesOf(t *catalog.Type) alternatives {
	if t.Kind == catalog.KindUnion {
		return alternativesWithin(t)
	}
	return alternatives{types: []*catalog.Type{t}}
}

// alternativesWithin returns the variants of a union or an object.
func alternativesWithin(t *catalog.Type) alternatives {
	found := alternatives{types: flattenUnions(t.Variants...), keys: map[*catalog.Type]*catalog.FieldContract{}}
	for i, notes := range t.VariantNotes {
		found.keys[t.Variants[i]] = notes.Contract
	}
	return found
}

// unionAsObject returns a choice of objects as one object with alternatives, if
// that is how the other side is written. Any other type is returned as it is.
func unionAsObject(t, other *catalog.Type) *catalog.Type {
	if t.Kind != catalog.KindUnion || other.Kind != catalog.KindObject || len(other.Variants) == 0 {
		return t
	}
	options := flattenUnions(t)
	if slices.ContainsFunc(options, func(option *catalog.Type) bool { return option.Kind != catalog.KindObject }) {
		return t
	}
	object, keys := &catalog.Type{Kind: catalog.KindObject, Variants: options}, alternativesWithin(t).keys
	for _, option := range options {
		object.VariantNotes = append(object.VariantNotes, catalog.Notes{Contract: keys[option]})
	}
	return object
}

// compareAlternatives compares two sets of shapes, whatever their order.
func (w *schemaDiff) compareAlternatives(at location, olds, news alternatives) {
	start := len(w.changeList)
	for _, match := range w.matchAlternatives(olds.types, news.types) {
		switch {
		case match.old == nil:
			// Where there were no alternatives, the first ones only narrow the object.
			class := w.narrowingClass()
			if len(olds.types) > 0 {
				class = w.wideningClass()
			}
			w.add(at, class, AlternativeAdded, "%s has a new alternative: %s.", at, describeAlternative(match.now)).setValues("", describeAlternative(match.now))
		case match.now == nil:
			class := w.narrowingClass()
			if len(fieldsOf(match.old, at.moved)) > 0 && !w.sendersSide {
				class = Breaking
			}
			w.add(at, class, AlternativeRemoved, "%s loses an alternative: %s.", at, describeAlternative(match.old)).setValues(describeAlternative(match.old), "")
		default:
			w.compareTypes(at, match.old, match.now)
			w.compareAlternativeKeys(at, olds.keys[match.old], news.keys[match.now], match.now)
		}
	}
	// A verdict often blames the choice, or what holds it, for what breaks in one alternative.
	if slices.ContainsFunc(w.changeList[start:], func(f *pendingChange) bool { return f.Class == Breaking }) {
		for _, path := range pathAndAncestors(at.newPath) {
			w.blamed[path] = true
		}
	}
}

// compareAlternativeKeys compares what x-contract says on one alternative. Either side may be nil.
func (w *schemaDiff) compareAlternativeKeys(at location, old, now *catalog.FieldContract, alternative *catalog.Type) {
	if old == nil && now == nil {
		return
	}
	at.alternative = describeAlternative(alternative)
	none := &catalog.FieldContract{}
	w.compareDeprecation(at, deprecationOf(old), deprecationOf(now), w.today)
	w.compareValueMeanings(at, cmp.Or(old, none), cmp.Or(now, none), alternative)
}

func (w *schemaDiff) matchAlternatives(olds, news []*catalog.Type) []matchedPair[catalog.Type] {
	m := matcher[catalog.Type]{olds: slices.Clone(olds), news: slices.Clone(news)}
	m.by(func(t *catalog.Type) string { return t.Name })
	m.inOrder(func(t *catalog.Type) string { return w.fingerprint(t, fingerprintDepth) })
	m.by(tagOf)
	m.inOrder(func(t *catalog.Type) string { return tagOf(t) + shallowFingerprint(t) })
	m.between(firstField, fieldNames)
	// Alternatives with different tags are different, however alike otherwise.
	m.inOrder(func(t *catalog.Type) string { return tagOf(t) + w.family(t) + t.Format })
	m.by(func(t *catalog.Type) string { return tagOf(t) + w.family(t) })
	if len(olds) == 1 || len(news) == 1 {
		m.inOrder(w.family)
	}
	return m.all()
}

type fingerprintKey struct {
	*catalog.Type
	depth int
}

// fingerprint returns a text that is the same for types that are alike down to a depth.
func (w *schemaDiff) fingerprint(t *catalog.Type, depth int) string {
	if t == nil || depth == 0 {
		return ""
	}
	if known, ok := w.fingerprints[fingerprintKey{t, depth}]; ok {
		return known
	}
	parts := []string{shallowFingerprint(t), "of " + w.fingerprint(t.Elem, depth-1), fmt.Sprint(t.Nullable, t.Content)}
	for _, field := range t.Fields {
		parts = append(parts, fmt.Sprint(field.Name, field.Nullable, w.fingerprint(field.Type, depth-1)))
	}
	for _, variant := range t.Variants {
		parts = append(parts, w.fingerprint(variant, depth-1))
	}
	slices.Sort(parts)
	w.fingerprints[fingerprintKey{t, depth}] = catalog.DigestOf(parts...).String()
	return w.fingerprints[fingerprintKey{t, depth}]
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

// describeAlternative names an alternative in a few words.
func describeAlternative(t *catalog.Type) string {
	if t.Name != "" || len(t.Fields) == 0 {
		return typeLabel(t)
	}
	return "an object with " + abbreviate(cmp.Or(tagOf(t), strings.Join(fieldNames(t), ", ")))
}
