package history

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"time"

	"eventbook/catalog"
)

// WorktreeHistories are those of a catalog's repositories, the root's first.
type WorktreeHistories []*WorktreeHistory

// Uncommitted counts the events that differ from the latest commits.
func (ps WorktreeHistories) Uncommitted() (n int) {
	for _, p := range ps {
		n += p.Uncommitted()
	}
	return n
}

// LastID is Present.LastID in the first repository that knows the id.
func (ps WorktreeHistories) LastID(id string) (last string) {
	for _, p := range ps {
		last = cmp.Or(last, p.LastID(id))
	}
	return last
}

// ServiceSuccessor is Present.ServiceSuccessor in the first repository that knows one.
func (ps WorktreeHistories) ServiceSuccessor(id string) (service *catalog.Service) {
	for _, p := range ps {
		service = cmp.Or(service, p.ServiceSuccessor(id))
	}
	return service
}

// Timeline is Present.Timeline in the first repository that knows the id.
func (ps WorktreeHistories) Timeline(ctx context.Context, id string) (*Timeline, error) {
	i := slices.IndexFunc(ps, func(p *WorktreeHistory) bool { return p.Has(id) || p.LastID(id) != "" })
	return ps[max(i, 0)].Timeline(ctx, id)
}

// Archive merges those of the repositories that have been read. Each was read by
// itself, and so took what it receives from others for events of its own.
func (ps WorktreeHistories) Archive() *Archive {
	all := &Archive{
		changelogs: map[string]Changelog{}, successors: map[string]string{}, services: map[string]string{},
		lastIDs: map[*Entry]string{}, fingerprints: map[string][]*Entry{},
	}
	// A commit's date may lie after its child's, and must not move it there.
	order := map[*Entry]time.Time{}
	for _, p := range slices.Backward(ps) {
		a, today := p.Archive(), p.snapshot
		if a == nil {
			continue
		}
		for former, last := range a.successors {
			all.successors[former] = p.catalogID(last)
		}
		maps.Copy(all.services, a.services)
		var bound time.Time
		for i, entry := range a.Entries {
			if i == 0 || entry.Commit.Time.Before(bound) {
				bound = entry.Commit.Time
			}
			if p.isEventOnlyAlone(a.LastID(entry)) {
				continue
			}
			id := p.catalogID(a.LastID(entry))
			if id != entry.ID {
				all.lastIDs[entry] = id
			}
			if !entry.subscriberOnly || today.Event(id) != nil || today.Aliases[id] == nil && today.EventsByName[path.Base(id)] == nil {
				all.Entries, order[entry] = append(all.Entries, entry), bound
			}
		}
	}
	slices.SortStableFunc(all.Entries, func(a, b *Entry) int { return order[b].Compare(order[a]) })
	for _, entry := range all.Entries {
		id := all.LastID(entry)
		if all.changelogs[id] = append(all.changelogs[id], entry); entry.Fingerprint != "" {
			all.fingerprints[entry.Fingerprint] = append(all.fingerprints[entry.Fingerprint], entry)
		}
	}
	return all
}
