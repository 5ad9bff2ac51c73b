package web

import (
	"bytes"
	"cmp"
	"errors"
	"net/http"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/report"
	"eventbook/web/live"
	"eventbook/web/view/history/comparepage"
)

func comparePage(r *request) (*response, error) {
	// Without git there are no refs to suggest, and versions can still be compared.
	refs, _ := r.server.site.Repository().Refs(r.context())
	form := comparepage.Form{Refs: refs, Current: r.server.site.Current().Origin("", 0).Branch}
	if form.Base, form.Head = r.baseAndHead(); form.Base+form.Head == "" {
		return r.page(comparepage.FormPage(r.portal, form, 0, ""))
	}
	review, err := r.review(form.Base, form.Head)
	if p, told := errors.AsType[httpError](err); told && p.status < http.StatusInternalServerError {
		return r.page(comparepage.FormPage(r.portal, form, p.status, p.message))
	} else if err != nil {
		return nil, err
	}
	return r.page(comparepage.ReviewPage(r.portal, review, form, r.query()))
}

// compareJSON answers as "eventbook diff --format json" does.
func compareJSON(r *request) (*response, error) {
	base, head := r.baseAndHead()
	if base+head == "" {
		return nil, httpError{http.StatusBadRequest, "Name a base, a head or both: two refs, or two versions such as depot/parcel-scanned@1.0.0."}
	}
	review, err := r.review(base, head)
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	if err := (report.Review{Report: review.Report, Design: review.Design}).Write(&body, report.JSON); err != nil {
		return nil, err
	}
	return newResponse("application/json", body.Bytes()), nil
}

func (r *request) baseAndHead() (base, head string) {
	return strings.TrimSpace(r.query().Get("base")), strings.TrimSpace(r.query().Get("head"))
}

// review compares two refs or two versions. A tag may look like a version, and then wins.
func (r *request) review(base, head string) (comparepage.Review, error) {
	if base == "" && strings.Contains(head, ":") {
		base = live.HeadOf(head)
	}
	from, err := r.commit(cmp.Or(base, "HEAD"))
	if event, _, versioned := strings.Cut(base, "@"); err != nil && versioned && strings.Contains(event, "/") {
		return r.reviewVersions(base, cmp.Or(head, event))
	} else if err != nil {
		return comparepage.Review{}, err
	}
	to := live.NamedCommit{Name: live.WorkTree, Commit: live.WorkTree}
	if head != "" && head != live.WorkTree {
		if to, err = r.commit(head); err != nil {
			return comparepage.Review{}, err
		}
	}
	review, err := r.server.site.Repository().Review(r.context(), from.Commit, to.Commit, r.portal.Today)
	if incomparable, ok := errors.AsType[live.IncomparableError](err); ok {
		return comparepage.Review{}, httpError{http.StatusUnprocessableEntity, "The two cannot be compared: " + incomparable.Error() + "."}
	} else if err != nil {
		return comparepage.Review{}, err
	}
	if base == "" {
		from.Name = cmp.Or(r.server.site.Current().Origin("", 0).Branch, from.Name)
	}
	return comparepage.ReviewOfRefs(r.portal, review, from.Name, to.Name, from.Commit), nil
}

func (r *request) reviewVersions(base, head string) (comparepage.Review, error) {
	var sides [2]*catalog.Event
	for i, name := range [...]string{base, head} {
		service, reference, ok := strings.Cut(name, "/")
		if !ok {
			return comparepage.Review{}, httpError{http.StatusBadRequest, "A version can be compared only with another, and " + name + " names none."}
		}
		found, err := r.resolveEvent(service, reference)
		if err != nil {
			return comparepage.Review{}, err
		}
		sides[i] = found.Event
	}
	beside := sides[0].Historical == nil && sides[0] != sides[1] && sides[0].ID == sides[1].ID
	// Who is on the later of two published versions already has nothing to adapt to.
	pair := change.Pair{Before: sides[0], After: sides[1], Beside: beside, Moving: beside}
	changes := change.Review([]change.Pair{pair}, r.snapshot, r.snapshot, r.portal.Today)
	// Both sides have been read, whatever other file cannot be.
	changes.Gaps = nil
	return comparepage.ReviewOfVersions(r.portal, changes, pair), nil
}
