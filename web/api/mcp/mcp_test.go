package mcp_test

import (
	"fmt"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"eventbook/web"
	"eventbook/web/api/mcp"
	"eventbook/web/webtest"
)

const bakery = `
-- bakery.yaml --
asyncapi: 3.0.0
info: {title: Bakery, version: 2.0.0}
channels:
  oven:
    address: oven
    messages:
      New:
        name: LoafBaked
        summary: A loaf came out of the oven.
        payload: {type: object, required: [tray], properties: {tray: {type: integer, maximum: 9007199254740992}}}
      Old:
        name: LoafBaked
        x-contract: {version: 1.0.0}
        payload: {type: object, required: [rack], properties: {rack: {type: string}}}
  front: {address: front, messages: {Opened: {name: Opened, payload: {type: string}}}}
  back: {address: back, messages: {Opened: {name: Opened, payload: {type: integer}}}}
operations:
  bake: {action: send, channel: {$ref: '#/channels/oven'}}
  front: {action: send, channel: {$ref: '#/channels/front'}}
  back: {action: send, channel: {$ref: '#/channels/back'}}
`

type arguments = map[string]any

func connect(t *testing.T) *sdk.ClientSession {
	portal := webtest.Serve(t, bakery, web.Options{BaseURL: &url.URL{Path: "/shop"}})
	client := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil)
	session, err := client.Connect(t.Context(), &sdk.StreamableClientTransport{Endpoint: portal.URL + "/shop/mcp"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

func expect(t *testing.T, session *sdk.ClientSession, tool string, in arguments, fails bool, want string) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: in})
	if err != nil {
		t.Errorf("%s %v: %v", tool, in, err)
		return
	}
	if got := result.Content[0].(*sdk.TextContent).Text; result.IsError != fails || !strings.Contains(got, want) {
		t.Errorf("%s %v: error %t, %s\nwant %s in it", tool, in, result.IsError, got, want)
	}
}

func TestTools(t *testing.T) {
	session := connect(t)
	var names []string
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil || !tool.Annotations.ReadOnlyHint {
			t.Fatalf("%+v, %v", tool, err)
		}
		names = append(names, tool.Name)
	}
	if !slices.Equal(names, []string{"check_payload", "compare", "get_event", "search"}) {
		t.Errorf("the tools are %q", names)
	}
	for _, c := range []struct {
		tool  string
		in    arguments
		fails bool
		want  string
	}{
		{"search", arguments{"query": "tray", "limit": 1}, false, `"id":"bakery/loaf-baked"`},
		{"search", arguments{"query": "tray", "limit": -1}, true, "limit"},
		{"get_event", arguments{"event": "loaf_baked"}, false, "- `tray` (integer, always)"},
		{"get_event", arguments{"event": "Bakery/LoafBaked@1.0.0"}, false, "- `rack` (string, always)"},
		{"get_event", arguments{"event": "LoafBaked", "json": true}, false, `"version":"2.0.0"`},
		{"get_event", arguments{"event": "LoafBaked@7"}, true, "bakery/loaf-baked@1.0.0"},
		{"get_event", arguments{"event": "bakery/loaf-bakd"}, true, "Try: bakery/loaf-baked"},
		{"get_event", arguments{"event": "Opened"}, true, "2 events are called Opened"},
		{"get_event", arguments{"event": "../../catalog?x"}, true, "no event"},
		{"get_event", arguments{"event": ""}, true, "name an event"},
		{"check_payload", arguments{"event": "LoafBaked", "payload": `{"tray": 9007199254740992}`}, false, `"valid":true`},
		{"check_payload", arguments{"event": "LoafBaked", "payload": `{"tray": 9007199254740993}`}, false, `"path":"tray","rule":"maximum"`},
		{"check_payload", arguments{"event": "LoafBaked@1.0.0", "payload": `{"tray": 1}`}, false, `"path":"rack"`},
		{"check_payload", arguments{"event": "LoafBaked", "payload": ""}, true, "no payload"},
		{"compare", arguments{"base": "bakery/loaf-baked@1.0.0"}, false, `"backward":false`},
		{"compare", arguments{"base": ""}, true, "Name a base"},
	} {
		expect(t, session, c.tool, c.in, c.fails, c.want)
	}
}

// A call waits for the route behind its tool, and must not take that route's turn itself.
func TestManyCallsAtOnce(t *testing.T) {
	session := connect(t)
	var group sync.WaitGroup
	for range min(8*runtime.GOMAXPROCS(0), 100) {
		group.Go(func() {
			expect(t, session, "check_payload", arguments{"event": "LoafBaked", "payload": `{"tray": 1}`}, false, `"valid":true`)
		})
	}
	group.Wait()
}

func TestRefusals(t *testing.T) {
	portal := webtest.Serve(t, bakery, web.Options{})
	post := func(body string, headers ...string) *webtest.Response {
		return portal.Do(http.MethodPost, "/mcp", body, append(headers, "Content-Type: application/json", "Accept: application/json, text/event-stream")...)
	}
	const list = `{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}`
	for name, c := range map[string]struct {
		res  *webtest.Response
		want int
	}{
		"own origin":     {post(list, "Origin: "+portal.URL), http.StatusOK},
		"another origin": {post(list, "Origin: https://elsewhere.example.com"), http.StatusForbidden},
		"too large":      {post(list + strings.Repeat(" ", mcp.MaxBody)), http.StatusRequestEntityTooLarge},
		"no JSON":        {post("{"), http.StatusBadRequest},
		"a stream":       {portal.Get("/mcp", "Accept: text/event-stream"), http.StatusMethodNotAllowed},
	} {
		if c.res.Status != c.want {
			t.Errorf("%s: status %d, want %d", name, c.res.Status, c.want)
		}
	}
	var batch []string
	for id := range 21 {
		batch = append(batch, fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": "tools/call", "params": {"name": "search", "arguments": {"query": "loaf"}}}`, id))
	}
	if got := post("[" + strings.Join(batch, ",") + "]").Body; strings.Count(got, "at most 20 calls") != 1 {
		t.Errorf("a batch of 21 gives %.300s", got)
	}
}
