package history

import (
	"cmp"
	"context"
	"slices"

	"eventbook/catalog/check/change"
	"eventbook/catalog/source/git"
)

// batchSize is the most affected files that are compared at once. Without batches, an edit
// to a schema that all services share would have the whole catalog in memory twice more.
const batchSize = 16

func onlyEdits(changes []git.FileChange) bool {
	return !slices.ContainsFunc(changes, func(file git.FileChange) bool { return file.Added || file.Blob == "" })
}

// readInBatches is readCommit for a commit that affects many files. It needs the
// whole catalog if an event comes, goes or is renamed, since that may span two batches.
func (w *walk) readInBatches(ctx context.Context, position int) (entries []*Entry, err error) {
	w.recorded = map[versionID]bool{}
	pinsAtStart := w.pins.clone()
	defer func() {
		w.recorded = nil
		if err != nil {
			w.pins = pinsAtStart
		}
	}()
	compared := fileSet{}
	for {
		rest := slices.DeleteFunc(w.affectedBy(w.log.steps[position].Files).sorted(), func(file string) bool { return compared[file] })
		if len(rest) == 0 {
			slices.SortStableFunc(entries, func(a, b *Entry) int { return cmp.Compare(a.ID, b.ID) })
			return entries, nil
		}
		for batch := range slices.Chunk(rest, batchSize) {
			c, err := w.compareAround(ctx, position, func() []string { return batch })
			if err != nil {
				return nil, err
			}
			if slices.ContainsFunc(c.pairs, func(pair change.Pair) bool { return !keepsIdentity(pair) }) {
				return nil, errNeedsWholeCatalog
			}
			for _, pair := range c.pairs {
				w.recorded[newVersionID(pair.After)] = true
			}
			entries = append(entries, w.record(c)...)
			compared.add(batch...)
		}
	}
}

func (w *walk) isRecorded(pair change.Pair) bool {
	return pair.After != nil && w.recorded[versionID{pair.After.ID, pair.After.Version()}]
}
