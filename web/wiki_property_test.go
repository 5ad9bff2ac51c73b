package web_test

import (
	"encoding/xml"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/source/git/gittest"
	"eventbook/web/webtest"
)

var (
	storyCount = flag.Int("stories", 4, "how many random histories TestEveryViewStaysTrueThroughRandomHistories tells")
	firstStory = flag.Uint64("first-story", 1, "the seed of the first of them")
)

const firstCommit = "Open the harbour"

// A story has this many runs of the portal, each of this many changes.
const (
	runsInStory = 3
	stepsInRun  = 4
)

// TestEveryViewStaysTrueThroughRandomHistories makes random edits, slips, renames, moves and
// restarts in a real repository. After each change is saved, and again after it is committed,
// every view must agree with what the authors meant, every link that was ever handed out
// must lead to its own event, and no answer may hold a secret or anything excluded.
func TestEveryViewStaysTrueThroughRandomHistories(t *testing.T) {
	for n := range uint64(*storyCount) {
		seed := *firstStory + n
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := &story{repo: gittest.New(t, "-- README.md --\nHarbour\n"), random: rand.New(rand.NewPCG(seed, 0))}
			s.start()
			w := &wiki{story: s, links: map[string]*storyEvent{}, subscriptions: map[string]*storyEvent{}, uids: map[*storyEvent]string{}}
			s.repo.Write(w.clockDocument())
			s.repo.Commit(firstCommit)
			for run := range runsInStory {
				// A portal stops with its test, so each of these is a restart.
				if !t.Run(fmt.Sprint("run ", run+1), w.follow) {
					t.Logf("the steps were:\n%s", strings.Join(w.steps, "\n"))
					return
				}
			}
		})
	}
}

// wiki keeps the links that a portal has handed out, and checks its answers against a story.
type wiki struct {
	*story
	t      *testing.T
	portal *webtest.Portal
	// links holds paths of pages, and subscriptions those of calendars.
	links, subscriptions map[string]*storyEvent
	uids                 map[*storyEvent]string
	steps                []string
	clock                int
}

func (w *wiki) follow(t *testing.T) {
	if w.configBroken {
		// With no good configuration to keep, a portal shows nothing that it might exclude.
		w.t, w.portal = t, serveRepository(t, w.repo.Dir)
		w.checkWholeCatalog()
		w.steps = append(w.steps, "restart", w.step())
		w.repo.Commit(w.steps[len(w.steps)-1])
	}
	w.t, w.portal = t, serveRepository(t, w.repo.Dir)
	w.steps = append(w.steps, "restart")
	w.check(true)
	for i := 0; i < stepsInRun && !t.Failed(); i++ {
		what := w.step()
		w.steps = append(w.steps, what)
		w.awaitFiles()
		if w.check(false); t.Failed() {
			return
		}
		w.steps = append(w.steps, "commit")
		w.awaitCommit(w.repo.Commit(what))
		w.check(true)
	}
}

// clockDocument is a service without events, whose version tells which files the portal has read.
func (w *wiki) clockDocument() string {
	return fmt.Sprintf("-- clock.yaml --\nasyncapi: 3.0.0\ninfo: {title: Clock, version: '%d'}\n", w.clock)
}

// awaitFiles waits for two loads, since the first may have begun before every file was written.
func (w *wiki) awaitFiles() {
	for range 2 {
		w.clock++
		w.repo.Write(w.clockDocument())
		w.await(func() bool {
			clock := w.portal.Site.Current().Snapshot.Service("clock")
			return clock != nil && clock.Contract.Version.Get() == fmt.Sprint(w.clock)
		})
	}
}

func (w *wiki) awaitCommit(commit string) {
	w.await(func() bool { return w.portal.Site.Current().Origin("clock.yaml", 1).Commit == commit })
	if _, err := w.portal.Site.Current().Archive(w.t.Context()); err != nil {
		w.t.Fatal(err)
	}
}

func (w *wiki) await(done func() bool) {
	giveUp := time.After(2 * time.Minute)
	for {
		changed := w.portal.Site.Changed()
		if done() {
			return
		}
		select {
		case <-changed:
		case <-giveUp:
			w.t.Fatal("the portal does not follow the files")
		}
	}
}

// get follows redirects, and checks every answer on the way for leaks. It returns the last, with its path.
func (w *wiki) get(link string) (*webtest.Response, string) {
	w.t.Helper()
	for range 5 {
		res := w.portal.Get(link)
		// A calendar folds its long lines.
		body := strings.ToLower(strings.ReplaceAll(res.Body, "\r\n ", "") + res.Header.Get("Location"))
		for _, hidden := range []string{plantedSecret, excludedWord} {
			if strings.Contains(body, strings.ToLower(hidden)) {
				w.t.Errorf("%s shows %s", link, hidden)
			}
		}
		if res.Status != http.StatusFound {
			return res, link
		}
		link = res.Header.Get("Location")
	}
	w.t.Fatalf("%s redirects in a circle", link)
	return nil, ""
}

func (w *wiki) page(link string) *webtest.Response {
	w.t.Helper()
	res, _ := w.get(link)
	if res.Status != http.StatusOK {
		w.t.Fatalf("%s answers %d: %s", link, res.Status, res.Text("main"))
	}
	return res
}

func (w *wiki) check(committed bool) {
	if committed {
		w.handOutLinks()
	}
	var pinned []string
	for link, e := range w.links {
		if _, end := w.get(link); !strings.HasPrefix(end+"@", "/events/"+e.id()+"@") {
			w.t.Fatalf("%s leads to %s, and not to %s", link, end, e.id())
		}
		w.page(link).Has("#field-" + e.ownField())
		if strings.Contains(link, "+") {
			pinned = append(pinned, link)
		}
	}
	// Every view of every link would be slow, so of the pinned ones two are chosen each time.
	slices.Sort(pinned)
	for range 2 {
		link := pinned[w.random.IntN(len(pinned))]
		w.checkViews(link, w.links[link])
	}
	for _, e := range w.events {
		if !e.deleted {
			w.checkViews("/events/"+e.id(), e)
		}
	}
	w.checkCalendars(committed)
	if committed {
		w.checkFeed()
	}
	w.checkWholeCatalog()
}

// handOutLinks takes the links that the Copy link menu and the page offer for each event.
func (w *wiki) handOutLinks() {
	for _, e := range w.events {
		if e.deleted {
			continue
		}
		latest := "/events/" + e.id()
		offered := w.page(latest).Attrs(".link-target a", "href")
		for _, link := range append(offered, latest+"@"+e.version(), "/e/"+e.name) {
			w.links[link] = e
		}
		w.subscriptions["/deprecations.ics?event="+url.QueryEscape(e.id())] = e
	}
}

// checkViews checks that the page, the card, the badge, the Markdown and the JSON at a link agree with the story.
func (w *wiki) checkViews(link string, e *storyEvent) {
	answer := decoded[eventAnswer](w.t, w.page("/api/v1"+link))
	if answer.ID != e.id() || answer.Status != e.status() || !e.deleted && answer.Deprecation.Sunset != string(e.sunset) {
		w.t.Errorf("the JSON of %s says %+v, want %s with the sunset %q", link, answer, e.status(), e.sunset)
	}
	if _, pin, pinned := strings.Cut(path.Base(link), "+"); pinned && answer.Pin != pin {
		w.t.Errorf("the JSON of %s has the pin %s", link, answer.Pin)
	}
	texts := map[string]string{
		"page":     w.page(link).Text(".title-row, .page-head .notice"),
		"card":     w.page(link + "/embed").Text(".title-row, .notice"),
		"badge":    w.page(link + "/badge.svg").Text("text"),
		"Markdown": w.markdownHead(link),
		"JSON":     fmt.Sprint(answer.Status, " ", answer.Version, " ", answer.State, " ", answer.Notices),
	}
	// A mistyped reference breaks only the first event of its document, though others may be marked too.
	whole := e.service.slip == noSlip
	broken := !e.deleted && (e.service.slip == syntaxSlip || !whole && e == w.eventsOf(e.service)[0])
	for view, text := range texts {
		text = strings.ToLower(text)
		says := func(word string) bool { return strings.Contains(text, word) }
		switch {
		case !says(e.status()) || !says(answer.Version):
			w.t.Errorf("the %s of %s lacks %q or %q: %s", view, link, e.status(), answer.Version, text)
		case says("removed") != e.deleted:
			w.t.Errorf("the %s of %s is wrong about its removal: %s", view, link, text)
		case broken && !says("unreadable"), whole && says("unreadable"):
			w.t.Errorf("the %s of %s is wrong about whether its file can be read: %s", view, link, text)
		case view != "badge" && view != "JSON" && e.sunset != "" && !e.deleted && !says(strings.ToLower(e.sunset.Long())):
			w.t.Errorf("the %s of %s lacks the last day %s: %s", view, link, e.sunset, text)
		}
	}
}

func (w *wiki) markdownHead(link string) string {
	head, _, _ := strings.Cut(w.page(link+".md").Body, "- Service:")
	return head
}

func (w *wiki) checkCalendars(committed bool) {
	dated := slices.DeleteFunc(slices.Clone(w.events), func(e *storyEvent) bool { return e.deleted || e.sunset == "" })
	if days := property(calendarOf(w.t, w.page("/deprecations.ics").Body), "DTSTART"); len(days) != len(dated) {
		w.t.Errorf("the calendar has the days %q for %d sunsets", days, len(dated))
	}
	// The agent receives the first event, and follows no rename.
	if first := w.events[0]; slices.Contains(dated, first) {
		days := property(calendarOf(w.t, w.page("/deprecations.ics?subscriber=agent").Body), "DTSTART")
		if !slices.Contains(days, strings.ReplaceAll(string(first.sunset), "-", "")) {
			w.t.Errorf("the subscriber's calendar has the days %q, and not that of %s", days, first.id())
		}
	}
	for link, e := range w.subscriptions {
		calendar := calendarOf(w.t, w.page(link).Body)
		var want []string
		if slices.Contains(dated, e) {
			want = []string{strings.ReplaceAll(string(e.sunset), "-", "")}
		}
		if days := property(calendar, "DTSTART"); !slices.Equal(days, want) {
			w.t.Fatalf("%s has the days %q, want %q", link, days, want)
		}
		for _, uid := range property(calendar, "UID") {
			if known := w.uids[e]; known != "" && known != uid {
				w.t.Errorf("the UID of %s has changed", e.id())
			} else if committed {
				w.uids[e] = uid
			}
		}
	}
}

// checkFeed checks that the feed tells of each deletion and each new sunset, and of no slip.
func (w *wiki) checkFeed() {
	var atom struct {
		Entries []struct {
			Title   string `xml:"title"`
			Content string `xml:"content"`
		} `xml:"entry"`
	}
	body := w.page("/changes.atom").Body
	if err := xml.Unmarshal([]byte(body), &atom); err != nil {
		w.t.Fatal(err)
	}
	if !strings.Contains(body, firstCommit) {
		w.t.Fatal("the feed does not quote the subjects of commits, by which a slip is recognised below")
	}
	for _, e := range w.events {
		removed, dated := false, false
		for _, entry := range atom.Entries {
			if strings.Contains(entry.Content, slipPrefix) {
				w.t.Fatalf("the feed tells of a slip: %s", entry.Title)
			}
			removed = removed || strings.Contains(entry.Title, e.name) && strings.Contains(strings.ToLower(entry.Title), "removed")
			dated = dated || mentionsDay(entry.Content, e.sunset)
		}
		if removed != e.deleted {
			w.t.Errorf("the feed says that %s was removed: %t, want %t", e.id(), removed, e.deleted)
		}
		// The first event has had its sunset from the start.
		if e.sunset != "" && e.sunset != "2027-06-30" && !dated {
			w.t.Errorf("the feed does not tell of the sunset %s of %s", e.sunset, e.id())
		}
	}
}

func mentionsDay(text string, day catalog.Date) bool {
	return day != "" && (strings.Contains(text, string(day)) || strings.Contains(text, day.Long()))
}

// checkWholeCatalog asks for the answers that draw on every file. get checks them for leaks.
func (w *wiki) checkWholeCatalog() {
	links := []string{
		"/", "/events", "/findings", "/deprecations", "/changes", "/changes.atom", "/llms.txt", "/api/v1/catalog",
		"/api/v1/search?q=zanzib", "/api/v1/search?q=broker", "/services/fraud", "/files/fraud/asyncapi.yaml",
	}
	for _, service := range w.services {
		links = append(links, "/files/"+service.file, "/services/"+catalog.Slug(service.title))
	}
	for _, link := range links {
		if res, _ := w.get(link); res.Status >= http.StatusInternalServerError && !w.configBroken {
			w.t.Errorf("%s answers %d", link, res.Status)
		}
	}
}
