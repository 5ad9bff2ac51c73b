package generate

import (
	"cmp"
	"encoding/base64"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"eventbook/catalog"
)

func (d *generator) scalar(t *catalog.Type, kind catalog.Kind, at target) {
	switch kind {
	case catalog.KindBoolean:
		d.out = strconv.AppendBool(d.out, d.choice(at, 2) == 0)
	case catalog.KindInteger, catalog.KindNumber:
		d.out = append(d.out, d.number(t, kind == catalog.KindInteger, at)...)
	case catalog.KindString:
		d.writeString(d.stringValue(t, at))
	case catalog.KindBytes:
		d.writeString(bytesFor(t, at))
	default:
		d.out = append(d.out, "null"...)
	}
}

func (d *generator) stringValue(t *catalog.Type, at target) string {
	text, formatted := textInFormat(t, at)
	switch {
	case formatted && at.retry%maxAttempts < 2:
		spellings, patterns := spellingsOf(text), patternsOf(t)
		if i := slices.IndexFunc(spellings, matcherOf(compilePatterns(patterns))); i >= 0 && patterns != nil {
			return spellings[i]
		}
	case d.random:
		lengths := []int{0, 1, at.rng.IntN(12), 300}
		text = letters(clamp(t, "minLength", "maxLength", lengths[at.rng.IntN(len(lengths))]), at)
	default:
		text = textFor(at)
		// A text that is cut short reads as a slip, where a code does not.
		if most := clamp(t, "", "maxLength", len(text)); most < len(text) && strings.HasPrefix(text, "Example ") {
			text = codeFor(at, most)
		}
	}
	return fitConstraints(text, t, at)
}

// codeFor returns a field's name in capitals, in at most so many characters.
func codeFor(at target, most int) string {
	_, name := nameWords(at)
	code := []rune(strings.ToUpper(cmp.Or(name, "text")))
	return string(code[:min(most, len(code))])
}

func letters(length int, at target) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = 'a' + byte(at.rng.IntN(26))
	}
	return string(text)
}

// fitConstraints returns a text that keeps to the type's lengths and pattern, and is
// the given one if that does.
func fitConstraints(text string, t *catalog.Type, at target) string {
	runes := []rune(text)
	length := clamp(t, "minLength", "maxLength", len(runes))
	text = string(runes[:min(length, len(runes))]) + strings.Repeat("x", max(0, length-len(runes)))
	patterns := patternsOf(t)
	if patterns == nil {
		return text
	}
	return matchPatterns(patterns, text, at, func(candidate string) int {
		length := utf8.RuneCountInString(candidate)
		return clamp(t, "minLength", "maxLength", length) - length
	})
}

// bytesFor returns bytes as the format writes them: in base64, or one character each.
func bytesFor(t *catalog.Type, at target) string {
	if t.Format == "decimal" && at.retry == 0 {
		return "12.5"
	}
	const sample = "sample"
	content := sample
	if size := clamp(t, "minLength", "maxLength", len(sample)); size != len(sample) {
		content = letters(size, at)
	}
	if t.Format != "base64" {
		return content
	}
	return base64.StdEncoding.EncodeToString([]byte(content))
}

// bound is a limit on a number. Its value is nil when there is none.
type bound struct {
	value     *big.Rat
	exclusive bool
}

// boundOf returns the tighter of two limits, where sign is 1 for lower ones.
func boundOf(t *catalog.Type, inclusive, exclusive string, sign int) bound {
	b := bound{value: rational(constraint(t, inclusive))}
	if strict := rational(constraint(t, exclusive)); strict != nil && (b.value == nil || strict.Cmp(b.value)*sign >= 0) {
		return bound{strict, true}
	}
	return b
}

func (b bound) allows(n *big.Rat, sign int) bool {
	return b.value == nil || n.Cmp(b.value)*sign > 0 || n.Cmp(b.value) == 0 && !b.exclusive
}

func rational(text string) *big.Rat {
	n, _ := new(big.Rat).SetString(text)
	return n
}

func (d *generator) number(t *catalog.Type, whole bool, at target) string {
	low, high := boundOf(t, "minimum", "exclusiveMinimum", 1), boundOf(t, "maximum", "exclusiveMaximum", -1)
	step := rational(constraint(t, "multipleOf"))
	if whole && step == nil {
		step = big.NewRat(1, 1)
	} else if whole {
		step.SetInt(step.Num())
	}
	wish := rational(numberFor(t, whole, at))
	wish.Add(wish, big.NewRat(int64(at.index+at.retry), 1))
	wishes := []*big.Rat{wish, nil, low.value, high.value}
	if low.value != nil && high.value != nil {
		sum := new(big.Rat).Add(low.value, high.value)
		wishes[1] = sum.Quo(sum, big.NewRat(2, 1))
	}
	if d.random {
		wishes = append(wishes, new(big.Rat), big.NewRat(-1, 1), big.NewRat(at.rng.Int64N(2e6)-1e6, 8), big.NewRat(1<<31-1, 1))
		at.rng.Shuffle(len(wishes), func(i, j int) { wishes[i], wishes[j] = wishes[j], wishes[i] })
	}
	for _, wish := range wishes {
		for _, n := range nearestMultiples(wish, step) {
			if low.allows(n, 1) && high.allows(n, -1) {
				digits, _ := n.FloatPrec()
				return n.FloatString(digits)
			}
		}
	}
	return "0"
}

// nearestMultiples returns the multiples of step around a wish. Without a step, it returns
// the wish and its neighbours.
func nearestMultiples(wish, step *big.Rat) []*big.Rat {
	if wish == nil {
		return nil
	}
	if step == nil || step.Sign() <= 0 {
		step = big.NewRat(1, 2)
	} else {
		times := new(big.Rat).Quo(wish, step)
		wish = times.Mul(times.SetInt(new(big.Int).Div(times.Num(), times.Denom())), step)
	}
	return []*big.Rat{wish, new(big.Rat).Add(wish, step), new(big.Rat).Sub(wish, step)}
}

// Text returns a string that is meant to fit a type's format, lengths and
// patterns. Each attempt, counted from 0, tries another.
func Text(t *catalog.Type, attempt int) string {
	d := generator{seed: uint64(attempt)}
	at := d.newTarget(target{index: attempt / 2})
	at.retry = attempt % 2
	return d.stringValue(t, at)
}
