package web

import (
	"errors"
	"slices"
	"strings"

	"eventbook/catalog/check/retire"
	"eventbook/catalog/format/manual"
	"eventbook/web/eventview"
	"eventbook/web/feed"
	"eventbook/web/filter"
	"eventbook/web/view"
	"eventbook/web/view/history/deprecationpage"
)

// maxInCalendar caps the subscribers that one entry of a calendar names.
const maxInCalendar = 20

func deprecationsPage(r *request) (*response, error) {
	query, err := r.followRenames()
	if err != nil {
		return nil, err
	}
	return r.page(deprecationpage.DeprecationsPage(r.portal, query))
}

func deprecationsCalendar(r *request) (*response, error) {
	query, err := r.followRenames()
	if err != nil {
		return nil, err
	}
	scope, notices := filter.Scope(r.snapshot, query), r.portal.Catalog().Notices()
	all, err := r.plans(longWait)
	if err != nil {
		return nil, err
	}
	plans, facets := filter.Plans(all, scope)
	calendar := feed.Calendar{
		Name: r.feedTitle("deprecations", facets), Description: notices.String(), Today: r.portal.Today,
		URL: r.absoluteURL(view.FilteredPath("/deprecations", scope.Encode())),
	}
	if missing := notices.Find(eventview.NoticeMissingSource); missing != nil {
		calendar.Incomplete = missing.Text.String()
	}
	if !slices.ContainsFunc(plans, func(plan *retire.Plan) bool { return plan.Sunset != nil }) {
		return newResponse(feed.CalendarType, calendar.Bytes()), nil
	}
	// An entry's UID and its revision come from the history. A calendar keeps its last
	// copy when a fetch fails, which is better than a copy in which those are wrong.
	archive, err := r.archive(longWait)
	if errors.Is(err, errHistoryPending) {
		return nil, err
	}
	revisions := newCalendarRevisions(r, archive)
	for _, plan := range plans {
		if plan.Sunset != nil {
			calendar.Sunsets = append(calendar.Sunsets, r.sunset(plan, revisions.of(plan)))
		}
	}
	return newResponse(feed.CalendarType, calendar.Bytes()), nil
}

// feedTitle tells a subscription from others that the same person may have.
func (r *request) feedTitle(noun string, facets []filter.Facet) string {
	title := r.portal.Title() + " " + noun
	if chosen := filter.Describe(facets); chosen != "" {
		title += " (" + chosen + ")"
	}
	return title
}

func (r *request) sunset(plan *retire.Plan, revision feed.Revision) feed.Sunset {
	link, description := r.absoluteURL(deprecationpage.PlanPath(plan)), describePlan(plan)
	summary := eventview.Summarize(r.portal.Catalog(), plan.Event, eventview.Past{})
	for _, kind := range []eventview.NoticeKind{eventview.NoticeUnreadable, eventview.NoticeStaleSource} {
		if notice := summary.Notices.Find(kind); notice != nil {
			description += notice.Text.String() + "\n"
		}
	}
	return feed.Sunset{Revision: revision, Subject: plan.Subject(), Day: plan.Sunset.Value, URL: link, Description: description + link}
}

// describePlan says nothing that changes from day to day, since a calendar is seldom fetched.
func describePlan(plan *retire.Plan) string {
	var text strings.Builder
	line := func(label, value string) {
		if value != "" {
			text.WriteString(label + value + "\n")
		}
	}
	line("", manual.PlainText(plan.Note.Get()))
	line("Use instead: ", plan.Successor.Name)
	line("Service: ", plan.Event.Service.Title)
	if owner := plan.Event.Owner; owner != nil {
		line("Owner: ", strings.TrimSpace(owner.Name+" "+owner.Email))
	}
	if plan.Since != nil {
		line("Deprecated: ", plan.Since.Value.Long())
	}
	for _, progress := range retire.AllProgress() {
		var names []string
		for _, subscriber := range plan.With(progress) {
			if len(names) == maxInCalendar {
				names = append(names, "and others")
				break
			}
			names = append(names, subscriber.Title)
		}
		line(progress.Label()+": ", strings.Join(names, ", "))
	}
	return text.String()
}
