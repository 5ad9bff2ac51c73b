package eventview

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/history"
	"eventbook/web/wording"
)

// State says how the contract on show relates to the files of today. The JSON has these words.
type State string

// The states.
const (
	// Current is the latest version in the files.
	Current State = "current"
	// OldVersion is in the files, with a later version beside it.
	OldVersion State = "old-version"
	// Superseded is from git: the event has been edited, or this version raised or withdrawn.
	Superseded State = "superseded"
	// Removed is from git, and the whole event has been deleted.
	Removed State = "removed"
)

func stateOf(event *catalog.Event) State {
	switch {
	case event.Historical != nil && event.Historical.Removed:
		return Removed
	case event.Historical != nil:
		return Superseded
	case event != event.Latest():
		return OldVersion
	}
	return Current
}

// addStateNotices says what has become of the contract on show, and when it ends.
func (s *Summary) addStateNotices(today catalog.Date) {
	if s.Past.LostPin {
		s.Notices.add(NoticeLostPin, catalog.Warning, Text{
			strong("The state that this link pins is no longer known,"),
			plain(" so this is the nearest one. " + history.WhyPinsAreLost),
		})
	}
	switch {
	case s.State == Removed:
		s.Notices.add(NoticeRemoved, catalog.Error, s.removalText())
		return
	case s.State == Superseded:
		s.Notices.add(NoticeSuperseded, catalog.Info, s.supersededText().then(s.changesSinceText()...))
		s.Notices.add(NoticeDeprecatedFields, catalog.Warning, s.fieldsDeprecatedSince())
	case s.State == OldVersion && !s.isEnding():
		s.Notices.add(NoticeOldVersion, catalog.Info, s.oldVersionText().then(s.changesSinceText()...))
	}
	if s.isEnding() {
		s.Notices = append(s.Notices, s.deprecationNotice(today))
	}
}

func (s *Summary) removalText() Text {
	last := s.Past.Last().Entry
	text := Text{strong("Removed,"), plain(" in a change that is not committed.")}
	if last.Committed() {
		text = Text{strong("Removed on " + wording.CommitDate(last.Commit).Long()), plain(" by " + last.Commit.Author + ".")}
	}
	if s.Past.State.Entry != last {
		return text.then(plain("This is an earlier state; see "), link("its last contract", s.Path()), plain("."))
	}
	return text.then(plain("This was its last contract.")).then(s.replacementText()...).then(prose(s.Deprecation.Note)...)
}

func (s *Summary) supersededText() Text {
	current := s.Historical.Current
	if current == nil || current.Version() != s.Version() {
		return s.oldVersionText()
	}
	name := wording.Join(" ", current.Title(), current.Version())
	text := Text{strong("This is an earlier state"), plain(" of "), link(name, PathOf(current)), plain(", which has been edited since.")}
	if current != s.Latest() {
		text = text.then(plain("The latest version is "), s.latestLink(), plain("."))
	}
	return text
}

func (s *Summary) oldVersionText() Text {
	return Text{plain("This is an old version; the latest is "), s.latestLink(), plain(".")}
}

func (s *Summary) latestLink() Span {
	return link(wording.VersionLabel(s.Latest().Version()), s.Path())
}

// changesSinceText counts the changes from the contract on show to today's: that
// of the same version if it is still there, and else the latest.
func (s *Summary) changesSinceText() Text {
	today := s.Latest()
	if s.State == Superseded && s.Historical.Current != nil && s.Historical.Current.Version() == s.Version() {
		today = s.Historical.Current
	}
	byClass := map[change.Class]int{}
	for _, c := range change.OfPair(change.Pair{Before: s.Event, After: today}) {
		// The sentence before this one has named both versions.
		if c.Kind != change.VersionChanged || c.Class != change.Safe {
			byClass[c.Class]++
		}
	}
	var counts []string
	if n := byClass[change.Meaning]; n > 0 {
		counts = append(counts, wording.Count(n, "change")+" of meaning")
	}
	for _, class := range []change.Class{change.Breaking, change.Safe} {
		if n := byClass[class]; n > 0 {
			counts = append(counts, wording.Count(n, string(class)+" change"))
		}
	}
	if len(counts) == 0 {
		return nil
	}
	return Text{plain("Since then: "), link(strings.Join(counts, ", "), CompareStatesPath(s.VersionPath(), PathOf(today))), plain(".")}
}
