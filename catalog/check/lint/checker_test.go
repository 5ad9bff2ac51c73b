package lint

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
	"eventbook/cmd/bench/synthetic"
)

func TestSubscribersFaultsAreTheirOwn(t *testing.T) {
	snapshot := loadtest.Snapshot(t, loans("x-contract: {owner: {name: Circulation}}", "id: {}")+fines("uses: [fee]", "BookReturned: {name: BookReturned}"))
	report := check(t, snapshot)
	ours, theirs := report.Teams["circulation"], report.Teams["accounts"]
	if !report.Failed() || theirs.Errors != 1 || ours.Errors != 0 || ours.Events != 1 || len(ours.Gaps()) != ours.Advice {
		t.Errorf("publisher %+v, subscriber %+v", ours, theirs)
	}
	if found := (Filter{Team: "accounts"}).Apply(report.Findings); len(found) != 1 || found[0].Events[0] != snapshot.Events[0] {
		t.Errorf("the subscriber's team has:\n%s", lines(found))
	}
	review := Event(snapshot, snapshot.Events[0], today)
	if TallyOf(review.Findings).Errors != 1 || review.Score != report.Scores[snapshot.Events[0]] {
		t.Errorf("the page has %+v and:\n%s", review.Score, lines(review.Findings))
	}
}

func TestConfiguredSeverityDecidesReadiness(t *testing.T) {
	snapshot := loadtest.Snapshot(t, loans("", "id: {}")+"-- eventbook.yaml --\nrules: {no-example: error, no-owner: advice, no-replay: off}")
	review := Event(snapshot, snapshot.Events[0], today)
	first := review.Items[0]
	if first.Rule != "no-example" || first.Severity != catalog.Error || review.Score.Ready || !check(t, snapshot).Failed() {
		t.Errorf("first item %+v, score %+v", first, review.Score)
	}
	if slices.ContainsFunc(review.Items, func(item Item) bool {
		return item.Rule == "no-replay" || !item.Done && item.Severity == catalog.Warning
	}) {
		t.Errorf("items: %+v", review.Items)
	}
}

// TestCachedCheckEqualsColdCheck moves one checker through catalogs that differ in
// what lies outside an event, and through time.
func TestCachedCheckEqualsColdCheck(t *testing.T) {
	base := loans("x-contract: {owner: desk, retention: 24h, deprecation: {sunset: 2027-06-30, replacedBy: shelf/book-shelved}}", "id: {}") +
		"-- BookReturned.md --\n[Hours](hours.txt)\n"
	plain := loans("x-contract: {retention: 24h}", "id: {}")
	extras := []string{
		fines("uses: [fee]", "BookReturned: {name: BookReturned}"), subscribersWaiver,
		"-- hours.txt --\n", "-- manual.md --\n## Examples\n", "-- CODEOWNERS --\n* @library/desk\n",
		strings.NewReplacer("loans", "shelf", "Loans", "Shelf", "BookReturned", "BookShelved").Replace(plain),
	}
	configs := []string{"", "teams: {desk: Desk}", "teams: {disk: Disk}", "recoveryTime: 48h", "rules: {no-example: off}"}
	rapid.Check(t, func(rt *rapid.T) {
		var warm Checker
		archive := rapid.SampledFrom([]string{base, plain}).Draw(rt, "event")
		for range 3 {
			files := filesOf(txtar.Parse([]byte(archive+"-- eventbook.yaml --\n"+rapid.SampledFrom(configs).Draw(rt, "config"))), "")
			for _, extra := range rapid.SliceOfN(rapid.SampledFrom(extras), 0, 3).Draw(rt, "extras") {
				maps.Copy(files, filesOf(txtar.Parse([]byte(extra)), ""))
			}
			snapshot, day := loadtest.FS(t, files), rapid.SampledFrom([]catalog.Date{today, "2028-01-01"}).Draw(rt, "day")
			reused, _ := warm.Check(t.Context(), snapshot, day)
			cold, _ := new(Checker).Check(t.Context(), snapshot, day)
			if diff := cmp.Diff(WithoutContext(cold.Findings), WithoutContext(reused.Findings)); diff != "" {
				rt.Fatal(diff)
			}
		}
	})
}

const subscribersWaiver = "-- fines/manual.md --\n---\nwaive: {rule: version-out-of-range, reason: Tested by hand.}\n---\n"

func TestAWaiverInASubscribersManualReachesACachedCheck(t *testing.T) {
	archive := loans("", "id: {}") + fines("versions: ^9", "BookReturned: {name: BookReturned}")
	var checker Checker
	for _, step := range []struct {
		manual string
		want   int
	}{{"", 1}, {subscribersWaiver, 0}, {"", 1}} {
		report, err := checker.Check(t.Context(), loadtest.Snapshot(t, archive+step.manual), today)
		if err != nil {
			t.Fatal(err)
		}
		if found := (Filter{Rule: "version-out-of-range"}).Apply(report.Findings); len(found) != step.want {
			t.Errorf("with the manual %q, %d findings stand, want %d", step.manual, len(found), step.want)
		}
	}
}

func TestCheckStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := new(Checker).Check(ctx, loadtest.Snapshot(t, loans("", "id: {}")), today); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkCheck(b *testing.B) {
	files := synthetic.Catalog(1000, 1)
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			snapshot := loadtest.FS(b, files)
			b.StartTimer()
			check(b, snapshot)
		}
	})
	b.Run("again", func(b *testing.B) {
		snapshot, checker := loadtest.FS(b, files), new(Checker)
		_, _ = checker.Check(b.Context(), snapshot, today)
		for b.Loop() {
			_, _ = checker.Check(b.Context(), snapshot, today)
		}
	})
}

func BenchmarkEvent(b *testing.B) {
	snapshot := loadtest.FS(b, synthetic.Catalog(1000, 1))
	for i := 0; b.Loop(); i++ {
		Event(snapshot, snapshot.Events[i%len(snapshot.Events)], today)
	}
}
