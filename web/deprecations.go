package web

import (
	"strings"

	"eventbook/catalog/check/retire"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/history"
	"eventbook/web/feed"
	"eventbook/web/filter"
	"eventbook/web/view"
	"eventbook/web/view/history/deprecationpage"
)

// maxInCalendar caps the subscribers that one entry of a calendar names.
const maxInCalendar = 20

func deprecationsCalendar(r *request) (*response, error) {
	scope := filter.Scope(r.snapshot, r.query())
	plans, facets := filter.Plans(r.edition.Plans(), scope)
	calendar := feed.Calendar{
		Name:  r.feedTitle("deprecations", facets),
		URL:   r.absoluteURL(view.FilteredPath("/deprecations", scope.Encode())),
		Today: r.portal.Today,
	}
	// The dates come from the files, so the calendar is whole even without the history.
	archive, _ := r.archive(settledWait)
	for _, plan := range plans {
		if plan.Sunset != nil {
			calendar.Sunsets = append(calendar.Sunsets, r.sunset(plan, archive))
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

// sunset counts each change to the event as a revision. The archive may be nil.
func (r *request) sunset(plan *retire.Plan, archive *history.Archive) feed.Sunset {
	link := r.absoluteURL(deprecationpage.PlanPath(plan))
	sunset := feed.Sunset{
		Key: plan.Key.String(), Subject: plan.Subject(), Day: plan.Sunset.Value, Since: plan.Since.Get(),
		URL: link, Description: describePlan(plan) + link,
	}
	if archive != nil {
		for i, entry := range archive.Changelog(plan.Event.ID) {
			if sunset.Sequence = i; entry.Commit.Time.After(sunset.Modified) {
				sunset.Modified = entry.Commit.Time
			}
		}
	}
	return sunset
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
	for _, standing := range retire.AllProgress() {
		var names []string
		for _, subscriber := range plan.With(standing) {
			if len(names) == maxInCalendar {
				names = append(names, "and others")
				break
			}
			names = append(names, subscriber.Title)
		}
		line(standing.Label()+": ", strings.Join(names, ", "))
	}
	return text.String()
}
