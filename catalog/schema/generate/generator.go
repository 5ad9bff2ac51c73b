package generate

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
)

// Past these limits, a payload gets only what is required.
const (
	softMaxSize  = 6 << 10
	softMaxDepth = 7
	// maxDepth ends types that require themselves.
	maxDepth = 100
)

const jsonMediaType catalog.JSON = `"application/json"`

// generator is one way to write a payload. What it writes at a path depends only
// on its settings and that path, so that repairing one value leaves the rest alone.
type generator struct {
	// minimal leaves out what is optional, and random draws values at random.
	minimal, random bool
	seed            uint64
	// retries counts how often the validator has refused the value at a path.
	retries map[string]int
	// presence says which fields the validator wants there, or gone.
	presence map[string]bool

	out       []byte
	enclosing []*catalog.Type
	optional  map[string]bool
}

// target is the place for which a value is written.
type target struct {
	path string
	// name is that of the nearest field, and parentName that of the field above it.
	name, parentName string
	// field is nil for the root, an item and a map's value.
	field *catalog.Field
	// index counts the items of a list, so that they can differ.
	index int
	retry int
	// otherAlternatives are alternatives of which the value is to fit only its own.
	otherAlternatives []*catalog.Type
	rng               *rand.Rand
}

func (d *generator) write(root *catalog.Type) []byte {
	d.out, d.optional = make([]byte, 0, 512), map[string]bool{}
	d.value(root, d.newTarget(target{}))
	return d.out
}

func (d *generator) newTarget(s target) target {
	hash := fnv.New64a()
	hash.Write([]byte(s.path))
	s.retry = d.retries[s.path]
	s.rng = rand.New(rand.NewPCG(hash.Sum64(), d.seed+uint64(s.retry)<<32))
	return s
}

// choice picks one of n: the first at first, and then each in turn.
func (d *generator) choice(at target, n int) int {
	if d.random {
		return at.rng.IntN(n)
	}
	return (at.retry + at.index) % n
}

func (d *generator) onlyRequired() bool {
	return d.minimal || len(d.out) > softMaxSize || len(d.enclosing) > softMaxDepth
}

// isRecursive reports whether writing t would unroll a type that is being written.
func (d *generator) isRecursive(t *catalog.Type) bool {
	return slices.Contains(d.enclosing, t) || t.Kind == catalog.KindUnion &&
		!slices.ContainsFunc(t.Variants, func(v *catalog.Type) bool { return !slices.Contains(d.enclosing, v) })
}

func (d *generator) value(t *catalog.Type, at target) {
	nullable := t.Nullable || at.field != nil && at.field.Nullable
	if len(d.enclosing) > maxDepth || len(d.out) > MaxSize ||
		nullable && (d.isRecursive(t) || at.retry%maxAttempts == maxAttempts-1 || d.random && at.rng.IntN(4) == 0) {
		d.out = append(d.out, "null"...)
		return
	}
	if stated := d.statedValue(t, at); stated != "" {
		d.out = append(d.out, stated...)
		return
	}
	d.enclosing = append(d.enclosing, t)
	switch kind := d.kindOf(t, at); kind {
	case catalog.KindUnion:
		variants := variantsOf(t)
		d.value(d.variant(variants, at), at.forAlternative(variants))
	case catalog.KindObject, catalog.KindMap:
		d.object(t, at)
	case catalog.KindArray:
		d.array(t, at)
	default:
		d.scalar(t, kind, at)
	}
	d.enclosing = d.enclosing[:len(d.enclosing)-1]
}

// forAlternative returns the target for the alternative that is tried now. Each is
// tried as it is, then with fields that rule out the others, and only then varied.
func (s target) forAlternative(variants []*catalog.Type) target {
	turn := s.retry / len(variants)
	if s.retry = max(0, turn-1); turn == 1 {
		s.otherAlternatives = variants
	}
	return s
}

// kindOf settles on a kind for a type that allows any.
func (d *generator) kindOf(t *catalog.Type, at target) catalog.Kind {
	if t.Kind != catalog.KindAny && t.Kind != catalog.KindUnresolved && (t.Kind != catalog.KindUnion || len(t.Variants) > 0) {
		return t.Kind
	}
	kinds := []catalog.Kind{
		catalog.KindString, catalog.KindInteger, catalog.KindObject, catalog.KindBoolean,
		catalog.KindArray, catalog.KindNumber, catalog.KindNull,
	}
	if t.Kind == catalog.KindUnresolved || len(t.Constraints) == 0 && t.Format == "" && (at.path == "" || at.name == catalog.DataField) {
		kinds[0], kinds[2] = kinds[2], kinds[0]
	}
	return kinds[d.choice(at, len(kinds))]
}

// statedValue returns a value that the schema itself offers, or none.
func (d *generator) statedValue(t *catalog.Type, at target) catalog.JSON {
	offered := slices.Clone(t.Examples)
	values := t.Enum
	if at.field != nil && t.Kind < catalog.KindObject {
		if values = at.field.Values(); isInformative(at.field.Default) {
			offered = append(offered, at.field.Default)
		}
	}
	if len(offered) > 0 && at.retry == 0 && (!d.random || at.rng.IntN(3) == 0) && at.path != "" {
		// What is generated is JSON, whichever media types the schema lists first.
		if at.name == "datacontenttype" && slices.Contains(offered, jsonMediaType) {
			return jsonMediaType
		}
		return offered[d.choice(at, len(offered))]
	}
	if len(values) == 0 || len(t.Enum) == 0 && at.retry > 0 {
		return ""
	}
	i := d.choice(at, len(values))
	if !d.random && at.retry == 0 && isPlaceholder(values[i].JSON) {
		i = (i + 1) % len(values)
	}
	return values[i].JSON
}

// isInformative reports whether a default shows what a field's values look like.
func isInformative(value catalog.JSON) bool {
	return value != "" && value != "null" && value != `""` && value != "0" && !isPlaceholder(value)
}

func (d *generator) writeString(value string) { d.out, _ = jsontext.AppendQuote(d.out, value) }

// constraint returns the text of a constraint, or "".
func constraint(t *catalog.Type, name string) string {
	if i := slices.IndexFunc(t.Constraints, func(c catalog.Constraint) bool { return c.Name == name }); i >= 0 {
		return t.Constraints[i].Value
	}
	return ""
}

// clamp brings a count within the bounds of those names.
func clamp(t *catalog.Type, lower, upper string, count int) int {
	if most, err := strconv.Atoi(constraint(t, upper)); err == nil {
		count = min(count, most)
	}
	least, _ := strconv.Atoi(constraint(t, lower))
	return min(max(count, least, 0), MaxSize)
}
