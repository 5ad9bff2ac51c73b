package web_test

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"weak"

	"eventbook/catalog"
	"eventbook/catalog/source/git/gittest"
	"eventbook/cmd/bench/synthetic"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

var soakEdits = flag.Int("edits", 24, "how many edits and branch switches TestSoak makes")

// tides is one file whose every text carries a mark. However an edit and a scan
// interleave, a snapshot has one mark, so an answer with two has mixed two.
func tides(mark int) string {
	return strings.ReplaceAll(`asyncapi: 3.0.0
info: {title: Tides, version: 1.0.0, description: Gauge MARK}
channels:
  tides:
    address: tides
    messages:
      TideRose: {title: Rose MARK, summary: Tidal MARK, payload: {type: object, properties: {height: {type: number, description: Metres MARK}}}}
      TideFell: {title: Fell MARK, summary: Tidal MARK, payload: {type: object, properties: {depth: {type: number, description: Metres MARK}}}}
operations:
  report: {action: send, channel: {$ref: '#/channels/tides'}}
`, "MARK", "mark"+strconv.Itoa(mark)+"x")
}

func TestSoak(t *testing.T) {
	repo := gittest.New(t, "-- tides.yaml --\n"+tides(0))
	if err := os.CopyFS(repo.Path("rest"), synthetic.Catalog(40, 1)); err != nil {
		t.Fatal(err)
	}
	repo.Commit("Measure tides")
	repo.Git("switch", "-qc", "spring")
	repo.Write("-- tides.yaml --\n" + tides(1) + "-- docs/spring.md --\n# Spring tides\n")
	repo.Commit("Measure spring tides")
	// A part of a page that fails is only logged, and gives no 5xx.
	var faults logBook
	logger := slog.New(slog.NewTextHandler(&faults, &slog.HandlerOptions{Level: slog.LevelError}))
	portal := webtest.Start(t, live.Options{Dir: repo.Dir, Logger: logger}, web.Options{Logger: logger})

	var answers atomic.Int64
	var snapshots []weak.Pointer[catalog.Snapshot]
	churn := func(from, to int) {
		defer readAll(t, portal, &answers)()
		for i := from; i < to && !t.Failed(); i++ {
			waitFor(t, portal, change(t, repo, i))
			snapshots = append(snapshots, weak.Make(portal.Site.Current().Snapshot))
		}
	}
	churn(0, *soakEdits/4)
	warm := measure()
	churn(*soakEdits/4, *soakEdits)
	var end footprint
	grown := func() bool {
		end = measure()
		snapshots = slices.DeleteFunc(snapshots, func(s weak.Pointer[catalog.Snapshot]) bool { return s.Value() == nil })
		// The page cache may hold up to 24 MiB more at the end.
		return end.heap > warm.heap+28<<20 || end.goroutines > warm.goroutines+10 || len(snapshots) > 10
	}
	// Work in the background takes its time to end, but a leak stays.
	for giveUp := time.Now().Add(time.Minute); grown(); {
		if time.Now().After(giveUp) {
			t.Error("memory or goroutines grow with the number of changes")
			break
		}
	}
	t.Logf("%d changes, %d answers, %d snapshots kept; from %+v to %+v", *soakEdits, answers.Load(), len(snapshots), warm, end)
	if log := faults.String(); log != "" {
		t.Errorf("errors were logged:\n%s", log)
	}
}

// change saves a new text, or every fourth time switches the branch. It returns the mark to expect.
func change(t *testing.T, repo *gittest.Repository, i int) int {
	if i%4 == 0 {
		mark := i / 4 % 2
		repo.Git("switch", "-qf", []string{"main", "spring"}[mark])
		return mark
	}
	if err := os.WriteFile(repo.Path("tides.yaml"), []byte(tides(i+1)), 0o600); err != nil {
		t.Fatal(err)
	}
	return i + 1
}

// waitFor returns once the page shows a mark. Search changes with it.
func waitFor(t *testing.T, portal *webtest.Portal, mark int) {
	want := "mark" + strconv.Itoa(mark) + "x"
	for {
		changed := portal.Site.Changed()
		if strings.Contains(portal.Get("/events/tides/tide-rose").Text("h1"), want) && strings.Contains(portal.Get("/api/v1/search?q=tidal").Body, want) {
			return
		}
		select {
		case <-changed:
		case <-time.After(2 * time.Minute):
			t.Fatalf("the portal never shows %s", want)
		}
	}
}

// readAll asks for pages and searches until the function that it returns is called.
func readAll(t *testing.T, portal *webtest.Portal, answers *atomic.Int64) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	client := &http.Client{Transport: &http.Transport{}}
	var readers sync.WaitGroup
	for _, paths := range [][]string{
		{"/events/tides/tide-rose", "/events/tides/tide-fell", "/api/v1/events/tides/tide-rose"},
		{"/search?q=tidal", "/api/v1/search?q=tidal", "/api/v1/search?q=metr"},
		{"/services/tides", "/events?q=tide", "/channels/tides", "/metrics"},
	} {
		readers.Go(func() {
			for i := 0; ctx.Err() == nil; i++ {
				if err := readOne(client, portal.URL+paths[i%len(paths)]); err != nil {
					t.Error(err)
					return
				}
				answers.Add(1)
			}
		})
	}
	return func() {
		cancel()
		readers.Wait()
		client.CloseIdleConnections()
	}
}

// ownMarks finds the marks of an answer, and skips its history, which rightly quotes earlier ones.
var ownMarks = regexp.MustCompile(`(?s)<section id="history".*?</section>|(mark\d+x)`)

func readOne(client *http.Client, address string) error {
	res, err := client.Get(address)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	if err != nil {
		return err
	}
	marks := map[string]bool{}
	for _, match := range ownMarks.FindAllSubmatch(body, -1) {
		if match[1] != nil {
			marks[string(match[1])] = true
		}
	}
	// A 404 is right for the moment in which the file is empty or gone.
	if res.StatusCode >= 500 || len(marks) > 1 {
		return fmt.Errorf("%s: status %d, with %v", address, res.StatusCode, marks)
	}
	return nil
}

type footprint struct {
	heap       uint64
	goroutines int
}

// measure takes the fewest goroutines of a few looks, since a reload or a check may still be ending.
func measure() footprint {
	f := footprint{goroutines: runtime.NumGoroutine()}
	for range 5 {
		time.Sleep(20 * time.Millisecond)
		runtime.GC()
		f.goroutines = min(f.goroutines, runtime.NumGoroutine())
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	f.heap = memory.HeapAlloc
	return f
}
