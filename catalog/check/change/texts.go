package change

import (
	"strings"

	"eventbook/catalog/support/textutil"
)

// maxQuoteLength is the most characters of a value that a message quotes.
const maxQuoteLength = 160

// abbreviate shortens a value for a message.
func abbreviate(text string) string { return textutil.Truncate(text, maxQuoteLength) }

// sameWords reports whether two texts differ at most in how they are wrapped.
func sameWords(a, b string) bool {
	return a == b || strings.Join(strings.Fields(a), " ") == strings.Join(strings.Fields(b), " ")
}

// compareProse notes a change to prose, which is reported and passes.
func (fs *changeList) compareProse(at location, what, before, after string) {
	if !sameWords(before, after) {
		fs.addTextChange(at, Reworded, "the "+what+" of "+at.String(), "is reworded", before, after)
	}
}

// compareMeaning notes a change to a declared meaning.
func (fs *changeList) compareMeaning(at location, subject, before, after string) {
	if !sameWords(before, after) {
		fs.addTextChange(at, MeaningChanged, subject, "changes", before, after)
	}
}

func (fs *changeList) addTextChange(at location, kind Kind, subject, verb, before, after string) {
	class := Meaning
	if before == "" {
		class, verb = Safe, "is now stated"
	} else if after == "" {
		verb = "is no longer stated"
	}
	fs.add(at, class, kind, "%s %s.", subject, verb).setValues(before, after)
}
