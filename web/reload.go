package web

import (
	"github.com/coder/websocket"
	"github.com/labstack/echo/v4"
)

const reloadPath = "/live"

// serveLiveReload tells an open page the edition's revision, at once and after
// every publication. It uses a WebSocket because one counts neither against a
// browser's six connections to a host nor among those that a graceful shutdown
// waits for.
func (s *server) serveLiveReload(c echo.Context) error {
	options := &websocket.AcceptOptions{}
	if s.origin != "" {
		options.OriginPatterns = []string{s.origin}
	}
	conn, err := websocket.Accept(c.Response(), c.Request(), options)
	if err != nil {
		// Accept has answered with the reason.
		return nil
	}
	defer conn.CloseNow() //nolint:errcheck // By then the page has gone.
	ctx := conn.CloseRead(c.Request().Context())
	for ctx.Err() == nil {
		// Asking for the channel first leaves no gap in which to miss an edition.
		changed := s.site.Changed()
		if edition := s.site.Current(); edition != nil {
			// A failed write closes the connection, which ends ctx.
			_ = conn.Write(ctx, websocket.MessageText, []byte(edition.Revision()))
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return nil
}
