package deprecationpage

import (
	"net/url"
	"slices"
	"strconv"

	"eventbook/catalog/check/retire"
	"eventbook/web/eventview"
	"eventbook/web/filter"
	"eventbook/web/view"
	"eventbook/web/wording"
)

// timeline is one page of /deprecations.
type timeline struct {
	scope url.Values
	menus []view.FacetMenu
	pager view.Pager
	// all counts the plans before filtering, and totals those of each stage after it.
	all    int
	totals map[retire.Stage]int
	// shown holds the plans of each stage that are on this page.
	shown map[retire.Stage][]*retire.Plan
}

// DeprecationsPage lists the events and fields that are going away, the most pressing first.
func DeprecationsPage(p *view.Portal, query url.Values) view.Page {
	all, scope := p.Plans(), filter.Scope(p.Snapshot, query)
	plans, facets := filter.Plans(all, scope)
	t := timeline{scope: scope, menus: p.FilterMenus(facets, len(plans), scope), all: len(all), totals: map[retire.Stage]int{}, shown: map[retire.Stage][]*retire.Plan{}}
	for _, plan := range plans {
		t.totals[plan.Stage(p.Today)]++
	}
	plans, t.pager = view.Paginate(retire.ByStage(plans, p.Today), view.PageSize, view.Paged(scope, query))
	for _, plan := range plans {
		stage := plan.Stage(p.Today)
		t.shown[stage] = append(t.shown[stage], plan)
	}
	return view.Page{Title: "Deprecations", Side: p.MenuNav(t.menus), Follows: scope.Encode(), Body: deprecations(p, t)}
}

// PlanPath returns the path of what a plan is about.
func PlanPath(plan *retire.Plan) string { return eventview.FieldPath(plan.Event, plan.Field) }

func planKind(plan *retire.Plan) string {
	switch {
	case plan.Channel != nil:
		return "channel"
	case plan.Field.Header:
		return "header"
	case plan.Field.Row != nil:
		return "field"
	case len(plan.Event.Versions) > 1:
		return "version"
	}
	return string(plan.Event.Message.Kind)
}

// planTone returns the tone of a plan's mark and of the days that it has left.
func planTone(p *view.Portal, plan *retire.Plan) string {
	const soon = 90
	switch stage := plan.Stage(p.Today); {
	case stage == retire.Overdue:
		return "error"
	case stage != retire.Upcoming:
		return ""
	case plan.Sunset.Value.DaysAfter(p.Today) <= soon:
		return "warning"
	}
	return "info"
}

// noticeElapsed returns how much of the time from a deprecation to its sunset
// has passed, as in "40%". It is "" unless both dates are stated and in order.
func noticeElapsed(p *view.Portal, plan *retire.Plan) string {
	since, sunset := plan.Since.Get(), plan.Sunset.Get()
	if since == "" || sunset <= since {
		return ""
	}
	return strconv.Itoa(min(max(100*p.Today.DaysAfter(since)/sunset.DaysAfter(since), 0), 100)) + "%"
}

// subscribersWith returns a plan's subscribers that have come equally far. Those that a scope
// asks about come first, so that no cap hides them.
func subscribersWith(plan *retire.Plan, progress retire.Progress, scope url.Values) []retire.Subscriber {
	var asked, others []retire.Subscriber
	for _, s := range plan.With(progress) {
		if inScope(s, scope) {
			asked = append(asked, s)
		} else {
			others = append(others, s)
		}
	}
	return slices.Concat(asked, others)
}

func inScope(s retire.Subscriber, scope url.Values) bool {
	return s.ID == scope.Get("subscriber") || s.Owner != nil && s.Owner.ID == scope.Get("team")
}

// progressLines sums up who has yet to move: in the whole catalog, or within a scope.
func progressLines(plan *retire.Plan, scope url.Values) (lines []string) {
	for _, progress := range retire.AllProgress() {
		found := filter.Keep(plan.With(progress), func(s retire.Subscriber) bool { return scope == nil || inScope(s, scope) })
		switch {
		case len(found) == 0:
		case scope.Has("subscriber"):
			lines = append(lines, progress.Label())
		case len(found) == 1:
			lines = append(lines, progress.Label()+": "+found[0].Title)
		default:
			lines = append(lines, progress.Label()+": "+wording.Count(len(found), "service"))
		}
	}
	return lines
}
