package filter

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/history"
)

// Changes is a catalog's history within a Scope.
type Changes struct {
	Archive *history.Archive
	// Scope also has the filter impact.
	Scope   url.Values
	Entries []*history.Entry
	Facets  []Facet

	snapshot *catalog.Snapshot
	// stragglers is nil if every subscriber has its publisher.
	stragglers map[*catalog.Event][]catalog.Party
}

// NewChanges returns the entries that pass a query's filters. Subscribers are
// today's, since the past is told to those who depend on the event now.
func NewChanges(snapshot *catalog.Snapshot, archive *history.Archive, query url.Values) *Changes {
	c := &Changes{Archive: archive, Scope: Scope(snapshot, query), snapshot: snapshot}
	if slices.ContainsFunc(snapshot.Events, change.IsUnsent) {
		c.stragglers = map[*catalog.Event][]catalog.Party{}
	}
	// History knows of renames that the files do not mention.
	if id := query.Get("event"); archive.Changelog(id) != nil {
		c.Scope.Set("event", id)
	} else if archive.Successor(id) != "" {
		c.Scope.Set("event", archive.Successor(id))
	}
	if id := c.Scope.Get("service"); snapshot.Service(id) == nil && archive.ServiceSuccessor(id) != "" {
		c.Scope.Set("service", archive.ServiceSuccessor(id))
	}
	if impact := strings.TrimSpace(query.Get("impact")); impact != "" {
		c.Scope.Set("impact", impact)
	}
	impact := property[*history.Entry]{"impact", "Impact", true, visitImpacts}
	c.Entries, c.Facets = applyFilters(archive.ReliableEntries(), slices.Insert(scopeProperties(c.event, c.publishers, c.owner, c.subscribers), 0, impact), c.Scope)
	return c
}

// ImpactWord returns the value of the filter impact that finds an impact.
func ImpactWord(impact history.Impact) string {
	return [...]string{history.NoImpact: "safe", history.AnnouncesRetirement: "deprecation", history.ChangesMeaning: "meaning", history.Breaks: "breaking"}[impact]
}

// visitImpacts gives an entry every impact that it has, so that a break hides no deprecation.
func visitImpacts(entry *history.Entry, v valueVisitor) {
	highest := entry.Impact()
	visitWord(ImpactWord(highest), v)
	for _, c := range entry.Changes {
		if impact := history.ImpactOf(c); impact != history.NoImpact && impact != highest {
			visitWord(ImpactWord(impact), v)
		}
	}
}

// CurrentEvent returns what has become of an entry's event, or nil if it is gone.
func (c *Changes) CurrentEvent(entry *history.Entry) *catalog.Event {
	return c.snapshot.Event(c.Archive.LastID(entry))
}

func (c *Changes) event(entry *history.Entry, v valueVisitor) {
	v(c.Archive.LastID(entry), entry.Title)
}

func (c *Changes) publishers(entry *history.Entry, v valueVisitor) {
	if event := c.CurrentEvent(entry); event != nil {
		visitPublishers(event, v)
	}
	if then := cmp.Or(c.snapshot.Service(entry.Service), c.snapshot.ServiceAliases[entry.Service]); then != nil {
		visitService(then, v)
	} else if c.Archive.ServiceSuccessor(entry.Service) == "" {
		visitWord(entry.Service, v)
	}
}

// owner visits the owner of the time too, so that a team hears of an event that leaves it.
func (c *Changes) owner(entry *history.Entry, v valueVisitor) {
	if event := c.CurrentEvent(entry); event != nil {
		visitTeam(event.Owner, v)
	}
	if then := c.snapshot.Team(entry.Owner); then != nil {
		visitTeam(then, v)
	} else if entry.Owner != "" {
		visitWord(entry.Owner, v)
	}
}

func (c *Changes) subscribers(entry *history.Entry, each func(*catalog.Service)) {
	events := []*catalog.Event{c.CurrentEvent(entry)}
	if events[0] == nil {
		events = c.subscriberCopies(entry)
	} else {
		for _, party := range c.stragglersOf(events[0]) {
			each(party.Service)
		}
	}
	for _, event := range events {
		for _, version := range event.Versions {
			for _, party := range version.Subscribers {
				each(party.Service)
			}
		}
	}
}

func (c *Changes) stragglersOf(event *catalog.Event) []catalog.Party {
	if _, known := c.stragglers[event]; !known && c.stragglers != nil {
		c.stragglers[event] = Stragglers(c.snapshot, event, c.Archive.Changelog(event.ID))
	}
	return c.stragglers[event]
}

// subscriberCopies finds an event that is gone in the contracts of those who still
// receive it, where it now stands under its name with no publisher.
func (c *Changes) subscriberCopies(entry *history.Entry) []*catalog.Event {
	last := c.Archive.Changelog(c.Archive.LastID(entry))[0]
	named := slices.Concat(c.snapshot.EventsByName[catalog.Slug(last.Name)], c.snapshot.EventsByName[path.Base(last.ID)])
	return slices.DeleteFunc(named, func(event *catalog.Event) bool { return len(event.Publishers) > 0 })
}
