package registry

import (
	"context"
	"net/http"
	"strconv"

	"eventbook/catalog"
	"eventbook/catalog/external/remote"
	"eventbook/catalog/payload"
	"eventbook/catalog/schema/protobuf"
)

// MatchID fetches the schema with an id, and returns a function that tells whether a
// version of an event has that schema. For Protobuf, indexes lead to a message within it.
func (c *Client) MatchID(ctx context.Context, id int, indexes []int) (func(*catalog.Event) bool, error) {
	var response versionResponse
	if err := c.api.Do(ctx, http.MethodGet, "/schemas/ids/"+strconv.Itoa(id), nil, &response); err != nil {
		return nil, remote.Explain(err)
	}
	version, err := (&readPass{Client: c}).version(ctx, "", response.Version, &response)
	if err != nil {
		return nil, remote.Explain(err)
	}
	format := version.format()
	if format == "" {
		return nil, remote.Problem("it is in a format that Eventbook does not read")
	}
	files := filesOf(version.sources, format)
	var registered catalog.Schema
	if format == catalog.Protobuf {
		if message := protobuf.MessageAt(files, files.parsed[0], indexes); message != nil {
			registered = message
		}
	} else if types, _ := typesOf(files, format); len(types) > 0 {
		registered = types[0]
	}
	if registered == nil || unknownPart(registered) != "" {
		return nil, remote.Problem("it cannot be parsed, or lacks the message that is meant")
	}
	return func(event *catalog.Event) bool {
		switch documented := event.Message.Payload; {
		case event.Format() != format:
			return false
		case format == catalog.Avro:
			// Even the order of fields decides what Avro's bytes mean.
			return payload.FingerprintOf(documented) == payload.FingerprintOf(registered)
		case format == catalog.Protobuf && shortName(documented) != shortName(registered):
			return false
		default:
			return compareTypes(documented, registered).same()
		}
	}, nil
}
