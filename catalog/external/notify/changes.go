package notify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/retire"
)

// addChanges adds each change for the teams that it hits.
func (c *composer) addChanges() {
	for i := range c.Changes.Events {
		review := &c.Changes.Events[i]
		for j := range review.Changes {
			if changed := &review.Changes[j]; len(changed.Subscribers) > 0 {
				c.add(c.changeItem(review.Pair, changed), recipientsOf(changed.Subscribers))
			}
		}
	}
}

func recipientsOf(hits []change.Hit) (recipients []recipient) {
	for _, hit := range hits {
		recipients = append(recipients, recipient{Service{hit.Service, hit.Why.Text()}, hit.OwnerID, hit.Owner.Name})
	}
	return recipients
}

func (c *composer) changeItem(pair change.Pair, changed *change.Change) Item {
	event := pair.Event()
	if changed.Kind == change.EventRemoved {
		// The later side may be a subscriber's copy, which has another owner.
		event = pair.Before
	}
	item := c.itemAbout(event, changed.Anchor)
	item.Impact, item.Kind, item.Path = impactOf(changed), changed.Kind, changed.Path
	item.What, item.Advice = plain(changed.Message, maxTextLength), c.adviceOnChange(pair, changed)
	item.Before, item.After = changedWords(changed)
	if changed.Exemption == change.Waived && item.Note == "" {
		item.Note = plain(changed.Why, maxTextLength)
	}
	return item
}

func impactOf(changed *change.Change) Impact {
	switch {
	case changed.Kind == change.Deprecated:
		return Deprecation
	case changed.Class == change.Meaning:
		return Meaning
	}
	// A safe change hits only those whom it breaks, such as a subscriber whose range the new version leaves.
	return Breaking
}

// changedWords returns the two sides of a rewording, without the middle of what they share.
func changedWords(changed *change.Change) (before, after string) {
	var was, is strings.Builder
	for _, span := range changed.Excerpt() {
		if span.Op != change.Inserted {
			was.WriteString(span.Text)
		}
		if span.Op != change.Deleted {
			is.WriteString(span.Text)
		}
	}
	return plain(was.String(), maxTextLength), plain(is.String(), maxTextLength)
}

func (c *composer) adviceOnChange(pair change.Pair, changed *change.Change) Advice {
	switch {
	case pair.Beside:
		return c.adviceOnNewVersion(pair)
	case changed.Kind == change.Deprecated || changed.Kind == change.SunsetChanged:
		return c.adviceOnDeprecation(pair.After, changed)
	case changed.Kind == change.EventRemoved:
		return Advice{Action: moveAction(c.successorOfRemoved(pair.Before)), By: c.Today}
	case pair.Before != nil && pair.Before.Status(c.Today) == catalog.Draft:
		return Advice{Action: "Update what you have built on this draft. It may change again without notice."}
	case changed.Kind == change.StatusChanged && pair.After.Status(c.Today) == catalog.Retired:
		return Advice{Action: moveAction(retire.SuccessorOf(c.Snapshot, pair.After)), By: c.Today}
	case changed.Kind == change.VersionChanged:
		return Advice{Action: "Check that your service can read this version, and add it to versions in your subscription.", By: c.Today}
	case changed.Class != change.Meaning:
		return Advice{Action: "Update your service to the new contract.", By: c.Today}
	case changed.Kind == change.MeaningChanged:
		return Advice{Action: "Check that your service is still right under the new meaning. No code will notice it.", By: c.Today}
	}
	return Advice{Action: "Read the change, and check that your service still understands the event in the same way."}
}

// adviceOnNewVersion is for a subscriber that accepts a version which is published beside its own.
func (c *composer) adviceOnNewVersion(pair change.Pair) Advice {
	old := cmp.Or(pair.Before.Version(), "the one before")
	action := fmt.Sprintf("Your subscription also accepts this version. Make your service read it, or limit versions to %s, which stays published.", old)
	advice := Advice{Action: plain(action, maxTextLength)}
	if kept := pair.After.AtVersion(pair.Before.Version()); kept != nil {
		advice.By = c.deadline(kept.Lifecycle().Deprecation.Sunset.Get())
	}
	return advice
}

// adviceOnDeprecation is for a change that announces the end of an event or a field. Its After is the sunset.
func (c *composer) adviceOnDeprecation(event *catalog.Event, changed *change.Change) Advice {
	if changed.Part == change.Contract {
		for _, notice := range catalog.ChannelNotices(event) {
			if string(notice.Sunset.Get()) == changed.After {
				return c.adviceToMove(notice.Deprecation, retire.SuccessorOfChannel(notice))
			}
		}
		return c.adviceToMove(event.Contract.Deprecation, retire.SuccessorOf(c.Snapshot, event))
	}
	layout := event.WholeFieldIndex()
	table := layout.Fields
	if changed.Part == change.Headers {
		table = layout.Headers
	}
	sunset, paths := catalog.Date(changed.After), table.SamePaths(changed.Path)
	// Alternatives may have a field at the same path that is not deprecated.
	for _, row := range table.Rows {
		if keys := row.Contract; keys != nil && keys.Deprecation.Stated() && keys.Deprecation.Sunset.Get() == sunset && slices.Contains(paths, catalog.PlainPath(row.Path)) {
			return c.adviceToMove(keys.Deprecation, retire.Successor{Name: keys.Deprecation.ReplacedBy.Get()})
		}
	}
	return Advice{Action: moveAction(retire.Successor{}), By: c.deadline(sunset)}
}

// successorOfRemoved returns what replaces a version that is gone. The versions that lay beside it may be gone too.
func (c *composer) successorOfRemoved(removed *catalog.Event) retire.Successor {
	event := *removed
	event.Versions = nil
	if now := c.Snapshot.Event(removed.ID); now != nil && !now.IsSubscribersCopy() {
		event.Versions = now.Versions
	}
	return retire.SuccessorOf(c.Snapshot, &event)
}
