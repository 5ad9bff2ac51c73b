package change_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog/schema/generate"
)

// writer writes a random JSON Schema. Two with one seed write the same schema,
// except for the choices that slip, and for the order if that is shuffled.
type writer struct {
	choices, noise *rand.Rand
	slip           float64
	shuffled       bool
}

func schemaText(seed, noise uint64, slip float64, shuffled bool) string {
	w := writer{rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(noise, 2)), slip, shuffled}
	return w.object(2)
}

func (w writer) pick(options ...string) string {
	choice := w.choices.IntN(len(options))
	if w.noise.Float64() < w.slip {
		choice = w.noise.IntN(len(options))
	}
	return options[choice]
}

func (w writer) list(items ...string) string {
	var kept []string
	for _, item := range items {
		if item != "" {
			kept = append(kept, item)
		}
	}
	if w.shuffled {
		w.noise.Shuffle(len(kept), func(i, j int) { kept[i], kept[j] = kept[j], kept[i] })
	}
	return strings.Join(kept, ", ")
}

func (w writer) object(depth int) string {
	var fields, required []string
	for _, name := range []string{"id", "site", "weight"} {
		fields, required = append(fields, w.pick("", name+": "+w.value(depth))), append(required, w.pick("", "", name))
	}
	return fmt.Sprintf("{type: object, properties: {%s}, required: [%s]%s}", w.list(fields...), w.list(required...), w.pick("", "", ", additionalProperties: false"))
}

func (w writer) value(depth int) string {
	options := []string{
		"{type: string" + w.pick("", ", maxLength: 2", ", maxLength: 9", ", format: date") + "}",
		"{type: " + w.pick("integer", "number", "["+w.list("integer", "'null'")+"]") + w.pick("", ", minimum: 0", ", minimum: 5") + "}",
		"{enum: [" + w.list("a", w.pick("", "b"), w.pick("", "c")) + "]}",
	}
	if depth > 0 {
		options = append(options, w.object(depth-1), "{type: array, items: "+w.value(depth-1)+"}", "{"+w.pick("anyOf", "oneOf")+": ["+w.list(w.value(depth-1), w.value(depth-1))+"]}")
	}
	return w.pick(options...)
}

func TestReorderingASchemaIsNoChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, noise := rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "noise")
		old := schemaText(seed, noise, 0, false)
		for _, now := range []string{old, schemaText(seed, noise, 0, true)} {
			if changes := changesOf(compareSchemas(schemaIn("s.yaml", old), schemaIn("s.yaml", now))); len(changes) > 0 {
				t.Fatalf("%s\n%s\n%s", old, now, changes[0].Message)
			}
		}
	})
}

func TestPayloadsOfASafeChangeValidateAgainstTheOldSchema(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, noise := rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "noise")
		before, after := schemaText(seed, noise, 0, false), schemaText(seed, noise, 0.15, false)
		old, now := schemaIn("s.yaml", before), schemaIn("s.yaml", after)
		if compareSchemas(old, now).Counts.Breaking > 0 {
			return
		}
		validator, _ := old.Validator()
		rng := rand.New(rand.NewPCG(seed, noise))
		for range 10 {
			if payload, ok := generate.Random(now, rng)(); ok && len(validator.Validate([]byte(payload))) > 0 {
				t.Fatalf("%s\n%s\n%s", before, after, payload)
			}
		}
	})
}
