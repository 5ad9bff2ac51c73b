package change

import (
	"strings"

	"eventbook/catalog"
)

// longestQuote is the most characters of a value that a message quotes.
const longestQuote = 160

// brief shortens a value for a message.
func brief(text string) string {
	if runes := []rune(text); len(runes) > longestQuote {
		return string(runes[:longestQuote]) + "…"
	}
	return text
}

// sameWords reports whether two texts differ at most in how they are wrapped.
func sameWords(a, b string) bool {
	return a == b || strings.Join(strings.Fields(a), " ") == strings.Join(strings.Fields(b), " ")
}

// reworded notes a change to prose, which is reported and passes.
func (fs *findings) reworded(at place, what, before, after string) {
	if !sameWords(before, after) {
		fs.prose(at, Reworded, "the "+what+" of "+at.String(), "is reworded", before, after)
	}
}

// declared notes a change to a declared meaning.
func (fs *findings) declared(at place, subject, before, after string) {
	if !sameWords(before, after) {
		fs.prose(at, MeaningChanged, subject, "changes", before, after)
	}
}

func (fs *findings) prose(at place, kind Kind, subject, verb, before, after string) {
	class := Meaning
	if before == "" {
		class, verb = Safe, "is now stated"
	} else if after == "" {
		verb = "is no longer stated"
	}
	fs.add(at, class, kind, "%s %s.", subject, verb).texts(before, after)
}

// ending is what is announced about the end of an event or a field.
type ending struct {
	catalog.Deprecation
	marked bool
}

func (e ending) announced() bool { return e.marked || e.Stated() }

func (e ending) String() string {
	var text string
	if e.Sunset != nil {
		text += " Its last day is " + e.Sunset.Value.Long() + "."
	}
	if e.ReplacedBy != nil {
		text += " It is replaced by " + e.ReplacedBy.Value + "."
	}
	return text
}

func (e ending) details() string {
	return strings.Join(strings.Fields(string(e.Since.Get())+" "+e.ReplacedBy.Get()+" "+e.Note.Get()), " ")
}

// deprecation compares two announcements. A sunset that is new and has already
// passed gives no notice at all, and would excuse a removal in the next change.
func (fs *findings) deprecation(at place, old, now ending, today catalog.Date) {
	was, is := old.Sunset.Get(), now.Sunset.Get()
	at = at.stated(old.Sunset.Where(), now.Sunset.Where())
	var f *finding
	switch {
	case was == "" && is != "" && is < today:
		f = fs.add(at, Breaking, SunsetChanged, "%s is given a sunset that has already passed: %s.", at, is.Long())
	case now.announced() && !old.announced():
		f = fs.add(at, Safe, Deprecated, "%s is deprecated.%s", at, now)
	case old.announced() && !now.announced():
		f = fs.add(at, Safe, DeprecationChanged, "%s is no longer deprecated.", at)
	case was == is:
		if old.details() != now.details() {
			fs.add(at, Safe, DeprecationChanged, "the deprecation notice of %s changes.%s", at, now).texts(old.details(), now.details())
		}
		return
	case was == "":
		f = fs.add(at, Safe, Deprecated, "%s now has a sunset.%s", at, now)
	case is == "":
		f = fs.add(at, Safe, SunsetChanged, "%s no longer has a sunset.", at)
	case is < was:
		f = fs.add(at, Breaking, SunsetChanged, "the sunset of %s moves earlier, from %s to %s.", at, was.Long(), is.Long())
	default:
		f = fs.add(at, Safe, SunsetChanged, "the sunset of %s moves later, from %s to %s.", at, was.Long(), is.Long())
	}
	f.texts(string(was), string(is))
}
