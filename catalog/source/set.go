package source

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/format/config"
	"eventbook/catalog/source/git"
	"eventbook/catalog/source/tree"
)

// firstFetchTimeout is how long pages wait for a source of which there is no copy yet.
const firstFetchTimeout = time.Second

// Options say where sources may be read and kept.
type Options struct {
	// Cache is the folder for mirrors. By default it lies in the user's cache folder.
	Cache string
	// AllowPaths are the folders, besides the root, in which a source may lie.
	AllowPaths []string
	// Follow keeps the sources up to date after their first attempt.
	Follow bool
	// Logger may be nil.
	Logger *slog.Logger
}

// Set is a root with its sources. Only States, Refresh and Changed are safe for concurrent use.
type Set struct {
	ctx     context.Context
	cancel  context.CancelFunc
	options Options
	cache   *mirrorCache
	// One of folder and root is set, as the root is on disk or a remote.
	folder     *tree.Folder
	root       *sourceWorker
	identities []string

	listed  atomic.Pointer[[]configuredSource]
	refs    []catalog.RefMapping
	changed chan struct{}
	running sync.WaitGroup
	// configured is set by the first call of Configure.
	configured bool
}

// configuredSource is a line of the configuration, with the worker that reads it.
type configuredSource struct {
	catalog.Source
	*sourceWorker
	// committed reports that the configuration's own tree holds the source's folder.
	committed bool
	// root is the folder that its path was resolved against, or nil for a remote root.
	root *tree.Folder
}

// New returns the set of a folder, which has no sources until Configure is called.
func New(ctx context.Context, folder *tree.Folder, options Options) *Set {
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	s := &Set{options: options, cache: newCache(options.Cache), folder: folder, changed: make(chan struct{}, 1)}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.listed.Store(new([]configuredSource))
	return s
}

// NewRemote returns the set of a root that is itself a remote, and begins to fetch it.
func NewRemote(ctx context.Context, root catalog.Source, options Options) (*Set, error) {
	root = config.NormalizeSource(root)
	address, err := git.ParseRemote(root.URL, ".")
	if root.Problem != "" {
		err = errors.New(root.Problem)
	}
	if err != nil {
		return nil, errors.New("cannot read that repository: " + err.Error())
	}
	s := New(ctx, nil, options)
	part := Part{State: State{Location: address.String(), Ref: root.Ref, Dir: root.Dir}}
	reader := s.newRemote(&part, address, root, time.Now())
	s.root = s.start(part, reader)
	return s, nil
}

// Close stops all work, and waits for its end.
func (s *Set) Close() {
	s.cancel()
	s.running.Wait()
}

// Folder returns the root's folder as the last Scan found it, or nil for a remote root.
func (s *Set) Folder() *tree.Folder { return s.folder }

// Scan returns the root's files as they are now. For a remote of which there is no copy, it waits.
func (s *Set) Scan(ctx context.Context) (tree.Tree, error) {
	if s.folder != nil {
		folder, err := s.folder.Reopen(ctx)
		if err != nil {
			return nil, err
		}
		if folder != s.folder {
			s.folder, s.identities = folder, nil
		}
		return folder.Scan(ctx)
	}
	for _, step := range []chan struct{}{s.root.cacheOpened, s.root.firstAttemptDone} {
		select {
		case <-step:
		case <-ctx.Done():
		}
		if part := s.root.latest.Load(); part.Available {
			return part.files, nil
		}
	}
	root := s.root.latest.Load()
	return nil, cmp.Or(ctx.Err(), errors.New("cannot read "+root.Location+": "+root.Error))
}

// Configure makes the sources those that a tree's configuration lists, which
// must be one that the user trusts. While it is empty or cannot be parsed, they stay
// as they are, and at the start they are those of its last good commit.
func (s *Set) Configure(trusted tree.Tree) {
	sources, refs, ok := readSettings(trusted)
	if !ok && !s.configured {
		sources, refs, ok = s.lastGoodSettings(trusted)
	}
	s.configured = true
	if !ok {
		return
	}
	// A source keeps its worker when only its line has moved.
	type workerKey struct {
		source catalog.Source
		root   *tree.Folder
	}
	keyOf := func(source catalog.Source, root *tree.Folder) workerKey {
		source.At = catalog.Position{}
		return workerKey{source, root}
	}
	unused := map[workerKey]*sourceWorker{}
	for _, configured := range *s.listed.Load() {
		unused[keyOf(configured.Source, configured.root)] = configured.sourceWorker
	}
	now, listed := time.Now(), make([]configuredSource, len(sources))
	for i, source := range sources {
		key := keyOf(source, s.folder)
		worker := unused[key]
		delete(unused, key)
		if worker == nil {
			worker = s.start(s.newReader(source, now))
		}
		within := worker.latest.Load().within
		committed := within != "" && len(tree.Below(trusted, within)) > 0
		listed[i] = configuredSource{Source: source, sourceWorker: worker, committed: committed, root: s.folder}
	}
	for _, worker := range unused {
		worker.stop()
	}
	s.refs = refs
	s.listed.Store(&listed)
}

func (s *Set) workers() (all []*sourceWorker) {
	if s.root != nil {
		all = append(all, s.root)
	}
	for _, e := range *s.listed.Load() {
		all = append(all, e.sourceWorker)
	}
	return all
}

// WaitForFirstAttempts waits for the first attempt of each source.
func (s *Set) WaitForFirstAttempts(ctx context.Context) error {
	for _, worker := range s.workers() {
		select {
		case <-worker.firstAttemptDone:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// WaitForCachedCopies waits for the cached copies, and briefly for the sources that have none.
func (s *Set) WaitForCachedCopies(ctx context.Context) {
	for _, worker := range s.workers() {
		<-worker.cacheOpened
		if worker.latest.Load().Available {
			continue
		}
		select {
		case <-worker.firstAttemptDone:
		case <-time.After(time.Until(worker.started.Add(firstFetchTimeout))):
		case <-ctx.Done():
		}
	}
}

// Changed receives when a View would differ from the last.
func (s *Set) Changed() <-chan struct{} { return s.changed }

// States returns each source as it stands now, in the order of the configuration.
func (s *Set) States() (states []State) {
	for _, worker := range s.workers() {
		states = append(states, worker.latest.Load().State)
	}
	return states
}
