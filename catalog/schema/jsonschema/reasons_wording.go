package jsonschema

import (
	"fmt"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/schema/jsonschema/internal/logic"
)

// describeSent describes a value, with regard to the rule that it breaks.
func describeSent(broken *logic.Formula, v *logic.Value) string {
	switch text := v.String(); {
	case broken.Op == logic.AtLeast:
		return "fewer " + sizeUnit(broken.Kinds)
	case broken.Op == logic.AtMost:
		return "more " + sizeUnit(broken.Kinds)
	case broken.Op != logic.Is && broken.Op != logic.HasFormat && !broken.Never() && len(text) <= maxNameLength:
		return text
	case broken.Op == logic.HasFormat:
		return "a value in another form"
	case v.Kind == logic.Fractions && broken.Kinds&logic.Integers != 0:
		return "a fraction"
	}
	return withArticles(kinds(v.Kind))
}

func withArticles(set kinds) string {
	names := set.names()
	for i, name := range names {
		if strings.ContainsAny(name[:1], "aio") {
			names[i] = "an " + name
		} else if name != "null" {
			names[i] = "a " + name
		}
	}
	return strings.Join(names, " or ")
}

func sizeUnit(of logic.Kinds) string {
	switch of {
	case logic.Strings:
		return "characters"
	case logic.Arrays:
		return "items"
	}
	return "fields"
}

// describeRule says what the reader asks for, as the end of a sentence.
func describeRule(f *logic.Formula) string {
	switch f.Op {
	case logic.Is:
		return "accepts only " + withArticles(kinds(f.Kinds))
	case logic.OneOfValues:
		return "accepts only " + joinValues(f.Values, (*logic.Value).String)
	case logic.Above, logic.Below:
		return "wants a number " + describeBound(f) + " " + logic.Decimal(f.Number)
	case logic.Multiple:
		return "wants a multiple of " + logic.Decimal(f.Number)
	case logic.AtLeast:
		return fmt.Sprintf("wants at least %d", f.Count)
	case logic.AtMost:
		return fmt.Sprintf("accepts at most %d", f.Count)
	case logic.Matches:
		return "wants the pattern " + f.Text
	case logic.HasFormat:
		return "wants the format " + f.Text
	case logic.Has:
		return "requires " + f.Text
	case logic.Unique:
		return "wants items that all differ"
	case logic.Some:
		return fmt.Sprintf("wants %d of the items to be of a certain kind", f.Count)
	}
	if f.Never() {
		return "allows nothing here"
	}
	return "has alternatives or conditions here"
}

func describeBound(f *logic.Formula) string {
	switch {
	case f.Op == logic.Above && f.Strict:
		return "above"
	case f.Op == logic.Above:
		return "of at least"
	case f.Strict:
		return "below"
	}
	return "of at most"
}

func undecidedReason(path string, f *logic.Formula) catalog.Reason {
	if f.Op == logic.Opaque {
		return catalog.Reasonf(path, "This part of the {reader} cannot be read in full.")
	}
	subject := ""
	if f.Op == logic.AtLeast || f.Op == logic.AtMost {
		subject = " " + sizeUnit(f.Kinds)
	}
	return catalog.Reasonf(path, "The {reader} %s%s, and whether the {writer} always keeps to that cannot be decided.", describeRule(f), subject)
}
