package web

import (
	"errors"
	"net/http"
	"strings"

	"eventbook/catalog/source/git"
	"eventbook/web/live"
	"eventbook/web/view"
	"eventbook/web/view/history/comparepage"
)

// previewPattern is where the catalog's routes are mounted again, for a branch, a tag or a commit.
const previewPattern = "/at/:ref"

func previewRoutes() []route {
	routes := catalogRoutes()
	for i := range routes {
		// A feed token opens no branch.
		routes[i].access = signedIn
		// The first search of a preview builds its index, which must not hold up other searches.
		if routes[i].queue == searchQueue {
			routes[i].queue = historyQueue
		}
	}
	return routes
}

// openRef opens the edition of the ref in the path. It is looked up every time,
// so that a branch which has moved shows its new tip.
func openRef(r *request) error {
	if err := openCatalog(r); err != nil {
		return err
	}
	queue := r.server.queues[historyQueue]
	if err := queue.acquire(r.context()); err != nil {
		return err
	}
	defer queue.release()
	today := r.snapshot
	found, err := r.commit(r.param("ref"))
	if err != nil {
		return err
	}
	edition, err := r.server.site.Repository().Preview(r.context(), found.Commit)
	if err != nil {
		return err
	}
	// Leaving stays on the same event, where the work tree has it too.
	leave := "/"
	if name, _, _ := strings.Cut(r.param("event"), "@"); today.Event(r.param("service")+"/"+name) != nil {
		leave = today.Event(r.param("service") + "/" + name).Path()
	}
	r.setEdition(edition)
	r.portal.Preview(found.Name, found.Commit, leave)
	return r.refuseWithheldRoot(http.StatusUnprocessableEntity)
}

// commit finds a branch, a tag or a commit id, and refuses any other name.
func (r *request) commit(name string) (live.NamedCommit, error) {
	found, err := r.server.site.Repository().Resolve(r.context(), name)
	switch {
	case errors.Is(err, live.ErrNoHistory):
		return found, notFound("This catalog is in no git repository, so it has no branch, tag or commit %s.", name)
	case errors.Is(err, git.ErrUnknownRef):
		return found, notFound("There is no branch or tag %s, and no such commit on one.", name)
	}
	return found, err
}

// previewHome answers a preview's address without its final slash.
func previewHome(r *request) (*response, error) {
	return r.redirect(view.PreviewPath(r.param("ref")) + "/")
}

func branchesPage(r *request) (*response, error) {
	repository := r.server.site.Repository()
	refs, err := repository.Refs(r.context())
	var branches []live.Branch
	if err == nil {
		branches, err = repository.Branches(r.context(), refs)
	}
	if errors.Is(err, live.ErrNoHistory) {
		return nil, notFound("This catalog is in no git repository with commits, so it has no branches.")
	} else if err != nil {
		return nil, err
	}
	workTree := r.server.site.Current()
	page := comparepage.Branches{Current: workTree.Origin("", 0).Branch, Changing: branches, Refs: refs}
	if present, err := awaitHistory(r, settledWait, workTree.WorktreeHistory); err == nil {
		page.Uncommitted = present.Uncommitted()
	}
	return r.page(comparepage.BranchesPage(r.portal, page, r.query()))
}
