package change

import (
	"cmp"
	"fmt"

	"eventbook/catalog"
)

// describeAsDifference words a change as a difference between two things that both hold
// today. The first stands for the old side, and the second for the new.
func (f *pendingChange) describeAsDifference(first, second string) string {
	const only = "The %s has %s (%s), which the %s lacks."
	const onlyAlternative = "Only the %s has this alternative of %s: %s."
	switch f.Kind {
	case FieldRemoved:
		return fmt.Sprintf(only, first, f.location, f.Before, second)
	case FieldAdded:
		return fmt.Sprintf(only, second, f.location, f.After, first)
	case FieldRenamed:
		return fmt.Sprintf("The %s has %s, which the %s calls %s.", first, f.location, second, f.After)
	case AlternativeRemoved:
		return fmt.Sprintf(onlyAlternative, first, f.location, f.Before)
	case AlternativeAdded:
		return fmt.Sprintf(onlyAlternative, second, f.location, f.After)
	}
	if f.reason != nil {
		sides := catalog.Sides{Reader: first, Writer: second}
		if f.newIsReader {
			sides = catalog.Sides{Reader: second, Writer: first}
		}
		return fmt.Sprintf("The %s and the %s differ in %s. %s", first, second, f.location, f.reason.Sentence(sides))
	}
	if f.Kind == Repeated {
		return fmt.Sprintf("The %s and the %s differ in %s as they do in other fields of its type.", first, second, f.location)
	}
	if f.Before+f.After == "" {
		return f.Message
	}
	aspect := map[Kind]string{DefaultChanged: "the default of ", NumberChanged: "the number of "}[f.Kind]
	return fmt.Sprintf("For %s%s the %s says %s, but the %s says %s.",
		aspect, f.location, first, abbreviate(cmp.Or(f.Before, "nothing")), second, abbreviate(cmp.Or(f.After, "nothing")))
}
