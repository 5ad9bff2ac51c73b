package live

import (
	"context"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/check/glossary"
	"eventbook/catalog/check/retire"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/support/memo"
	"eventbook/search"
	"eventbook/web/filter"
)

// Edition is a snapshot with its search index. A request reads one edition,
// and so never mixes two states of the catalog.
type Edition struct {
	Snapshot *catalog.Snapshot

	// Plans returns the snapshot's deprecations, which it finds on first use.
	Plans func() []*retire.Plan
	// Glossary and Appearances index the fields and the flows, likewise on first use.
	Glossary    func() *glossary.Glossary
	Appearances func() map[string][]catalog.FlowAppearance
	// ByName returns the events as lists show them, which it sorts on first use.
	ByName func() []*catalog.Event

	// Inventory accounts for the files, likewise on first use.
	Inventory func() catalog.Inventory

	loaded *load.Result
	// view has the root's head filled in.
	view     *source.View
	starting bool
	reports  reportCache
	drafts   draftIndex
	// history is nil without a commit to start from.
	history *editionHistory
	index   *memo.Task[*search.Index]
}

// Origin says where a file comes from. Its members are empty when unknown.
type Origin struct {
	Commit  string
	Branch  string
	EditURL string
}

func newEdition(loaded *load.Result, view *source.View) *Edition {
	plans := sync.OnceValue(func() []*retire.Plan { return retire.Plans(loaded.Snapshot) })
	return &Edition{
		Snapshot: loaded.Snapshot, Plans: plans, loaded: loaded, view: view,
		Inventory:   sync.OnceValue(loaded.Inventory),
		Glossary:    sync.OnceValue(func() *glossary.Glossary { return glossary.Of(loaded.Snapshot) }),
		Appearances: sync.OnceValue(loaded.Snapshot.FlowAppearances),
		ByName:      sync.OnceValue(func() []*catalog.Event { return filter.ByName(loaded.Snapshot.Events) }),
	}
}

// Revision changes whenever an open page of the edition is out of date.
func (e *Edition) Revision() string { return Revision(e.Snapshot, e.view) }

// Revision is that of an edition with a snapshot and a view. It covers the
// commits too, since a commit changes no file but does change the history.
func Revision(snapshot *catalog.Snapshot, view *source.View) string {
	return catalog.DigestOf(snapshot.Digest.String(), view.Commits().String()).String()
}

// showsSameAs reports whether publishing the edition in the place of another would change nothing.
func (e *Edition) showsSameAs(other *Edition) bool {
	return e.Snapshot.Digest == other.Snapshot.Digest && e.view.SameVisibleState(other.view)
}

// prepareIndex has the edition indexed when that is first wanted. It reuses what it
// can of the edition that similar returns then, which may be nil.
func (e *Edition) prepareIndex(ctx context.Context, similar func() *Edition) {
	e.index = memo.NewTask(func() (*search.Index, error) {
		var reusable *search.Index
		if previous := similar(); previous != nil && previous != e {
			reusable, _ = previous.Index(ctx)
		}
		return search.Build(ctx, e.Snapshot, reusable)
	})
}

// Index returns the search index. Only after a start, or in a preview, does it have to wait.
func (e *Edition) Index(ctx context.Context) (*search.Index, error) { return e.index.Wait(ctx) }

// Ready reports whether search answers at once, for every source that can be had.
func (e *Edition) Ready() bool { return e.index.Finished() && !e.index.Failed() && !e.starting }

// Origin returns the commit that a file was read at, and the link that edits a file.
func (e *Edition) Origin(file string, line int) Origin {
	name, file := catalog.SplitSource(file)
	origin := e.originOf(name)
	escaped := (&url.URL{Path: file}).EscapedPath()
	link := strings.NewReplacer("{path}", escaped, "{line}", strconv.Itoa(max(line, 1))).Replace(origin.EditURL)
	return Origin{Commit: origin.Commit, Branch: origin.Branch, EditURL: link}
}
