package history

import (
	"context"
	"runtime"

	"eventbook/catalog/load"
	"eventbook/catalog/support/parallel"
)

// These bound what is read ahead at once, and so the memory that it takes.
const (
	commitsAheadPerCore = 8
	maxWeightAhead      = 2 * maxBatchWeight
)

// readAhead holds, for a run of commits, the files that each affects as they were before it.
// Parsing those is most of a walk's work, and needs nothing from the commits in between. So it is
// done on all cores, while there is only one walk, with one copy of the catalog. It only saves work.
type readAhead struct {
	from int
	// loads has nil for a commit that affects no files.
	loads []*load.Result
}

func (a readAhead) covers(position int) bool {
	return position >= a.from && position < a.from+len(a.loads)
}

// readAheadFrom loads the files of the next commits, unless that has been done.
func (w *walk) readAheadFrom(ctx context.Context, from int) error {
	if w.ahead.covers(from) {
		return nil
	}
	w.cache.DropOutdated()
	previous := w.cache.PreviousForSeveral()
	loads, err := parallel.Map(ctx, w.commitsAhead(from), func(commit commitAhead) *load.Result {
		if len(commit.files) == 0 {
			return nil
		}
		result, err := w.lastGood.load(ctx, state{position: commit.position + 1}, commit.files, previous)
		if err != nil {
			// The walk meets the same error when it comes to the commit.
			return nil
		}
		for _, event := range result.Snapshot.Events {
			for _, version := range event.Versions {
				// Each schema keeps the digest that this works out.
				version.Pin()
			}
		}
		return result
	})
	w.ahead = readAhead{from, loads}
	return err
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
