package web

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/catalog/support/textutil"
	"eventbook/web/filter"
)

// followRenames returns the query with today's ids in its filters. A subscription's
// address is kept for years, and git knows of renames that the files do not mention.
func (r *request) followRenames() (url.Values, error) {
	query := maps.Clone(r.query())
	if name := query.Get("event"); name != "" {
		id, err := r.renamedEvent(name, filter.Named(r.snapshot, name))
		if err != nil {
			return nil, err
		} else if id != "" {
			query.Set("event", id)
		}
	}
	for _, key := range []string{"service", "publisher", "subscriber"} {
		id := catalog.Slug(query.Get(key))
		if id == "" || serviceByIDOrAlias(r.snapshot, id) != nil {
			continue
		}
		service, err := findInHistory(r, "service "+id, func(past *history.WorktreeHistory) *catalog.Service { return past.ServiceSuccessor(id) })
		if isPending(err) {
			return nil, err
		} else if service != nil {
			query.Set(key, service.ID)
		}
	}
	return query, nil
}

// serviceOrSuccessor returns the service that has an id, or that had it before a rename.
func (r *request) serviceOrSuccessor(id string) (*catalog.Service, error) {
	if service := findByAnySpelling(id, func(id string) *catalog.Service { return serviceByIDOrAlias(r.snapshot, id) }); service != nil {
		return service, nil
	}
	return findInHistory(r, "service "+id, func(past *history.WorktreeHistory) *catalog.Service { return past.ServiceSuccessor(catalog.Slug(id)) })
}

// renamedEvent returns the last id of the event that once had a name, or "". It asks
// the history only if the events that have the name today are none, or are the copies of
// subscribers who have not followed a rename or a removal.
// Its only error is that it is too early to tell.
func (r *request) renamedEvent(name string, today []*catalog.Event) (string, error) {
	if slices.ContainsFunc(today, func(e *catalog.Event) bool { return len(e.Publishers) > 0 || len(e.Subscribers) == 0 }) {
		return "", nil
	}
	id, err := findInHistory(r, "event "+name, func(past *history.WorktreeHistory) string {
		for _, former := range r.formerIDs(name) {
			last := past.LastID(former)
			if last == "" && !r.edition.HistoryRead() {
				// The event is gone, and its last contract needs the whole history.
				return ""
			}
			if last == "" || slices.ContainsFunc(today, func(e *catalog.Event) bool { return e.ID == last }) {
				continue
			}
			if len(today) == 0 || r.snapshot.Event(last) != nil || r.wasDefinition(last) {
				return last
			}
		}
		return ""
	})
	if isPending(err) && len(today) == 0 {
		return "", err
	}
	return id, nil
}

// wasDefinition reports whether a removed event was more than another subscriber's copy.
func (r *request) wasDefinition(id string) bool {
	removed, err := r.resolveInHistory(id, "", false)
	return err == nil && (len(removed.Publishers) > 0 || removed.Message.FileFormat.Kind != catalog.ServiceDocument)
}

// formerIDs lists the ids of the events that have had a name, the most recent first.
func (r *request) formerIDs(name string) (ids []string) {
	folded := textutil.Fold(name)
	if folded == "" {
		return nil
	}
	archive, _ := r.enoughOfArchive(0, anyPart)
	seen := map[[3]string]bool{}
	for _, entry := range cmp.Or(archive, &history.Archive{}).Entries {
		names := [3]string{entry.ID, entry.Name, entry.Title}
		if seen[names] {
			continue
		}
		seen[names] = true
		if slices.ContainsFunc(append(names[:], path.Base(entry.ID)), func(other string) bool { return textutil.Fold(other) == folded }) {
			ids = append(ids, archive.LastID(entry))
		}
	}
	return ids
}

// isPending reports whether an error only says that the history is still being read.
func isPending(err error) bool {
	failure, ok := errors.AsType[httpError](err)
	return ok && failure.status == http.StatusServiceUnavailable
}
