package generate

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
)

// Past these, a draft holds only what is required.
const (
	ampleSize  = 6 << 10
	ampleDepth = 7
	// maxDepth ends types that require themselves.
	maxDepth = 100
)

// draft is one way to write a payload. What it writes at a place depends only
// on its settings and the path, so that mending one place leaves the rest alone.
type draft struct {
	// lean leaves out what is optional, and varied draws values at random.
	lean, varied bool
	seed         uint64
	// retries counts the objections to the value at a path.
	retries map[string]int
	// presence says which fields the validator wants there, or gone.
	presence map[string]bool

	out      []byte
	open     []*catalog.Type
	optional map[string]bool
}

// spot is the place for which a value is written.
type spot struct {
	path string
	// name is that of the nearest field, and owner that of the field above it.
	name, owner string
	// field is nil for the root, an item and a map's value.
	field *catalog.Field
	// index counts the items of a list, so that they can differ.
	index int
	retry int
	// rivals are alternatives of which the value is to fit only its own.
	rivals []*catalog.Type
	rng    *rand.Rand
}

func (d *draft) write(root *catalog.Type) []byte {
	d.out, d.optional = make([]byte, 0, 512), map[string]bool{}
	d.value(root, d.spot(spot{}))
	return d.out
}

func (d *draft) spot(s spot) spot {
	hash := fnv.New64a()
	hash.Write([]byte(s.path))
	s.retry = d.retries[s.path]
	s.rng = rand.New(rand.NewPCG(hash.Sum64(), d.seed+uint64(s.retry)<<32))
	return s
}

// choice picks one of n: the first at first, and then each in turn.
func (d *draft) choice(at spot, n int) int {
	if d.varied {
		return at.rng.IntN(n)
	}
	return (at.retry + at.index) % n
}

func (d *draft) sparing() bool { return d.lean || len(d.out) > ampleSize || len(d.open) > ampleDepth }

// recurs reports whether writing t would unroll a type that is being written.
func (d *draft) recurs(t *catalog.Type) bool {
	return slices.Contains(d.open, t) || t.Kind == catalog.KindUnion &&
		!slices.ContainsFunc(t.Variants, func(v *catalog.Type) bool { return !slices.Contains(d.open, v) })
}

func (d *draft) value(t *catalog.Type, at spot) {
	nullable := t.Nullable || at.field != nil && at.field.Nullable
	if len(d.open) > maxDepth || len(d.out) > MaxSize ||
		nullable && (d.recurs(t) || at.retry%maxAttempts == maxAttempts-1 || d.varied && at.rng.IntN(4) == 0) {
		d.out = append(d.out, "null"...)
		return
	}
	if stated := d.stated(t, at); stated != "" {
		d.out = append(d.out, stated...)
		return
	}
	d.open = append(d.open, t)
	switch kind := d.kindOf(t, at); kind {
	case catalog.KindUnion:
		d.value(d.variant(t, at), at.among(t.Variants))
	case catalog.KindObject, catalog.KindMap:
		d.object(t, at)
	case catalog.KindArray:
		d.array(t, at)
	default:
		d.scalar(t, kind, at)
	}
	d.open = d.open[:len(d.open)-1]
}

// among returns the spot as one of some alternatives sees it. Each has a turn
// as it is, then one in which it rules out the others, and only then a retry.
func (s spot) among(variants []*catalog.Type) spot {
	turn := s.retry / len(variants)
	if s.retry = max(0, turn-1); turn == 1 {
		s.rivals = variants
	}
	return s
}

// kindOf settles on a kind for a type that allows any.
func (d *draft) kindOf(t *catalog.Type, at spot) catalog.Kind {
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

// stated returns a value that the schema itself offers, or none.
func (d *draft) stated(t *catalog.Type, at spot) catalog.JSON {
	offered := slices.Clone(t.Examples)
	values := t.Enum
	if at.field != nil && t.Kind < catalog.KindObject {
		if values = at.field.Values(); telling(at.field.Default) {
			offered = append(offered, at.field.Default)
		}
	}
	if len(offered) > 0 && at.retry == 0 && (!d.varied || at.rng.IntN(3) == 0) && at.path != "" {
		return offered[d.choice(at, len(offered))]
	}
	if len(values) == 0 || len(t.Enum) == 0 && at.retry > 0 {
		return ""
	}
	i := d.choice(at, len(values))
	if !d.varied && at.retry == 0 && placeholder(values[i].JSON) {
		i = (i + 1) % len(values)
	}
	return values[i].JSON
}

// telling reports whether a default shows what a field's values look like.
func telling(value catalog.JSON) bool {
	return value != "" && value != "null" && value != `""` && value != "0" && !placeholder(value)
}

// variant picks an alternative that does not unroll a recursion, if there is one.
func (d *draft) variant(t *catalog.Type, at spot) *catalog.Type {
	finite := slices.DeleteFunc(slices.Clone(t.Variants), func(v *catalog.Type) bool {
		return d.recurs(v) || slices.ContainsFunc(v.Fields, func(f catalog.Field) bool {
			return f.Required && !f.MayBeNull() && d.recurs(f.Type)
		})
	})
	if len(finite) == 0 {
		finite = t.Variants
	}
	return finite[d.choice(at, len(finite))]
}

func (d *draft) array(t *catalog.Type, at spot) {
	elem, count := t.Elem, 1
	if elem == nil {
		elem, count = &catalog.Type{}, 0
	}
	tuple := t.Native == "tuple" && len(elem.Variants) > 0
	switch {
	case d.recurs(elem) || d.sparing() && !tuple && at.retry == 0:
		count = 0
	case d.varied:
		count = at.rng.IntN(4)
	case tuple && at.retry == 0:
		count = len(elem.Variants)
	default:
		count = (count + at.retry) % maxAttempts
	}
	d.out = append(d.out, '[')
	for i := range clamp(t, "minItems", "maxItems", count) {
		if len(d.out) > MaxSize {
			break
		} else if i > 0 {
			d.out = append(d.out, ',')
		}
		item := d.spot(spot{path: at.path + "[" + strconv.Itoa(i) + "]", name: at.name, owner: at.owner, index: i})
		if tuple {
			d.value(elem.Variants[min(i, len(elem.Variants)-1)], item)
		} else {
			d.value(elem, item)
		}
	}
	d.out = append(d.out, ']')
}

func (d *draft) text(value string) { d.out, _ = jsontext.AppendQuote(d.out, value) }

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
