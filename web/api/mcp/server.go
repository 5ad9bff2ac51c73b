// Package mcp offers the catalog to language models, by the Model Context
// Protocol. Its tools only read, and each is a request to the portal's own API.
package mcp

import (
	"context"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// MaxBody is the size in bytes of the largest request.
const MaxBody = 4 << 20

// RequestFunc puts a request to the portal, in the name of the client.
type RequestFunc func(ctx context.Context, method, target string, body []byte) (status int, answer []byte)

// Portal is the catalog that one request is answered from.
type Portal struct {
	Title string
	// Base is the prefix of its paths, without a slash at its end.
	Base    string
	Request RequestFunc
}

// Server speaks streamable HTTP without sessions, so any replica can answer any request.
type Server struct {
	schemas *sdk.SchemaCache
}

// New returns a server.
func New() *Server { return &Server{schemas: sdk.NewSchemaCache()} }

// Serve answers one request. The caller has checked its Host and Origin.
func (s *Server) Serve(w http.ResponseWriter, req *http.Request, portal Portal) {
	server := sdk.NewServer(&sdk.Implementation{Name: "eventbook", Title: portal.Title, Version: "1"}, &sdk.ServerOptions{
		Instructions: "This is a catalog of event contracts. Find an event with search, and read get_event before writing code that " +
			"sends or receives it. What a contract does not state is unknown: do not assume it.",
		// The tools never change, so no client has a reason to keep a request open.
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
		SchemaCache:  s.schemas,
	})
	(&tools{Portal: portal}).register(server)
	sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: MaxBody, PropagateRequestCancellation: true,
		// The SDK's own check would refuse every request from a proxy on the same machine.
		DisableLocalhostProtection: true,
	}).ServeHTTP(w, req)
}
