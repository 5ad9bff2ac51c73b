package main

import (
	"context"
	"fmt"
	"time"
)

// proposals is the number of branches, of which each rewords one event.
const proposals = 6

func branch(i int) string { return fmt.Sprintf("proposal-%d", i) }

// proposed returns the event that a branch changes.
func (b *bench) proposed(i int) event { return b.events[i*len(b.events)/proposals] }

func (b *bench) propose(ctx context.Context) error {
	for i := range proposals {
		if err := b.insert(b.proposed(i).file, "Proposed", b.proposed(i).summary); err != nil {
			return err
		}
		err := git(ctx, b.home(), []string{"switch", "-qc", branch(i)}, []string{"commit", "-qam", "Reword an event"}, []string{"switch", "-q", "-"})
		if err != nil {
			return err
		}
	}
	return nil
}

// portalStep takes some figures of a running portal.
type portalStep func(context.Context, *server) error

// measurePortal takes all the figures of one running portal.
func (b *bench) measurePortal(ctx context.Context) error {
	return b.withPortal(ctx, b.measureFirstViews, b.measureWeight, b.measureLoad, b.measureSearch, b.measureReload, b.measureHistory)
}

// measureUse takes those that differ most from one format to another.
func (b *bench) measureUse(ctx context.Context) error {
	return b.withPortal(ctx, b.measureFirstViews, b.measureSearch, b.measureReload)
}

func (b *bench) measureIdlePortal(ctx context.Context) error { return b.withPortal(ctx, b.measureIdle) }

func (b *bench) withPortal(ctx context.Context, steps ...portalStep) error {
	portal, err := b.serveSettled(ctx)
	if err != nil {
		return err
	}
	defer portal.stop()
	for _, step := range steps {
		if err := step(ctx, portal); err != nil {
			return err
		}
	}
	b.add("Peak memory, after all of this", "%d MB", portal.peakMegabytes())
	return nil
}

// measureIdle counts the CPU time of a portal that nobody uses, with that of the git commands that it runs.
func (b *bench) measureIdle(_ context.Context, portal *server) error {
	const period = time.Minute
	before := portal.cpuTime()
	time.Sleep(period)
	b.add("CPU in the first idle minute", "%.1f%% of a core", 100*(portal.cpuTime()-before).Seconds()/period.Seconds())
	return nil
}

// measureHistory gives previews and comparisons branches of their own, since they share what they load.
func (b *bench) measureHistory(_ context.Context, portal *server) error {
	var previews, comparisons, histories []string
	for i := range proposals / 2 {
		previews = append(previews, "/at/"+branch(i)+b.proposed(i).url)
		comparisons = append(comparisons, "/compare?base=HEAD&head="+branch(proposals/2+i))
	}
	for _, event := range b.sample(9) {
		histories = append(histories, event.url+"/history")
	}
	for _, row := range []struct {
		label string
		paths []string
	}{{"Branch preview", previews}, {"Comparison", comparisons}, {"History", histories}} {
		portal.waitUntilIdle()
		taken, err := portal.time(row.paths)
		if err != nil {
			return err
		}
		b.add(row.label+", first view: median, slowest", "%s, %s", seconds(taken.median()), seconds(taken.percentile(100)))
	}
	return nil
}

// measureReload saves a new word in an event's summary, and waits for the page and for search.
func (b *bench) measureReload(ctx context.Context, portal *server) error {
	var taken samples
	for i, event := range b.sample(7) {
		word := fmt.Sprintf("reloaded%cword", 'a'+i)
		portal.waitUntilIdle()
		started := time.Now()
		if err := b.insert(event.file, word, event.summary); err != nil {
			return err
		}
		if err := portal.await(ctx, event.url, word); err != nil {
			return err
		}
		if err := portal.await(ctx, searchPath(word), event.url); err != nil {
			return err
		}
		taken = append(taken, time.Since(started))
	}
	b.add("File saved to page and search changed", "%s", seconds(taken.median()))
	return nil
}
