package notify

import (
	"fmt"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/retire"
)

// addSunsets adds the reminders that are due today, for the teams that have yet to move.
func (c *composer) addSunsets() {
	for _, plan := range retire.Plans(c.Snapshot) {
		sunset := plan.Sunset.Get()
		if plan.Stage(c.Today) != retire.Upcoming || !slices.Contains(retire.ReminderDays(), sunset.DaysAfter(c.Today)) {
			continue
		}
		item, subject := c.itemAbout(plan.Event, plan.Field.Anchor()), "the event"
		if row := plan.Field.Row; row != nil {
			item.Path, subject = row.Path, "the field "+row.Path
		} else if plan.Channel != nil {
			subject = "the event on " + plan.Channel.Route.Label()
		}
		item.Impact, item.Advice = Sunset, c.adviceToMove(plan.Deprecation, plan.Successor)
		item.What = plain(fmt.Sprintf("The last day of %s is %s.", subject, sunset.Long()), maxTextLength)
		c.add(item, remainingOf(plan))
	}
}

func remainingOf(plan *retire.Plan) (recipients []recipient) {
	for _, subscriber := range plan.Remaining {
		r := recipient{Service: Service{subscriber.ID, progressText(subscriber.Progress)}}
		if team := subscriber.Owner; team != nil {
			r.team, r.teamName = team.ID, team.Name
		}
		recipients = append(recipients, r)
	}
	return recipients
}

func progressText(progress retire.Progress) string {
	switch progress {
	case retire.Staying:
		return "has yet to move"
	case retire.Moving:
		return "has begun to move"
	}
	return "may use it"
}

func (c *composer) adviceToMove(from catalog.Deprecation, to retire.Successor) Advice {
	return Advice{Action: moveAction(to), By: c.deadline(from.Sunset.Get()), Note: plain(from.Note.Get(), maxTextLength)}
}

func moveAction(successor retire.Successor) string {
	if successor.Name == "" {
		return "Stop using it."
	}
	return "Move to " + plain(successor.Name, maxNameLength) + "."
}

// deadline returns the last day to act on a sunset, which may be past or empty.
func (c *composer) deadline(sunset catalog.Date) catalog.Date {
	if sunset == "" {
		return ""
	}
	return max(sunset, c.Today)
}
