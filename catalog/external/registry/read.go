package registry

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/sr"
	"golang.org/x/sync/errgroup"

	"eventbook/catalog/external/remote"
	"eventbook/catalog/support/memo"
)

// maxFaults is how many subjects may fail in a row before the registry counts as down.
const maxFaults = 10

// readPass is one pass over a registry.
type readPass struct {
	*Client
	// referenced holds each version that schemas refer to, so that it is fetched once.
	referenced memo.Map[sr.SubjectVersion, *versionResponse]

	mu    sync.Mutex
	state *State
	// fault is the first failure, and consecutiveFailures counts those since the last success.
	fault               error
	consecutiveFailures int
	// refused counts the subjects that the account may not read.
	refused int
}

// Read lists the subjects and reads those that are wanted. It fetches no version
// that the previous state, which may be nil, has. When only a few subjects fail,
// it returns the rest together with the error. Errors are a remote.Problem.
func (c *Client) Read(ctx context.Context, wanted []string, previous *State) (*State, error) {
	r := &readPass{Client: c, state: &State{Subjects: map[string]*Subject{}, refusals: map[string]error{}, at: time.Now()}}
	if err := r.readAll(ctx, wanted, cmp.Or(previous, &State{})); err != nil {
		return nil, remote.Explain(err)
	}
	if r.refused > 0 && r.refused == r.existingSubjects() || len(r.state.refusals) > 0 && len(r.state.Names) == 0 {
		r.fault = cmp.Or(r.fault, error(remote.Status(http.StatusForbidden)))
	}
	if r.fault != nil {
		return r.state, remote.Explain(r.fault)
	}
	return r.state, nil
}

func (r *readPass) existingSubjects() (count int) {
	for _, subject := range r.state.Subjects {
		if subject != nil {
			count++
		}
	}
	return count
}

func (r *readPass) readAll(ctx context.Context, wanted []string, previous *State) (err error) {
	if r.state.Names, err = r.listSubjects(ctx); err != nil {
		return err
	}
	if r.state.Mode, err = r.fetchCompatibility(ctx, sr.GlobalSubject, ""); err != nil {
		return err
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(maxConcurrent)
	for _, name := range wanted {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			known, asked := previous.Subjects[name]
			if asked && known == nil && !r.state.lists(name) && time.Since(previous.at) < r.FreshFor {
				return r.record(name, nil, nil, previous.refusals[name])
			}
			subject, err := r.subject(running, name, known)
			return r.record(name, subject, known, err)
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// record keeps a subject, or what was known of it. It returns only an error that ends the pass.
func (r *readPass) record(name string, subject, known *Subject, err error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	status := remote.StatusOf(err)
	switch {
	case err == nil || status == http.StatusNotFound:
		r.state.Subjects[name], r.consecutiveFailures = subject, 0
		return nil
	case status == http.StatusUnauthorized || status == http.StatusTooManyRequests || r.consecutiveFailures == maxFaults:
		return err
	case status == http.StatusForbidden && known == nil && !r.state.lists(name):
		// A registry with permissions refuses a name before it looks whether it exists.
		r.state.Subjects[name], r.state.refusals[name] = nil, err
		return nil
	case status == http.StatusForbidden:
		// To be refused some subjects is a matter of permissions, and no outage.
		r.refused++
	default:
		// A pass over thousands of subjects takes minutes, and must outlast a lost connection.
		r.fault, r.consecutiveFailures = cmp.Or(r.fault, err), r.consecutiveFailures+1
	}
	kept := *cmp.Or(known, &Subject{})
	kept.Problem = remote.Explain(err)
	r.state.Subjects[name] = &kept
	return nil
}

func (r *readPass) subject(ctx context.Context, name string, known *Subject) (*Subject, error) {
	if known != nil && known.Problem == "" && time.Since(known.At) < r.FreshFor {
		return known, nil
	}
	newest, err := r.fetchVersion(ctx, name, latestVersion)
	if err != nil {
		return nil, err
	}
	// After a permanent delete, numbers are given out again.
	if was := known.version(newest.Version); was != nil && was.ID != newest.ID {
		known = nil
	}
	numbers := []int{newest.Version}
	if newest.Version > 1 {
		listed, err := r.api.SubjectVersions(ctx, name)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, slices.DeleteFunc(listed, func(n int) bool { return n < 1 || n >= newest.Version })...)
		slices.SortFunc(numbers, func(a, b int) int { return b - a })
	}
	subject := &Subject{Count: len(numbers), At: time.Now()}
	for _, number := range numbers[:min(len(numbers), MaxVersions)] {
		version := known.version(number)
		if version == nil {
			version, err = r.version(ctx, name, number, newest)
		}
		// A version may be deleted between two requests.
		if version != nil {
			subject.Versions = append(subject.Versions, version)
		} else if remote.StatusOf(err) != http.StatusNotFound {
			return nil, err
		}
	}
	if subject.Mode, err = r.fetchCompatibility(ctx, name, r.state.Mode); err != nil {
		return nil, err
	}
	return subject, nil
}

// version fetches a version, unless it is the newest, and all that it refers to.
func (r *readPass) version(ctx context.Context, subject string, number int, newest *versionResponse) (_ *Version, err error) {
	e := newest
	if number != newest.Version {
		if e, err = r.fetchVersion(ctx, subject, number); err != nil {
			return nil, err
		}
	}
	v := &Version{Number: number, ID: e.ID, kind: e.Type, sources: []schemaText{{subject: strings.TrimPrefix(e.Subject, r.contextPrefix), text: e.Text}}}
	queue, seen := e.referencesFrom(subject), map[string]bool{}
	for i := 0; i < len(queue) && len(seen) < MaxReferences; i++ {
		if seen[queue[i].Name] {
			continue
		}
		seen[queue[i].Name] = true
		// One that is gone shows when the schema is read.
		if target, err := r.reference(ctx, queue[i]); err == nil {
			v.sources, queue = append(v.sources, schemaText{queue[i].Name, queue[i].Subject, target.Text}), append(queue, target.referencesFrom(queue[i].Subject)...)
		} else if remote.StatusOf(err) != http.StatusNotFound {
			return nil, err
		}
	}
	return v, nil
}

// reference also finds a version that has been soft-deleted since it was referred to.
func (r *readPass) reference(ctx context.Context, to sr.SchemaReference) (*versionResponse, error) {
	return r.referenced.Try(sr.SubjectVersion{Subject: to.Subject, Version: to.Version}, func() (*versionResponse, error) {
		return r.fetchVersion(sr.WithParams(ctx, sr.ShowDeleted), to.Subject, to.Version)
	})
}
