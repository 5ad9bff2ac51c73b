package change

import (
	"slices"

	"eventbook/catalog"
)

// mentionsOf returns the handles of the teams that are hit, each once. Those of
// teams that something breaks come first, since a forge notifies only so many.
func mentionsOf(events []Event, base *catalog.Snapshot) []string {
	var broken, others []string
	for _, event := range events {
		for _, c := range event.Changes {
			for _, hit := range c.Subscribers {
				if c.Class == Breaking {
					broken = append(broken, handlesOf(hit, base)...)
				} else {
					others = append(others, handlesOf(hit, base)...)
				}
			}
		}
	}
	slices.Sort(broken)
	slices.Sort(others)
	broken = slices.Compact(broken)
	others = slices.DeleteFunc(slices.Compact(others), func(handle string) bool {
		_, listed := slices.BinarySearch(broken, handle)
		return listed
	})
	return append(broken, others...)
}

// handlesOf asks only the base, so that a change can neither add a handle nor
// keep a team from being mentioned by giving its service another owner.
func handlesOf(hit Hit, base *catalog.Snapshot) []string {
	team := base.Team(hit.OwnerID)
	if service := base.Service(hit.Service); service != nil && service.Owner != nil {
		team = service.Owner
	}
	if team == nil {
		return nil
	}
	return team.Mentions
}
