package registry

import (
	"cmp"
	"slices"
	"strings"
)

// Report is the result of comparing a whole catalog with a registry.
type Report struct {
	// Links are sorted by verdict, and then by event.
	Links []Link
	// Unclaimed lists the subjects that no contract accounts for.
	Unclaimed []string
}

// Report compares every event with what was read from the registry.
func (c *SubjectIndex) Report(state *State) *Report {
	r := new(Report)
	for _, latest := range c.snapshot.Events {
		for _, event := range latest.Versions {
			r.Links = append(r.Links, c.Links(event, state)...)
		}
	}
	order := Verdicts()
	slices.SortStableFunc(r.Links, func(a, b Link) int { return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict) })

	referred := map[string]bool{}
	for _, subject := range state.Subjects {
		for _, version := range cmp.Or(subject, &Subject{}).Versions {
			for _, s := range version.sources {
				referred[s.subject] = true
			}
		}
	}
	for _, name := range state.Names {
		// The key of a documented topic belongs to its events.
		topic, isKey := strings.CutSuffix(name, "-key")
		if c.byName[name] == nil && !referred[name] && (!isKey || c.byName[topic+"-value"] == nil) {
			r.Unclaimed = append(r.Unclaimed, name)
		}
	}
	return r
}

// SchemaUser is an event whose subject has a schema with some id.
type SchemaUser struct {
	Link
	Version *Version
}

// UsersOfSchema returns the events that a record with a schema id may be. Of the versions
// of an event it gives the one that documents that schema, or else the latest.
func (r *Report) UsersOfSchema(id int) (holders []SchemaUser) {
	places := map[string]int{}
	for _, link := range r.Links {
		versions := cmp.Or(link.Subject, &Subject{}).Versions
		i := slices.IndexFunc(versions, func(v *Version) bool { return v.ID == id })
		if i < 0 {
			continue
		}
		holder := SchemaUser{link, versions[i]}
		if place, listed := places[link.Event.ID]; !listed {
			places[link.Event.ID], holders = len(holders), append(holders, holder)
		} else if holder.fit() > holders[place].fit() {
			holders[place] = holder
		}
	}
	// On a shared subject, the events that the schema is about leave out the others.
	if slices.ContainsFunc(holders, SchemaUser.own) {
		holders = slices.DeleteFunc(holders, func(h SchemaUser) bool { return h.Shared && !h.own() })
	}
	return holders
}

func (h SchemaUser) own() bool {
	return h.Event.Message.Payload != nil && h.Version.comparisonWith(h.Event).hasOwnType
}

func (h SchemaUser) fit() (fit int) {
	if h.own() && h.Version.comparisonWith(h.Event).same() {
		fit += 2
	}
	if h.Event == h.Event.Latest() {
		fit++
	}
	return fit
}
