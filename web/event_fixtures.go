package web

import (
	"net/http"

	"eventbook/catalog"
	"eventbook/catalog/payload/example"
	"eventbook/catalog/payload/fixture"
)

// eventFixtureSet is an event's checked examples and the fixtures made from them.
type eventFixtureSet struct {
	examples []example.Checked
	pack     *fixture.Pack
	// err says why there is no pack.
	err error
}

// examplesAndFixtures makes both at the cost of compiling the event's schemas once.
func (r *request) examplesAndFixtures(event *catalog.Event, earlier []*catalog.Event) eventFixtureSet {
	type fixturesKey struct {
		event   *catalog.Event
		earlier string
	}
	key := fixturesKey{event: event}
	for _, version := range earlier {
		key.earlier += version.PinnedPath()
	}
	return shared(r, key, func() (set eventFixtureSet) {
		compiled := *event
		compiled.Message = event.Message.CompiledOnce()
		set.examples = example.Of(&compiled)
		set.pack, set.err = fixture.Build(&compiled, set.examples, earlier)
		return set
	})
}

// versionsForFixtures returns the earlier versions that an event's pack has cases for.
func (r *request) versionsForFixtures(event *catalog.Event) ([]*catalog.Event, error) {
	// Nothing comes before an event without a version, so it need not wait for history.
	if event.Version() == "" {
		return nil, nil
	}
	past, err := r.eventHistory(event.ID, longWait)
	if err != nil {
		return nil, err
	}
	return past.EarlierVersions(r.context(), event.Version(), 1)
}

// eventFixtures serves the fixture pack as a zip file.
func eventFixtures(r *request, event *catalog.Event) (*response, error) {
	earlier, err := r.versionsForFixtures(event)
	if err != nil {
		return nil, err
	}
	set := r.examplesAndFixtures(event, earlier)
	if set.err != nil {
		return nil, httpError{http.StatusUnprocessableEntity, set.err.Error() + "."}
	}
	archive, err := set.pack.Zip()
	if err != nil {
		return nil, err
	}
	return attachment(set.pack.Name()+".zip", "application/zip", archive), nil
}
