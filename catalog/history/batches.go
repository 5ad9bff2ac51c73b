package history

import (
	"cmp"
	"context"
	"slices"

	"eventbook/catalog/check/change"
	"eventbook/catalog/source/git"
)

// maxBatchWeight bounds the affected files that are compared at once. Without batches, an edit
// to a schema that all services share would have the whole catalog in memory twice more.
const maxBatchWeight = 1500

// weightOf estimates the memory that a loaded file takes, by the names that it has and the files that it opens.
func (x *fileIndex) weightOf(file string) int {
	links := x.linksOf(file)
	weight := 1 + len(links.provides)
	for _, l := range links.needs {
		if l.kind == fileLink {
			weight++
		}
	}
	return weight
}

// batchesOf divides files into runs of about maxBatchWeight.
func (x *fileIndex) batchesOf(files []string) (batches [][]string) {
	start, weight := 0, 0
	for i, file := range files {
		if weight += x.weightOf(file); weight >= maxBatchWeight || i == len(files)-1 {
			batches, start, weight = append(batches, files[start:i+1]), i+1, 0
		}
	}
	return batches
}

func (x *fileIndex) needsBatches(files fileSet) bool { return len(x.batchesOf(files.sorted())) > 1 }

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
		for _, batch := range w.index.batchesOf(rest) {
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
