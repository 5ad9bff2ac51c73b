package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-ical"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/webtest"
)

// subscription keeps entries as a calendar program does under RFC 5546: an entry replaces the
// one with its UID only if its SEQUENCE is higher, or is the same and its DTSTAMP is later.
// It reads them with emersion/go-ical, which is not the library that writes them.
type subscription map[string]calendarEntry

type calendarEntry struct {
	day      string
	sequence int
	stamp    time.Time
}

func (s subscription) refresh(t *testing.T, portal *webtest.Portal, path string) {
	t.Helper()
	for _, event := range calendarOf(t, portal.Page(path).Body).Events() {
		uid, _ := event.Props.Text(ical.PropUID)
		start, err := event.DateTimeStart(time.UTC)
		if err != nil {
			t.Fatal(err)
		}
		entry := calendarEntry{day: start.Format(time.DateOnly)}
		if entry.stamp, err = event.Props.DateTime(ical.PropDateTimeStamp, time.UTC); err != nil {
			t.Fatal(err)
		}
		if sequence := event.Props.Get(ical.PropSequence); sequence != nil {
			entry.sequence, _ = sequence.Int()
		}
		if old, known := s[uid]; !known || entry.sequence > old.sequence || entry.sequence == old.sequence && entry.stamp.After(old.stamp) {
			s[uid] = entry
		}
	}
}

func (s subscription) checkOnlyEntry(t *testing.T, after, day string) {
	t.Helper()
	if len(s) != 1 {
		t.Fatalf("after %s the calendar has %d entries, want 1: %v", after, len(s), s)
	}
	for _, entry := range s {
		if entry.day != day {
			t.Errorf("after %s the entry is on %s, want %s", after, entry.day, day)
		}
	}
}

func TestAMovedDateUpdatesItsCalendarEntry(t *testing.T) {
	l := firstLock()
	l.contract = "deprecation: {sunset: 2027-06-30}"
	repo := gittest.New(t, l.String())
	portal := serveRepository(t, repo.Dir)
	addresses := []string{"event=locks/boat-lifted", "event=BoatLifted", "service=locks", ""}
	calendars := []subscription{{}, {}, {}, {}}
	check := func(after, day string) {
		for i, query := range addresses {
			calendars[i].refresh(t, portal, "/deprecations.ics?"+query)
			calendars[i].checkOnlyEntry(t, after+" (?"+query+")", day)
		}
	}
	check("the start", "2027-06-30")

	for _, step := range []struct {
		what, day string
		edit      func()
	}{
		{"a later date", "2027-09-30", func() {}},
		{"an earlier date", "2027-05-31", func() {}},
		{"a patch version", "2027-06-01", func() { l.version = "1.0.1" }},
		{"a rename without formerly", "2027-06-02", func() { l.name = "VesselLifted" }},
		{"a renamed service", "2027-06-03", func() { l.service = "Waterway" }},
	} {
		step.edit()
		l.contract = "deprecation: {sunset: " + step.day + "}"
		portal.Await(commit(repo, "Edit", l))
		check(step.what, step.day)
	}

	l.contract = "deprecation: {sunset: 2027-12-24}"
	_, document, _ := strings.Cut(l.String(), "\n")
	portal.Save(l.file, document)
	check("an edit that is not committed", "2027-12-24")
	portal.Page("/deprecations?event=locks/boat-lifted").Has(".plan", "VesselLifted")
}

func TestASubscriberThatHasNotFollowedKeepsItsSunsets(t *testing.T) {
	for name, edit := range map[string]func(*lock){
		"a name":     func(l *lock) { l.name = "VesselLifted" },
		"an address": func(l *lock) { l.address = "canal.locks" },
		"both":       func(l *lock) { l.name, l.address = "VesselLifted", "canal.locks" },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := firstLock()
			l.contract = "deprecation: {sunset: 2027-06-30}"
			stranger := strings.Replace(listener("cranes", "", ""), "canal.lifts", "yard.lifts", 1)
			repo := gittest.New(t, l.String()+listener("tolls", "", "{name: tons, type: int}")+stranger)
			portal := serveRepository(t, repo.Dir)
			check := func(after string) {
				calendar := subscription{}
				calendar.refresh(t, portal, "/deprecations.ics?subscriber=cranes")
				if len(calendar) > 0 {
					t.Errorf("after %s the subscriber of a namesake has the entries %v", after, calendar)
				}
				calendar.refresh(t, portal, "/deprecations.ics?subscriber=tolls")
				calendar.checkOnlyEntry(t, after, "2027-06-30")
				portal.Page("/deprecations?team=tolls-team").Has(".plan", l.name)
			}
			edit(&l)
			_, document, _ := strings.Cut(l.String(), "\n")
			portal.Save(l.file, document)
			check("an edit")
			portal.Await(repo.Commit("Move on"))
			check("a commit")
			portal.Page("/changes?subscriber=tolls&impact=breaking").Has("main", "Move on")
		})
	}
}

func TestWithoutGitFormerlyKeepsASubscribersSunset(t *testing.T) {
	l := firstLock()
	l.name, l.address, l.contract = "VesselLifted", "canal.locks", "formerly: [BoatLifted], deprecation: {sunset: 2027-06-30}"
	calendar := subscription{}
	calendar.refresh(t, webtest.Serve(t, l.String()+listener("tolls", "", ""), web.Options{}), "/deprecations.ics?subscriber=tolls")
	calendar.checkOnlyEntry(t, "a rename", "2027-06-30")
}

func TestANewEventWithAnOldNameHasItsOwnCalendarEntry(t *testing.T) {
	l := firstLock()
	l.contract = "deprecation: {sunset: 2027-06-30}"
	repo := gittest.New(t, l.String())
	portal := serveRepository(t, repo.Dir)
	calendar := subscription{}
	calendar.refresh(t, portal, "/deprecations.ics")

	l.name = "VesselLifted"
	commit(repo, "Rename", l)
	other := firstLock()
	other.file, other.address, other.fields, other.contract = "locks/crane.yaml", "yard.lifts", []string{"crane:string"}, "deprecation: {sunset: 2028-01-31}"
	portal.Await(commit(repo, "Reuse the name", other))
	calendar.refresh(t, portal, "/deprecations.ics")
	if len(calendar) != 2 {
		t.Errorf("the calendar has %d entries for two events: %v", len(calendar), calendar)
	}
}

func TestWithoutGitACalendarEntryIsAsNewAsItsFiles(t *testing.T) {
	l := firstLock()
	l.contract = "deprecation: {since: 2026-01-01, sunset: 2027-06-30}"
	start := time.Now().Truncate(time.Second)
	calendar := subscription{}
	calendar.refresh(t, webtest.Serve(t, l.String(), web.Options{}), "/deprecations.ics")
	calendar.checkOnlyEntry(t, "the start", "2027-06-30")
	for _, entry := range calendar {
		if entry.stamp.Before(start) {
			t.Errorf("the entry is stamped %s, so it would not replace a copy from before the start", entry.stamp)
		}
	}
}
