package change

import (
	"strings"

	"eventbook/catalog/support/textutil"
)

// maxValueLength is the most characters of a value that an unclassified change keeps.
const maxValueLength = 4000

// addUnclassified lists a difference that no rule explains, with both of its values.
func (fs *changeList) addUnclassified(at location, class Class, subject, was, is string) *pendingChange {
	var f *pendingChange
	switch {
	case was == "" && strings.HasSuffix(subject, is):
		f = fs.add(at, class, Unclassified, "%s is added.", subject)
	case is == "" && strings.HasSuffix(subject, was):
		f = fs.add(at, class, Unclassified, "%s is removed.", subject)
	case was == "":
		f = fs.add(at, class, Unclassified, "%s is added: %s.", subject, quoted(is))
	case is == "":
		f = fs.add(at, class, Unclassified, "%s is removed. It was %s.", subject, quoted(was))
	case isLong(was, is):
		f = fs.add(at, class, Unclassified, "%s changes.", subject)
	default:
		f = fs.add(at, class, Unclassified, "%s changes from %s to %s.", subject, quoted(was), quoted(is))
	}
	if class == Breaking {
		f.Message += " Clients act on it, and no rule says that the change is safe."
	}
	f.setValues(textutil.Truncate(was, maxValueLength), textutil.Truncate(is, maxValueLength))
	return f
}

// isLong reports whether two texts are better shown as a difference of words than side by side.
func isLong(was, is string) bool {
	const maxSideBySide = 120
	return was != "" && is != "" && len(was)+len(is) > maxSideBySide
}

// quoted returns a value as it stands within a sentence.
func quoted(value string) string {
	return strings.TrimSuffix(abbreviate(strings.Join(strings.Fields(value), " ")), ".")
}
