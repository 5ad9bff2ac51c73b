package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/emersion/go-ical"
	"github.com/google/go-cmp/cmp"

	"eventbook/web"
	"eventbook/web/webtest"
)

func canalFiles(t *testing.T) string {
	t.Helper()
	archive, err := os.ReadFile("testdata/canal.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return string(archive)
}

func TestTimelineSaysWhoHasYetToMove(t *testing.T) {
	portal := webtest.Serve(t, canalFiles(t), web.Options{})
	page := portal.Page("/deprecations")
	page.Has("#overdue .plan", "20 December 2026 26 days ago", `Bell, "rung"; <b>`, `Yet to move Toll house Tolls, "fees" & <dues>; 料金`)
	page.Has("#coming li.today:first-child", "15 January 2027")
	page.Has("#coming .plan:nth-child(2)", "17 days left", "feet in GateMoved", "Use instead metres Yet to move Pilot office Pilots May use it Log book")
	page.Has("#coming .plan:nth-child(3)", "since 1 November 2026", "both directions", "Use instead GateMoved Yet to move Toll house", "Moving Pilot office")
	page.Has("#undated", "LampLit", "no known subscriber")
	page.Has("details#retired:not([open])", "HorseChanged")
	portal.Page("/deprecations?event=lock/horse-changed").Has("details#retired[open]")
	portal.Page("/deprecations?team=nobody").Has(".blank", "No deprecations match")

	portal.Page("/teams/pilots").Has("#going-away", "feet in GateMoved Lock · Yet to move: Pilot office", "GateOpened Lock · Moving: Pilot office")
	portal.Page("/teams/pilots").Has(`.follow a[href="/deprecations.ics?team=pilots"]`)
	keepers := portal.Page("/teams/keepers")
	keepers.Lacks("#going-away")
	keepers.Has("#retiring tbody tr:last-child", "LampLit")
	portal.Page("/services/log-book").Has("#going-away tbody tr:only-child", "May use it")
	portal.Page("/events/lock/gate-opened").Has(`.page-head a[href="/deprecations.ics?event=lock%2Fgate-opened"]`)
	portal.Crawl("/")
}

func calendarOf(t *testing.T, body string) *ical.Calendar {
	t.Helper()
	calendar, err := ical.NewDecoder(strings.NewReader(body)).Decode()
	if err != nil {
		t.Fatalf("%v in\n%s", err, body)
	}
	return calendar
}

// property returns the value of a property in each entry of a calendar.
func property(calendar *ical.Calendar, name string) (values []string) {
	for _, event := range calendar.Events() {
		if prop := event.Props.Get(name); prop != nil {
			values = append(values, prop.Value)
		}
	}
	return values
}

func TestCalendarAndTimelineShareFilters(t *testing.T) {
	portal := webtest.Serve(t, canalFiles(t), web.Options{})
	for query, want := range map[string][]string{
		"event=lock/gate-opened":      {"20270630"},
		"event=GateMoved":             {"20270201"},
		"team=tolls":                  {"20261220", "20270630"},
		"team=Pilots&service=Lock":    {"20270201", "20270630"},
		"subscriber=log-book":         {"20270201"},
		"owner=keepers&team=tolls":    {"20261220", "20270630"},
		"owner=tolls":                 nil,
		"publisher=toll-house":        nil,
		"event=%00%0D%0ABEGIN:VEVENT": nil,
	} {
		res := portal.Page("/deprecations.ics?" + query)
		if diff := cmp.Diff(want, property(calendarOf(t, res.Body), "DTSTART")); diff != "" || res.Header.Get("Content-Type") != "text/calendar; charset=utf-8" {
			t.Errorf("%s, as %s: %s", query, res.Header.Get("Content-Type"), diff)
		}
		if listed := portal.Page("/deprecations?" + query).Find(".plan").Length(); listed != len(want) {
			t.Errorf("%s: the page lists %d, want %d", query, listed, len(want))
		}
	}
	calendar := calendarOf(t, portal.Page("/deprecations.ics?team=tolls").Body)
	name, _ := calendar.Props.Text("NAME")
	summary, _ := calendar.Events()[0].Props.Text("SUMMARY")
	description, _ := calendar.Events()[1].Props.Text("DESCRIPTION")
	want := []string{
		`Canal deprecations (subscribing team: Tolls, "fees" & <dues>; 料金)`, `Last day of Bell, "rung"; <b>\n END:VEVENT`,
		"Gates now report both directions.\nUse instead: GateMoved\nService: Lock\nOwner: Lock keepers keepers@example.com\n" +
			"Deprecated: 1 November 2026\nYet to move: Toll house\nMoving: Pilot office\n" + portal.URL + "/events/lock/gate-opened",
	}
	if diff := cmp.Diff(want, []string{name, summary, description}); diff != "" {
		t.Error(diff)
	}
}

func TestHostHeaderIsPartOfTheCacheKey(t *testing.T) {
	ask := func(portal *webtest.Portal, path, host string) string {
		recorder := httptest.NewRecorder()
		portal.Handler.ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+host+path, nil))
		return strings.ReplaceAll(recorder.Body.String(), "\r\n ", "")
	}
	plain := webtest.Serve(t, canalFiles(t), web.Options{})
	based := webtest.Serve(t, canalFiles(t), web.Options{BaseURL: &url.URL{Scheme: "https", Host: "wiki.example.com", Path: "/canal"}})
	for _, path := range []string{"/deprecations.ics", "/changes.atom"} {
		first, second := ask(plain, path, "a.example.com"), ask(plain, path, "b.example.com")
		if !strings.Contains(first, "http://a.example.com/") || strings.ReplaceAll(first, "a.example.com", "b.example.com") != second {
			t.Errorf("%s must differ by its host, and by nothing else:\n%s\n%s", path, first, second)
		}
		if body := ask(based, path, "a.example.com"); strings.Contains(body, "a.example.com") || !strings.Contains(body, "https://wiki.example.com/canal/") {
			t.Errorf("%s ignores the base URL:\n%s", path, body)
		}
	}
}
