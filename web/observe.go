package web

import (
	"cmp"
	"log/slog"
	"time"

	"github.com/labstack/echo/v4"

	"eventbook/web/auth"
)

// statusClientGone is nginx's status for a request that the client gave up. The
// search palette does so at every key, and that is no fault of the server.
const statusClientGone = 499

// observe counts and logs every request, those that the guard refuses too.
func (s *server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		started := time.Now()
		if err := next(c); err != nil {
			c.Error(err)
		}
		route, status, took := s.routeOf(c), c.Response().Status, time.Since(started)
		if status >= 500 && c.Request().Context().Err() != nil {
			status = statusClientGone
		}
		s.metrics.count(cmp.Or(route.label(), "none"), status, took)
		if s.LogRequests {
			s.logRequest(c, route, status, took)
		}
		return nil
	}
}

// logRequest leaves out the query, headers and body, which is where tokens,
// sign-in codes and people's payloads are.
func (s *server) logRequest(c echo.Context, route *mountedRoute, status int, took time.Duration) {
	req, level := c.Request(), slog.LevelInfo
	if route.quiet {
		level = slog.LevelDebug
	}
	attrs := []slog.Attr{
		slog.String("method", req.Method), slog.String("path", req.URL.EscapedPath()), slog.String("route", route.label()),
		slog.Int("status", status), slog.Int64("bytes", c.Response().Size),
		slog.Float64("ms", float64(took.Microseconds())/1000), slog.String("peer", req.RemoteAddr),
	}
	if caller, _ := c.Get(callerKey).(auth.Caller); caller.Name != "" {
		attrs = append(attrs, slog.String("user", caller.Name))
	}
	s.Logger.LogAttrs(req.Context(), level, "request", attrs...)
}
