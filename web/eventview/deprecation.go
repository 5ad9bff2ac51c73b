package eventview

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/retire"
	"eventbook/web/wording"
)

// DaysLeft says how far off a sunset is: "179 days left", "last day", "3 days ago".
func DaysLeft(sunset, today catalog.Date) string {
	switch days := sunset.DaysAfter(today); {
	case days > 0:
		return wording.Count(days, "day") + " left"
	case days < 0:
		return wording.Count(-days, "day") + " ago"
	}
	return "last day"
}

// DeprecationDates says in a sentence or two when an event or a field ends.
func DeprecationDates(d catalog.Deprecation, status catalog.Status, today catalog.Date) Text {
	text := Text{strong(deprecationOpening(status, d.Since.Get(), today))}
	sunset := d.Sunset.Get()
	switch {
	case sunset == "" && status == catalog.Retired:
		return text
	case sunset == "":
		return text.then(plain("Retirement date not stated."))
	case sunset < today:
		text = text.then(plain("Its last day was "), day(sunset), plain(" "), strong("("+DaysLeft(sunset, today)+")"), plain("."))
	case status == catalog.Retired:
		text = text.then(plain("Its last day was to be "), day(sunset), plain("."))
	default:
		text = text.then(plain("Retires after "), day(sunset), plain(" "), strong("("+DaysLeft(sunset, today)+")"), plain("."))
	}
	return text.then(from(d.Sunset.From)...)
}

func deprecationOpening(status catalog.Status, since, today catalog.Date) string {
	switch {
	case status == catalog.Retired:
		return "Retired."
	case since > today:
		return "To be deprecated on " + since.Long() + "."
	case since != "":
		return "Deprecated since " + since.Long() + "."
	}
	return "Deprecated."
}

// isEnding reports whether the event is deprecated or retired, or will be.
func (s *Summary) isEnding() bool {
	return s.Status == catalog.Deprecated || s.Status == catalog.Retired || s.Deprecation.Stated()
}

// deprecationNotice gives the dates, the replacement and the author's note.
func (s *Summary) deprecationNotice(today catalog.Date) Notice {
	text := DeprecationDates(s.Deprecation, s.Status, today)
	switch {
	case s.State != OldVersion:
		text = text.then(s.replacementText()...)
	case s.Replacement.Event == s.Latest():
		text = text.then(plain("This is an old version, replaced by the latest, "), s.latestLink(), plain("."))
	default:
		text = text.then(s.replacementText()...).then(s.oldVersionText()...)
	}
	return Notice{NoticeDeprecation, DeprecationSeverity(s.Status), text.then(prose(s.Deprecation.Note)...)}
}

// DeprecationSeverity says how pressing it is that an event with a status is ending.
func DeprecationSeverity(status catalog.Status) catalog.Severity {
	if status == catalog.Retired {
		return catalog.Error
	}
	return catalog.Warning
}

func (s *Summary) replacementText() Text {
	switch successor := s.Replacement; {
	case successor.Event != nil:
		name := wording.Join(" ", successor.Event.Title(), successor.Event.Version())
		return Text{plain("Replaced by "), link(name, PathOf(successor.Event)), plain(".")}
	case successor.Name != "":
		return Text{plain("Replaced by "), code(successor.Name), plain(".")}
	}
	return Text{plain("No replacement is stated.")}
}

// maxNamedFields is the most fields that one notice names.
const maxNamedFields = 5

// fieldsDeprecatedSince names the fields of a state from git whose deprecation has
// begun or changed since, which its own table cannot show. It is empty if there are none.
func (s *Summary) fieldsDeprecatedSince() Text {
	if s.Historical.Current == nil {
		return nil
	}
	notices := catalog.FieldNotices(s.Historical.Current)
	if len(notices) == 0 {
		return nil
	}
	own := s.FieldIndex()
	notices = slices.DeleteFunc(notices, func(n catalog.Notice) bool {
		row := own.Locate(n.Field.Row.Path).Row
		if row == nil {
			return true
		}
		then := cmp.Or(row.Contract, &catalog.FieldContract{})
		return (then.Deprecated || then.Deprecation.Stated()) && then.Deprecation.Sunset.Get() == n.Sunset.Get()
	})
	if len(notices) == 0 {
		return nil
	}
	names := make(Text, len(notices))
	for i, n := range notices {
		name := n.Field.Row.Path
		if n.Sunset != nil {
			name += " (last day " + n.Sunset.Value.Long() + ")"
		}
		names[i] = link(name, FieldPath(n.Event, n.Field))
	}
	return slices.Concat(Text{strong("Fields deprecated since then:"), plain(" ")}, listed(names, maxNamedFields), Text{plain(".")})
}

// ChannelLifecycle says that the event is a draft on one of its channels, or is to leave it. It is empty for any other channel.
func (v *View) ChannelLifecycle(channel catalog.EventChannel, today catalog.Date) Text {
	own := v.OwnLifecycleOn(channel)
	if own == nil {
		return nil
	}
	status := own.StatusOn(today)
	if status == catalog.Draft {
		return Text{strong("A draft"), plain(" on this channel.")}
	}
	text := DeprecationDates(own.Deprecation, status, today)
	if successor := retire.SuccessorOfChannel(catalog.Notice{Event: v.Event, Deprecation: own.Deprecation}); successor.Name != "" {
		text = text.then(plain("Use "), code(successor.Name), plain("."))
	}
	return text.then(prose(own.Deprecation.Note)...)
}
