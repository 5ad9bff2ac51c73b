package change

import (
	"strings"

	"eventbook/catalog"
)

// deprecationState is what is announced about the end of an event or a field.
type deprecationState struct {
	catalog.Deprecation
	marked bool
}

// deprecationOf returns the state that the keys of a field give. They may be nil.
func deprecationOf(keys *catalog.FieldContract) deprecationState {
	if keys == nil {
		return deprecationState{}
	}
	return deprecationState{keys.Deprecation, keys.Deprecated}
}

func (e deprecationState) announced() bool { return e.marked || e.Stated() }

func (e deprecationState) String() string {
	var text string
	if e.Sunset != nil {
		text += " Its last day is " + e.Sunset.Value.Long() + "."
	}
	if e.ReplacedBy != nil {
		text += " It is replaced by " + e.ReplacedBy.Value + "."
	}
	return text
}

func (e deprecationState) details() string {
	return strings.Join(strings.Fields(string(e.Since.Get())+" "+e.ReplacedBy.Get()+" "+e.Note.Get()), " ")
}

// compareDeprecation compares two announcements. A sunset that is new and has already
// passed gives no notice at all, and would excuse a removal in the next change.
func (fs *changeList) compareDeprecation(at location, old, now deprecationState, today catalog.Date) {
	was, is := old.Sunset.Get(), now.Sunset.Get()
	at = at.withPositions(old.Sunset.Position(), now.Sunset.Position())
	var f *pendingChange
	switch {
	case was == "" && is != "" && is < today:
		f = fs.add(at, Breaking, SunsetChanged, "%s is given a sunset that has already passed: %s.", at, is.Long())
	case now.announced() && !old.announced():
		f = fs.add(at, Safe, Deprecated, "%s is deprecated.%s", at, now)
	case old.announced() && !now.announced():
		f = fs.add(at, Safe, DeprecationChanged, "%s is no longer deprecated.", at)
	case was == is:
		if old.details() != now.details() {
			fs.add(at, Safe, DeprecationChanged, "the deprecation notice of %s changes.%s", at, now).setValues(old.details(), now.details())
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
	f.setValues(string(was), string(is))
}
