package catalog

import (
	"cmp"
	"slices"
)

// ResolveStep returns the service that a step names, or nil, and the events that
// it may mean. Anything but one event leaves Step.Event unresolved.
func (s *Snapshot) ResolveStep(step Step) (*Service, []*Event) {
	id := Slug(step.Service)
	service := cmp.Or(s.Service(id), s.ServiceAliases[id])
	if step.Event == "" {
		return service, nil
	}
	return service, s.Resolve(step.Event, service)
}

// FlowAppearance is the steps at which an event occurs in a flow.
type FlowAppearance struct {
	Flow  *Flow
	Steps []int
}

// FlowAppearances maps the ids of events to the flows that they occur in. It
// resolves every step, so keep the result.
func (s *Snapshot) FlowAppearances() map[string][]FlowAppearance {
	all := map[string][]FlowAppearance{}
	for _, flow := range s.Flows {
		steps := map[string][]int{}
		for i, step := range flow.Steps {
			if _, events := s.ResolveStep(step); len(events) == 1 {
				steps[events[0].ID] = append(steps[events[0].ID], i)
			}
		}
		for id, at := range steps {
			all[id] = append(all[id], FlowAppearance{flow, at})
		}
	}
	return all
}

// Neighbours returns the nearest steps with an event on every way to the appearance
// and from it, each with the first condition met on that way.
func (a FlowAppearance) Neighbours() (before, after []Branch) {
	steps := a.Flow.Steps
	forwards, backwards := make([][]Branch, len(steps)), make([][]Branch, len(steps))
	for i, step := range steps {
		forwards[i] = step.Next
		for _, branch := range step.Next {
			backwards[branch.To] = append(backwards[branch.To], Branch{To: i, When: branch.When})
		}
	}
	return a.nearestEvents(backwards), a.nearestEvents(forwards)
}

func (a FlowAppearance) nearestEvents(ways [][]Branch) (found []Branch) {
	var queue []Branch
	for _, step := range a.Steps {
		queue = append(queue, ways[step]...)
	}
	// reached holds each step's condition. One that several ways lead to has no single condition.
	reached := map[int]string{}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		if when, seen := reached[at.To]; seen {
			if when != at.When {
				reached[at.To] = ""
			}
			continue
		}
		reached[at.To] = at.When
		if a.Flow.Steps[at.To].Event != "" {
			found = append(found, at)
			continue
		}
		for _, next := range ways[at.To] {
			queue = append(queue, Branch{To: next.To, When: cmp.Or(reached[at.To], next.When)})
		}
	}
	for i := range found {
		found[i].When = reached[found[i].To]
	}
	slices.SortFunc(found, func(x, y Branch) int { return x.To - y.To })
	return found
}
