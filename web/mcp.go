package web

import (
	"bytes"
	"io"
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
		req := r.echo.Request().WithContext(r.context())
		req.Body = io.NopCloser(bytes.NewReader(r.body))
		server.Serve(answer, req, mcp.Portal{Title: r.portal.Title(), Base: r.portal.Base, Request: r.internalClient()})
		res := newResponse("application/json", answer.Body.Bytes()).withStatus(answer.Code)
		maps.Copy(res.header, answer.Header())
		return res.noStore(), nil
	}
}
