package api

import (
	"reflect"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog/check/report"
	"eventbook/catalog/payload"
	"eventbook/search"
)

// operation is one line of the API's description. A test holds the list true to the routes.
type operation struct {
	// path is below /api/v1.
	id, path, summary string
	params            Params
	answer            reflect.Type
	// body describes what is posted. It is empty for a GET.
	body string
	// download marks an answer that is a file in a format of its own.
	download bool
}

func get[Answer any](id, path, summary string, params ...Param) operation {
	return operation{id: id, path: path, summary: summary, params: params, answer: reflect.TypeFor[Answer]()}
}

// ValidateParams say how the body of a request to validate is encoded.
func ValidateParams() Params {
	return Params{
		{Name: "encoding", Description: "How a message is encoded; json by default.", Choices: []string{string(payload.JSON), string(payload.Binary), string(payload.Confluent)}},
		{Name: "base64", Description: "Whether the body is in Base64.", Choices: []string{"true", "false"}},
	}
}

func operations() []operation {
	const event = "/events/{service}/{event}"
	return []operation{
		get[catalogView]("getCatalog", "/catalog", "The whole catalog"),
		get[Search]("search", "/search", "Hits, best first",
			Param{Name: "q", Description: "Any text, with filters such as owner: or field:."}, offsetParam(), limitParam(search.DefaultLimit, search.MaxLimit)),
		get[List[EventSummary]]("listEvents", "/events", "The latest version of each event", EventParams()...),
		get[RunningEvent]("getEvent", event, "One version of an event"),
		{id: "validate", path: event + "/validate", summary: "Check payloads against an event", answer: reflect.TypeFor[payload.Verdict](), params: ValidateParams(),
			body: "One JSON value, or one on each line: a payload, a whole CloudEvent, an object with headers and payload, or a record from kcat -J. " +
				"Or one binary message, or an Avro container file. A multipart form holds any of these as file."},
		{id: "getSchema", path: event + "/schema", summary: "The payload's schema as one file", answer: reflect.TypeFor[string](), download: true},
		get[History]("getHistory", event+"/history", "The versions of an event, and what each commit did to it", offsetParam()),
		get[report.ReviewJSON]("compare", "/compare", "The changes between two git refs, or two versions of an event",
			Param{Name: "base", Description: "A ref, or a version such as depot/parcel-scanned@1.0.0."},
			Param{Name: "head", Description: "The later side; by default what the portal shows now."}),
		get[List[Service]]("listServices", "/services", "Services, by id", ServiceParams()...),
		get[Service]("getService", "/services/{id}", "One service"),
		get[List[Team]]("listTeams", "/teams", "Teams, by id", DirectoryParams()...),
		get[Team]("getTeam", "/teams/{id}", "One team"),
		get[List[Domain]]("listDomains", "/domains", "Domains, by id", DirectoryParams()...),
		get[Domain]("getDomain", "/domains/{id}", "One domain"),
		get[List[Channel]]("listChannels", "/channels", "Channels, by id", DirectoryParams()...),
		get[Channel]("getChannel", "/channels/{id}", "One channel"),
		get[List[report.Finding]]("listFindings", "/findings", "What is wrong in the files, in their order", FindingParams()...),
		get[List[Notice]]("listDeprecations", "/deprecations", "Events and fields that are going away, the most pressing first", DeprecationParams()...),
		get[Registry]("getRegistry", "/registry", "Every event against the schema registry, and the subjects with no contract"),
		get[Status]("getStatus", "/status", "Whether the portal is ready, and how each source stands"),
		get[jsontext.Value]("getDescription", "/openapi.json", "This description"),
	}
}
