// Package notify tells teams what has changed under them and which sunsets are
// near, in Slack, in Microsoft Teams or as plain JSON.
//
// It judges nothing itself. Who is hit comes from package change, and who has
// yet to move from package retire.
package notify

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/support/textutil"
)

// Message is all that one team is told in one run.
type Message struct {
	// Team and TeamName are empty for the services that have no owner.
	Team, TeamName string
	// Catalog is the portal's title, or "".
	Catalog string
	Today   catalog.Date
	// Since and Commit are the ends of what was compared. Both are empty if nothing was.
	Since, Commit string
	// URL is the portal's list of all that concerns the team, or "".
	URL string
	// Items come with the most pressing first.
	Items []Item
}

// Impact is what an item means for a team.
type Impact string

// The impacts, the most pressing first.
const (
	Breaking    Impact = "breaking"
	Sunset      Impact = "sunset"
	Meaning     Impact = "meaning"
	Deprecation Impact = "deprecation"
)

func (i Impact) rank() int { return slices.Index([]Impact{Breaking, Sunset, Meaning, Deprecation}, i) }

// Item is one change or one sunset, with what a team must do about it. Its texts
// for people have been through plain.
type Item struct {
	Impact Impact `json:"impact"`
	// Kind is that of the change, and is empty for a sunset.
	Kind    change.Kind `json:"kind,omitempty"`
	Event   string      `json:"event"`
	Version string      `json:"version,omitempty"`
	Path    string      `json:"path,omitempty"`
	// Title and Owner name the event and the team that publishes it.
	Title string `json:"title"`
	Owner string `json:"owner,omitempty"`
	What  string `json:"message"`
	// Before and After are set where the words themselves are what has changed.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Services are those of the team that the item concerns.
	Services []Service `json:"services"`
	Advice
	URL string `json:"url,omitempty"`
}

// Service is a service that an item concerns, and the reason in words that follow its name.
type Service struct {
	ID  string `json:"id"`
	Why string `json:"why"`
}

// Advice is what a team must do, and by when.
type Advice struct {
	Action string `json:"action"`
	// By is the last day to act. It is today for what cannot wait, and empty for what has no date.
	By catalog.Date `json:"by,omitempty"`
	// Note is the publisher's own word: the note of a deprecation, or the reason for a waiver.
	Note string `json:"note,omitempty"`
}

// News is what there is to tell.
type News struct {
	Snapshot *catalog.Snapshot
	Today    catalog.Date
	// Changes may be nil. They lead from the commit Since to Snapshot, which was read at Commit.
	Changes       *change.Report
	Since, Commit string
	// Sunsets asks for the reminders that are due today.
	Sunsets bool
	// PortalURL has no slash at its end. Without it, messages have no links.
	PortalURL string
}

// composer collects the items of each team.
type composer struct {
	News
	messages map[string]*Message
}

// Messages returns one message for each team that has anything to hear, by team id.
func (n News) Messages() []*Message {
	c := &composer{News: n, messages: map[string]*Message{}}
	if n.Changes != nil {
		c.addChanges()
	}
	if n.Sunsets {
		c.addSunsets()
	}
	messages := slices.SortedFunc(maps.Values(c.messages), func(a, b *Message) int { return cmp.Compare(a.Team, b.Team) })
	for _, m := range messages {
		slices.SortStableFunc(m.Items, mostPressingFirst)
	}
	return messages
}

func mostPressingFirst(a, b Item) int {
	const never catalog.Date = "9999-12-31"
	return cmp.Or(cmp.Compare(cmp.Or(a.By, never), cmp.Or(b.By, never)), a.Impact.rank()-b.Impact.rank())
}

// recipient is a service that an item concerns, with its team.
type recipient struct {
	Service
	team, teamName string
}

// add gives an item to the teams of some services, and names only their own to each.
func (c *composer) add(item Item, recipients []recipient) {
	added := map[string]bool{}
	for _, r := range recipients {
		m := c.messageFor(r)
		if !added[r.team] {
			added[r.team], m.Items = true, append(m.Items, item)
		}
		last := &m.Items[len(m.Items)-1]
		last.Services = append(last.Services, r.Service)
	}
}

func (c *composer) messageFor(r recipient) *Message {
	if c.messages[r.team] == nil {
		list := "/deprecations"
		if c.Changes != nil {
			list = "/changes"
		}
		c.messages[r.team] = &Message{
			Team: r.team, TeamName: plain(r.teamName, maxNameLength), Catalog: plain(c.Snapshot.Config.Title, maxNameLength),
			Today: c.Today, Since: c.Since, Commit: c.Commit, URL: c.link(list+"?"+url.Values{"team": {r.team}}.Encode(), ""),
		}
	}
	return c.messages[r.team]
}

// itemAbout returns an item that so far only names an event, and links to a place on its page.
func (c *composer) itemAbout(event *catalog.Event, anchor string) Item {
	path := event.Path()
	if event != event.Latest() {
		path = event.VersionPath()
	}
	item := Item{Event: event.ID, Version: event.Version(), Title: plain(event.Title(), maxNameLength), URL: c.link(path, anchor)}
	if event.Owner != nil {
		item.Owner = plain(event.Owner.Name, maxNameLength)
	}
	return item
}

func (c *composer) link(path, anchor string) string {
	switch {
	case c.PortalURL == "":
		return ""
	case anchor == "":
		return c.PortalURL + path
	}
	return c.PortalURL + path + "#" + url.PathEscape(anchor)
}

// ServiceNames lists the services that a message concerns.
func (m *Message) ServiceNames() string {
	var names []string
	for _, item := range m.Items {
		for _, service := range item.Services {
			names = append(names, service.ID)
		}
	}
	slices.Sort(names)
	return textutil.Enumerate(slices.Compact(names), maxListedServices)
}
