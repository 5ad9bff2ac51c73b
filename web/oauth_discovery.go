package web

import "net/http"

// oauthDiscoveryRoutes answer an MCP client that has been refused and looks for
// an authorization server. The portal is none. Without these routes the client
// would be sent to the sign-in page, and fail on reading its HTML as JSON.
func oauthDiscoveryRoutes() []route {
	routes := []route{
		{path: "/.well-known/*"},
		{path: "/mcp/.well-known/*"},
		// A client that finds no metadata tries to register itself here.
		{path: "/register", method: http.MethodPost},
	}
	for i := range routes {
		r := &routes[i]
		r.handle, r.access, r.client, r.noCache = noOAuth, public, program, true
	}
	return routes
}

// oauthError has the form of RFC 6749, whose description clients show to their user.
type oauthError struct {
	Error       string `json:"error"`
	Description string `json:"error_description"`
}

func noOAuth(r *request) (*response, error) {
	advice := "It needs no token."
	if r.server.Guard.Restricted() {
		advice = "Get a token at " + r.absoluteURL(accountPath) + " and send it in the header Authorization: Bearer TOKEN."
	}
	res, err := jsonResponse(oauthError{"invalid_request", "This portal is not an OAuth server. " + advice})
	if err != nil {
		return nil, err
	}
	return res.withStatus(http.StatusNotFound), nil
}
