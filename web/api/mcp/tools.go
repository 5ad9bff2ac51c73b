package mcp

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxCalls bounds the work of one request, which in an old version of the protocol may be a batch.
const maxCalls = 20

// tools are those of one request.
type tools struct {
	Portal
	calls atomic.Int64
}

func (t *tools) register(server *sdk.Server) {
	addTool(t, server, t.search, "search", "Search the catalog",
		"Finds events, services, teams, channels and guides by name, field, channel address or prose. Returns JSON, best hit first.")
	addTool(t, server, t.event, "get_event", "Read an event's contract",
		"Returns an event's meaning, owner, status, promises, fields, examples, subscribers, connection details and manual.")
	addTool(t, server, t.compare, "compare", "Compare versions or git refs",
		"Lists the changes between two versions of an event, or between two git refs of the whole catalog, as JSON: "+
			"each is safe, breaking or a change of meaning, with the subscribers that it hits.")
	addTool(t, server, t.check, "check_payload", "Check a payload",
		"Checks payloads against an event's schema and envelope. Returns JSON with the path and rule of each fault. Nothing is stored.")
}

// addTool registers a tool that answers with a text. Its error reaches the model as the tool's result.
func addTool[In any](t *tools, server *sdk.Server, run func(context.Context, In) ([]byte, error), name, title, description string) {
	tool := &sdk.Tool{
		Name: name, Title: title, Description: description,
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)},
	}
	sdk.AddTool(server, tool, func(ctx context.Context, _ *sdk.CallToolRequest, in In) (*sdk.CallToolResult, any, error) {
		if t.calls.Add(1) > maxCalls {
			return nil, nil, errors.New("one request may hold at most " + strconv.Itoa(maxCalls) + " calls")
		}
		text, err := run(ctx, in)
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(text)}}}, nil, err
	})
}

type searchInput struct {
	Query  string `json:"query" jsonschema:"Words, a quoted phrase, or filters such as owner:billing, service:depot, field:orderId, status:deprecated."`
	Limit  uint   `json:"limit,omitempty" jsonschema:"The most hits to return: 20 by default, 100 at most."`
	Offset uint   `json:"offset,omitempty" jsonschema:"How many hits to skip."`
}

func (t *tools) search(ctx context.Context, in searchInput) ([]byte, error) {
	number := func(n uint) []string { return []string{strconv.FormatUint(uint64(n), 10)} }
	query := url.Values{"q": {in.Query}, "limit": number(in.Limit), "offset": number(in.Offset)}
	return t.requestJSON(ctx, http.MethodGet, "/search?"+query.Encode(), nil)
}

type eventInput struct {
	Event string `json:"event" jsonschema:"An id such as depot/parcel-scanned, or a name in any spelling. Add @1.2.0 for that version."`
	JSON  bool   `json:"json,omitempty" jsonschema:"Return JSON instead of Markdown."`
}

func (t *tools) event(ctx context.Context, in eventInput) ([]byte, error) {
	path, err := t.eventPath(ctx, in.Event)
	if err != nil {
		return nil, err
	}
	// Only the API says why a name leads to no one event, and what else to try.
	data, err := t.requestJSON(ctx, http.MethodGet, path, nil)
	if err != nil || in.JSON {
		return data, err
	}
	return t.request(ctx, http.MethodGet, path+".md", nil)
}

type compareInput struct {
	Base string `json:"base" jsonschema:"The earlier side: a version such as depot/parcel-scanned@1.0.0, or a branch, tag or commit."`
	Head string `json:"head,omitempty" jsonschema:"The later side, of the same sort. By default it is what the portal shows now."`
}

func (t *tools) compare(ctx context.Context, in compareInput) ([]byte, error) {
	return t.requestJSON(ctx, http.MethodGet, "/compare?"+url.Values{"base": {in.Base}, "head": {in.Head}}.Encode(), nil)
}

type checkInput struct {
	Event string `json:"event" jsonschema:"An id such as depot/parcel-scanned, or a name in any spelling. Add @1.2.0 for that version."`
	// Payload is a text, since decoding it on the way would round large numbers.
	Payload string `json:"payload" jsonschema:"JSON text: a payload, a whole CloudEvent, or an object with headers and payload. One on each line checks several."`
}

func (t *tools) check(ctx context.Context, in checkInput) ([]byte, error) {
	path, err := t.eventPath(ctx, in.Event)
	if err != nil {
		return nil, err
	}
	return t.requestJSON(ctx, http.MethodPost, path+"/validate", []byte(in.Payload))
}
