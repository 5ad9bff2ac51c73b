package lint

import (
	"cmp"
	"maps"
	"slices"

	"eventbook/catalog"
)

// Scorecard sums up the latest versions of a team's or a service's events, and
// the findings that count against it.
type Scorecard struct {
	// Events is how many there are, and Ready how many a subscriber could build to.
	Events, Ready int
	Tally
	Waived int

	points int
	gaps   map[catalog.Rule]Gap
}

// Gap is an item that is open on some checklists.
type Gap struct {
	Rule     catalog.Rule
	Title    string
	Severity catalog.Severity
	Events   int
	// First is the first of those events.
	First *catalog.Event
	// Finding is the one that concerns the most events. Its fix says how to close the gap.
	Finding Finding
}

// stepTitles words the commonest gaps as things to do.
var stepTitles = map[catalog.Rule]string{
	"no-owner":                 "Name an owner",
	"no-meaning":               "Say what each event means",
	"no-publication-moment":    "Say when events are published",
	"no-identity":              "Say how to recognise a repeat",
	"no-retention":             "Say how long events are kept",
	"no-replay":                "Say what a replay brings",
	"no-example":               "Give each event an example",
	"undescribed-fields":       "Describe the fields",
	"undescribed-values":       "Explain the fixed values",
	"undeclared-content-model": "Say whether fields may be added",
	"incomplete-manual":        "Write the manual",
}

// Step words the gap as a thing to do.
func (g Gap) Step() string { return cmp.Or(stepTitles[g.Rule], "Mend the findings of "+string(g.Rule)) }

// TakesOneEdit reports whether a single edit closes the gap for all its events.
func (g Gap) TakesOneEdit() bool { return g.Finding.OneEdit && len(g.Finding.Events) >= g.Events }

// maxSteps is how many steps are worth planning at a time.
const maxSteps = 3

// NextSteps returns the few gaps that would mend the most events. Of two that mend as many, the
// graver comes first, then one that readiness waits for, and then one that takes a single edit.
func (c *Scorecard) NextSteps() []Gap {
	merit := func(gap Gap) int {
		points := 4 * weight(gap.Severity)
		if isNeededForReadiness(gap.Rule) {
			points += 2
		}
		if gap.TakesOneEdit() {
			points++
		}
		return points
	}
	steps := slices.SortedFunc(maps.Values(c.gaps), func(a, b Gap) int {
		return cmp.Or(b.Events-a.Events, merit(b)-merit(a), cmp.Compare(a.Rule, b.Rule))
	})
	return steps[:min(len(steps), maxSteps)]
}

// Percent returns the mean score of the events, or 100 when there are none.
func (c *Scorecard) Percent() int {
	if c.Events == 0 {
		return 100
	}
	return c.points / c.Events
}

// Gaps returns the open items: the gravest first, and then the most common.
func (c *Scorecard) Gaps() []Gap {
	return slices.SortedFunc(maps.Values(c.gaps), func(a, b Gap) int {
		return cmp.Or(weight(b.Severity)-weight(a.Severity), b.Events-a.Events, cmp.Compare(a.Rule, b.Rule))
	})
}

func (c *Scorecard) add(event *catalog.Event, items []Item, score Score) {
	c.Events++
	if c.points += score.Percent; score.Ready {
		c.Ready++
	}
	for _, item := range items {
		if item.Done {
			continue
		}
		gap := c.gaps[item.Rule]
		if gap.Events == 0 || weight(item.Severity) > weight(gap.Severity) {
			gap.Rule, gap.Title, gap.Severity = item.Rule, item.Title, item.Severity
		}
		gap.Events++
		gap.First = cmp.Or(gap.First, event)
		c.gaps[item.Rule] = gap
	}
}

func newReport(snapshot *catalog.Snapshot) *Report {
	blank := func() *Scorecard { return &Scorecard{gaps: map[catalog.Rule]Gap{}} }
	r := &Report{
		Scores: make(map[*catalog.Event]Score, len(snapshot.Events)),
		Total:  blank(), Teams: map[string]*Scorecard{}, Services: map[string]*Scorecard{},
	}
	for _, team := range snapshot.Teams {
		r.Teams[team.ID] = blank()
	}
	for _, service := range snapshot.Services {
		r.Services[service.ID] = blank()
	}
	return r
}

// cards returns the whole's scorecard with those of some services and teams.
func (r *Report) cards(services []*catalog.Service, teams []*catalog.Team) []*Scorecard {
	cards := []*Scorecard{r.Total}
	for _, service := range services {
		cards = append(cards, r.Services[service.ID])
	}
	for _, team := range teams {
		if team != nil {
			cards = append(cards, r.Teams[team.ID])
		}
	}
	return cards
}

func (r *Report) score(event *catalog.Event, items []Item, lacks []string) {
	r.Scores[event] = scoreOf(items, lacks)
	if event == event.Latest() {
		for _, card := range r.cards([]*catalog.Service{event.Service}, []*catalog.Team{event.Owner}) {
			card.add(event, items, r.Scores[event])
		}
	}
}

func (r *Report) tally() {
	for _, f := range r.Findings {
		for _, card := range r.cards(f.Services(), f.Teams()) {
			card.Tally.add(f.Severity)
			if gap, open := card.gaps[f.Rule]; open && len(f.Events) > len(gap.Finding.Events) {
				gap.Finding = f
				card.gaps[f.Rule] = gap
			}
		}
	}
	for _, f := range r.Waived {
		for _, card := range r.cards(f.Services(), f.Teams()) {
			card.Waived++
		}
	}
}
