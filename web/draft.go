package web

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/design"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/payload/example"
	"eventbook/web/eventview"
	"eventbook/web/view"
	"eventbook/web/view/event/eventpage"
	"eventbook/web/view/history/designpage"
	"eventbook/web/wording"
)

// draftLimit bounds a pasted draft, as a form encodes it.
var draftLimit = bodyLimit{bytes: 2 << 20, hint: "Commit a larger draft to a branch, and compare that."}

// draftFormPage also has the catalog indexed, while the visitor fetches the draft.
func draftFormPage(r *request) (*response, error) {
	r.edition.PrepareForDrafts()
	r.portal.ReloadURL = ""
	return r.page(designpage.FormPage(r.portal, designpage.Form{}))
}

// draftPage reviews a pasted draft, and keeps nothing of it.
func draftPage(r *request) (*response, error) {
	// To reload the page would lose what the visitor is typing.
	r.portal.ReloadURL = ""
	// A form that cannot be read has no draft, which is reported as such.
	values, _ := url.ParseQuery(string(r.body))
	form := designpage.Form{Text: values.Get("draft"), File: values.Get("file")}
	if strings.TrimSpace(form.Text) == "" {
		return r.refuseDraft(form, "There is no draft. Paste a contract into the box.")
	}
	draft, err := r.edition.ReviewDraft(r.context(), form.File, form.Text, r.portal.Today)
	if errors.Is(err, design.ErrDraftPath) {
		return r.refuseDraft(form, wording.Capitalize(err.Error())+".")
	} else if err != nil {
		return nil, err
	}
	page := designpage.Draft{Draft: draft, Form: form}
	if len(draft.Events) > 0 {
		chosen := slices.IndexFunc(draft.Events, func(e *catalog.Event) bool { return e.VersionPath() == values.Get("event") })
		page.Shown = draft.Events[max(chosen, 0)]
		portal := r.portalOfDraft(draft, page.Shown)
		page.Page, page.PageContents = eventpage.Draft(portal, draftEventView(portal, page.Shown))
	}
	res, err := r.page(designpage.DraftPage(r.portal, page))
	if err != nil {
		return nil, err
	}
	return res.noStore(), nil
}

func (r *request) refuseDraft(form designpage.Form, refusal string) (*response, error) {
	form.Refusal = refusal
	res, err := r.page(designpage.FormPage(r.portal, form))
	if err != nil {
		return nil, err
	}
	return res.withStatus(http.StatusBadRequest).noStore(), nil
}

// portalOfDraft returns the setting of a draft's event. What only the draft has, such
// as a new channel, has no page, so its links stay on this one.
func (r *request) portalOfDraft(draft *design.Draft, event *catalog.Event) *view.Portal {
	// The copy shares the renderer, which tells the layout whether the page has a diagram.
	r.portal.Prose()
	portal := *r.portal
	portal.Snapshot, portal.LinkOverrides = draft.Snapshot, map[string]string{}
	keepHere := func(exists bool, path string) {
		if !exists {
			portal.LinkOverrides[path] = "#draft-page"
		}
	}
	for _, own := range draft.Events {
		keepHere(r.snapshot.Event(own.ID) != nil, own.Path())
	}
	if team := event.Owner; team != nil {
		keepHere(r.snapshot.Team(team.ID) != nil, team.Path())
	}
	keepHere(r.snapshot.Service(event.Service.ID) != nil, event.Service.Path())
	for _, channel := range event.Channels {
		if channel.Channel != nil {
			keepHere(r.snapshot.Channel(channel.Channel.ID) != nil, channel.Channel.Path())
		}
	}
	return &portal
}

func draftEventView(portal *view.Portal, event *catalog.Event) *eventview.View {
	details := eventview.Details{CheckedExamples: example.Of(event), Review: lint.Event(portal.Snapshot, event, portal.Today)}
	return eventview.New(eventview.Summarize(portal.Catalog(), event, eventview.Past{}), details)
}
