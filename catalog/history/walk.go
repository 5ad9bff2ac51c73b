package history

import (
	"context"
	"slices"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/format"
	"eventbook/catalog/load"
	"eventbook/catalog/source/git"
)

// servicesAtOnce is how many services one load takes where they can be told apart.
const servicesAtOnce = 4

// walk is one pass through the log, from the latest commit back.
type walk struct {
	*History
	scope *scope
	// followed is the id, at the commit reached, of the one event that the walk
	// is for. It is empty when the walk is for all.
	followed string
	// whole is the last load of the whole catalog, which the next one reuses.
	whole *load.Result
	// recent holds the last narrow loads, by their documents.
	recent *simplelru.LRU[string, *load.Result]
}

// newWalk starts a walk for one event, or for all when event is nil.
func (h *History) newWalk(event *catalog.Event) *walk {
	w := &walk{History: h, scope: newScope(h.Head), whole: h.head}
	// The only error is for a size below one.
	w.recent, _ = simplelru.NewLRU[string, *load.Result](maxRecent, nil)
	events := h.Head.Events
	if event != nil {
		w.followed, events = event.ID, []*catalog.Event{event}
	}
	w.scope.add(h.head, events)
	return w
}

// run returns the entries of the commits from one position, which the walk has reached, up to another.
func (w *walk) run(ctx context.Context, from, to int) ([]*Entry, error) {
	var entries []*Entry
	for position := from; position < to; position++ {
		found, err := w.step(ctx, position)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	return entries, ctx.Err()
}

// step returns the entries of one commit.
func (w *walk) step(ctx context.Context, position int) ([]*Entry, error) {
	focus := w.scope.affected(w.log.commits[position].Files)
	if w.followed == "" {
		w.widen(&focus, position)
	}
	var entries []*Entry
	for _, part := range w.split(focus, position) {
		found, err := w.compare(ctx, part, position)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	return entries, nil
}

// split keeps the first commit, or an edit to a schema that all share, from
// having the whole catalog in memory twice more. Where a commit changes a
// document, events may have moved, and the services must be seen together.
func (w *walk) split(f focus, position int) (parts []focus) {
	loaded := func(file git.FileChange) bool { return slices.Contains(f.documents, file.Path) }
	first := position == len(w.log.commits)-1
	if f.whole || len(f.services) <= servicesAtOnce || !first && slices.ContainsFunc(w.log.commits[position].Files, loaded) {
		return []focus{f}
	}
	for services := range slices.Chunk(f.services, servicesAtOnce) {
		parts = append(parts, w.scope.focusOn(services))
	}
	return parts
}

// compare returns the entries of one commit within a focus.
func (w *walk) compare(ctx context.Context, focus focus, position int) ([]*Entry, error) {
	for !focus.empty() {
		before, after, err := w.around(ctx, focus, position)
		if err != nil {
			return nil, err
		}
		pairs := slices.DeleteFunc(change.Pairs(before.Snapshot, after.Snapshot), func(pair change.Pair) bool { return !w.counts(pair, after) })
		// An event that seems new may come from a file that the walk has not met yet.
		seemsNew := slices.ContainsFunc(pairs, func(pair change.Pair) bool { return pair.Before == nil })
		if w.followed != "" && seemsNew && w.widen(&focus, position) {
			continue
		}
		return w.record(pairs, position, before, after), nil
	}
	return nil, nil
}

// counts reports whether a pair belongs in the result. A load of a few documents
// takes what they receive from others for events of their own.
func (w *walk) counts(pair change.Pair, after *state) bool {
	event := pair.Event()
	// An event that a later commit has again was not touched by a slip in its file.
	if pair.Before != nil && w.scope.ids[event.ID] && slices.ContainsFunc(append(filesOf(pair.Before), pair.Before.Service.Files...), after.Unreadable) {
		return false
	}
	if w.followed != "" {
		return event.ID == w.followed
	}
	if after.only == nil || w.scope.ids[event.ID] {
		return true
	}
	definedHere := slices.Contains(event.Service.Files, event.Message.At.File)
	elsewhere := slices.ContainsFunc(w.Head.EventsByName[catalog.Slug(event.Name())], func(other *catalog.Event) bool {
		// What subscribers have left of a published event does not mean that it lives on.
		return other.Addresses() == event.Addresses() && (len(other.Publishers) > 0 || len(event.Publishers) == 0)
	})
	return pair.After == nil && !elsewhere && (len(event.Publishers) > 0 || definedHere)
}

func (w *walk) record(pairs []change.Pair, position int, before, after *state) (entries []*Entry) {
	var earlier []*catalog.Event
	for _, pair := range pairs {
		state := after
		if pair.After == nil {
			state = before
		}
		entry := newEntry(pair, w.log.commits[position], state)
		if pair.After == nil && after.Snapshot.Event(entry.ID) != nil {
			entry.Kind = VersionRemoved
		}
		entries = append(entries, entry)
		if pair.Before != nil {
			earlier = append(earlier, pair.Before)
			if w.followed != "" {
				w.followed = pair.Before.ID
			}
		}
	}
	// An event that is unchanged may still have moved to other files.
	for _, event := range before.Snapshot.Events {
		if w.scope.ids[event.ID] {
			earlier = append(earlier, event)
		}
	}
	w.scope.add(before.Result, earlier)
	return entries
}

// widen adds the files that were contracts before a commit and that the walk
// does not know, and reports whether there were any.
func (w *walk) widen(f *focus, position int) (widened bool) {
	earlier := w.log.tree(position + 1)
	for _, file := range w.log.commits[position].Files {
		if file.Added || f.whole || !format.Candidate(file.Path) || w.scope.knows(file.Path) ||
			slices.Contains(f.documents, file.Path) || w.options.Exclude.Match(file.Path) {
			continue
		}
		switch load.Sniff(earlier, file.Path) {
		case load.Document:
			f.documents, widened = append(f.documents, file.Path), true
		case load.Piece:
			// One that is still there, and that no event comes from, is a shared type.
			if file.Blob == "" {
				f.whole, widened = true, true
			}
		case load.Other:
		}
	}
	return widened
}
