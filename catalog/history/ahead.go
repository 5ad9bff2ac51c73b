package history

import (
	"context"
	"runtime"

	"eventbook/catalog/load"
	"eventbook/catalog/support/memo"
	"eventbook/catalog/support/parallel"
)

// These bound what is read ahead at once, and so the memory that it takes.
const (
	commitsAheadPerCore = 8
	maxWeightAhead      = maxBatchWeight
)

// readAhead holds, for a run of commits, the files that each affects as they were before it.
// Parsing those is most of a walk's work, and needs nothing from the commits in between. So it is done
// on all cores, one run ahead of the walk, which has the only copy of the catalog. It only saves work.
type readAhead struct {
	from, to int
	// task gives the loads. They have nil for a commit that affects no files.
	task  *memo.Task[[]*load.Result]
	loads []*load.Result
}

func (a *readAhead) covers(position int) bool { return position >= a.from && position < a.to }

func (a *readAhead) wait() (err error) {
	if a.task != nil {
		// The task ends soon when the walk's context does, and must not outlive the walk.
		a.loads, err = a.task.Wait(context.Background())
	}
	return err
}

// readAheadFrom makes the loads of the commits from a position ready, and starts on the run after them.
func (w *walk) readAheadFrom(ctx context.Context, from int) error {
	if w.ahead.covers(from) {
		return nil
	}
	if !w.next.covers(from) {
		if err := w.next.wait(); err != nil {
			return err
		}
		w.ahead = readAhead{}
		w.next = w.startReadAhead(ctx, from)
	}
	if err := w.next.wait(); err != nil {
		return err
	}
	w.ahead = w.next
	w.next = w.startReadAhead(ctx, w.ahead.to)
	return nil
}

// startReadAhead builds on the walk's cache, and on what has been read ahead already.
func (w *walk) startReadAhead(ctx context.Context, from int) readAhead {
	commits := w.commitsAhead(from)
	if len(commits) == 0 {
		return readAhead{from: from, to: from}
	}
	w.cache.DropOutdated()
	previous := w.cache.PreviousForSeveral(w.ahead.loads)
	task := memo.NewTask(func() ([]*load.Result, error) {
		return parallel.Map(ctx, commits, func(commit commitAhead) *load.Result { return w.loadBefore(ctx, commit, previous) })
	})
	task.Start()
	return readAhead{from: from, to: from + len(commits), task: task}
}

// loadBefore returns nil if there is nothing to load, and for an error, which the walk meets when it comes to the commit.
func (h *History) loadBefore(ctx context.Context, commit commitAhead, previous *load.Result) *load.Result {
	if len(commit.files) == 0 {
		return nil
	}
	result, err := h.lastGood.load(ctx, state{position: commit.position + 1}, commit.files, previous)
	if err != nil {
		return nil
	}
	for _, event := range result.Snapshot.Events {
		for _, version := range event.Versions {
			// Each schema keeps the digest that this works out.
			version.Pin()
		}
	}
	return result
}

type commitAhead struct {
	position int
	files    []string
}

// commitsAhead stops at a commit that affects many files, since what follows depends on all of them.
func (w *walk) commitsAhead(from int) (commits []commitAhead) {
	wanted, weight := commitsAheadPerCore*runtime.GOMAXPROCS(0), 0
	for position := from; position < w.end && wanted > 0 && weight < maxWeightAhead; position++ {
		affected := w.affectedBy(w.log.steps[position].Files)
		if w.index.needsBatches(affected) || w.affectsEverything(position) {
			break
		}
		commits = append(commits, commitAhead{position, affected.sorted()})
		wanted -= min(len(affected), 1)
		for file := range affected {
			weight += w.index.weightOf(file)
		}
	}
	return commits
}

// useReadAhead gives the walk's cache what has been read ahead for a commit.
func (w *walk) useReadAhead(position int) {
	if w.ahead.covers(position) && w.ahead.loads[position-w.ahead.from] != nil {
		w.cache.Add(w.ahead.loads[position-w.ahead.from])
	}
}
