package source

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"eventbook/catalog/source/git"
)

const (
	// maxPacks is how many fetches a mirror holds apart before it drops what no ref leads to.
	maxPacks = 10
	// lockLimit is the longest wait for another process's fetch, and lockRetry the pause between tries.
	lockLimit = 20 * time.Minute
	lockRetry = 20 * time.Millisecond
)

// mirror is a git.Mirror that mends itself.
type mirror struct {
	git.Mirror
	cache *mirrorCache
}

// lock waits until no other writer is at work. The system ends the lock of a process that dies.
func (m *mirror) lock(ctx context.Context) (*flock.Flock, error) {
	if err := m.cache.prepare(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lockLimit)
	defer cancel()
	lock := flock.New(m.Top + ".lock")
	_, err := lock.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("another process does not let go of its copy in the cache folder")
	}
	return lock, m.cache.explainError(err)
}

// isIntact reports whether the mirror can be read. It is checked in full only if it has been touched.
func (m *mirror) isIntact(ctx context.Context, r mirrorRecord) bool {
	if _, err := os.Stat(m.GitDir()); err != nil {
		return false
	}
	return r.Stamp == m.fingerprint() || m.Verify(ctx) == nil
}

// update brings the mirror up to what the remote has had since a time, and
// then lets choose keep a commit of it. Verify has it checked in full.
func (m *mirror) update(ctx context.Context, since time.Time, verify bool, choose func(*mirrorRecord) error) (mirrorRecord, error) {
	lock, err := m.lock(ctx)
	if err != nil {
		return mirrorRecord{}, err
	}
	defer lock.Close()
	// A draft that stays is in nobody's way.
	_ = removeTempFiles(m.Top)
	r := m.readRecord()
	intact := !verify && r.Stamp == m.fingerprint()
	if !intact {
		m.removeStaleLocks()
		r.Stamp, r.Offer.Digest = "", ""
		intact = m.isIntact(ctx, r)
	}
	// Sources of one repository, in any process, share an attempt.
	if r.Tried.Before(since) || r.Tried.After(time.Now()) || r.Fault == "" && r.Offer.Digest == "" {
		r.Tried, r.Fault = time.Now(), ""
		if intact, err = m.fetch(ctx, &r, intact); err != nil {
			r.Fault = m.cache.explainError(err).Error()
		}
	}
	if r.Fault == "" {
		err = m.cache.explainError(choose(&r))
	} else {
		err = errors.New(r.Fault)
	}
	if ctx.Err() != nil {
		return r, ctx.Err()
	}
	r.Stamp = ""
	if intact {
		r.Stamp = m.fingerprint()
	}
	return r, cmp.Or(err, m.cache.explainError(m.writeRecord(r)))
}

// fetch fetches if the remote has anything new, and reports whether the mirror is then known to be intact.
func (m *mirror) fetch(ctx context.Context, r *mirrorRecord, intact bool) (bool, error) {
	select {
	case m.cache.slots <- struct{}{}:
		defer func() { <-m.cache.slots }()
	case <-ctx.Done():
		return intact, ctx.Err()
	}
	offer, err := m.Remote.ListRefs(ctx)
	if err != nil || intact && offer == r.Offer {
		return intact, err
	}
	if intact {
		// Dropping comes first, so that the commit which is replaced now can be read until the next change.
		if err = m.compact(ctx, r); err == nil {
			err = m.Fetch(ctx, offer)
		}
		m.removeStaleLocks()
	}
	if !intact || err != nil && !errors.Is(err, git.ErrNoSpace) {
		if err = m.rebuild(ctx, offer); err == nil {
			r.Created, r.Kept = r.Tried, map[string]keptCommit{}
		}
	}
	if err == nil {
		r.Offer, r.Fetched = offer, r.Tried
	}
	return err == nil, err
}

func (m *mirror) compact(ctx context.Context, r *mirrorRecord) error {
	for key, commit := range r.Kept {
		if time.Since(commit.Used) > maxUnusedAge && m.Release(ctx, key) == nil {
			delete(r.Kept, key)
		}
	}
	if m.countPacks() < maxPacks {
		return nil
	}
	return m.Compact(ctx)
}

// rebuild clones afresh, and replaces what is there only once that has worked.
func (m *mirror) rebuild(ctx context.Context, offer git.RemoteState) error {
	top, err := os.MkdirTemp(m.cache.dir, filepath.Base(m.Top)+tempMarker)
	if err != nil {
		return err
	}
	defer os.RemoveAll(top)
	draft := git.Mirror{Remote: m.Remote, Top: top}
	if err := draft.Create(ctx, offer); err != nil {
		return err
	}
	if err := draft.Fetch(ctx, offer); err != nil {
		return err
	}
	if err := os.RemoveAll(m.Top); err != nil {
		return err
	}
	return os.Rename(top, m.Top)
}
