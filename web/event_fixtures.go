package web

import (
	"net/http"

	"eventbook/catalog"
	"eventbook/catalog/payload/example"
	"eventbook/catalog/payload/fixture"
)

// examplesAndFixtures returns an event's checked examples and the fixtures made from them,
// at the cost of compiling its schemas once. The error says why there is no pack.
func examplesAndFixtures(event *catalog.Event, earlier []*catalog.Event) ([]example.Checked, *fixture.Pack, error) {
	compiled := *event
	compiled.Message = event.Message.CompiledOnce()
	examples := example.Of(&compiled)
	pack, err := fixture.Build(&compiled, examples, earlier)
	return examples, pack, err
}

// eventFixtures serves the fixture pack as a zip file.
func eventFixtures(r *request, event *catalog.Event) (*response, error) {
	story, err := r.eventHistory(event.ID, longWait)
	if err != nil {
		return nil, err
	}
	earlier, err := story.EarlierVersions(r.context(), event.Version(), 1)
	if err != nil {
		return nil, err
	}
	_, pack, err := examplesAndFixtures(event, earlier)
	if err != nil {
		return nil, httpError{http.StatusUnprocessableEntity, err.Error() + "."}
	}
	archive, err := pack.Zip()
	if err != nil {
		return nil, err
	}
	return attachment(pack.Name()+".zip", "application/zip", archive), nil
}
