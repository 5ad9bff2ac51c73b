package web

import (
	"net/http"

	"eventbook/catalog"
	"eventbook/catalog/example"
	"eventbook/catalog/fixture"
)

// specimens returns an event's checked examples and the fixtures made from them,
// at the cost of compiling its schemas once. The error says why there is no pack.
func specimens(event *catalog.Event) ([]example.Checked, *fixture.Pack, error) {
	compiled := *event
	compiled.Message = event.Message.CompiledOnce()
	examples := example.Of(&compiled)
	pack, err := fixture.Build(&compiled, examples, fixture.Earlier(event))
	return examples, pack, err
}

// eventFixtures serves the fixture pack as a zip file.
func eventFixtures(_ *request, event *catalog.Event) (*response, error) {
	_, pack, err := specimens(event)
	if err != nil {
		return nil, problem{http.StatusUnprocessableEntity, err.Error() + "."}
	}
	archive, err := pack.Zip()
	if err != nil {
		return nil, err
	}
	return attachment(pack.Name()+".zip", "application/zip", archive), nil
}
