package web

import (
	"maps"
	"net/http/httptest"

	"eventbook/web/api/mcp"
)

// mcpHandler makes the handler of the MCP endpoint. Each answer is one JSON
// message, so it can be taken down and sent like any other response.
func mcpHandler() func(*request) (*response, error) {
	server := mcp.New()
	return func(r *request) (*response, error) {
		answer := httptest.NewRecorder()
		server.Serve(answer, r.echo.Request(), mcp.Portal{Title: r.portal.Title(), Base: r.portal.Base, Request: r.internalClient()})
		res := newResponse("application/json", answer.Body.Bytes()).withStatus(answer.Code)
		maps.Copy(res.header, answer.Header())
		return res.noStore(), nil
	}
}
