package main

import (
	"context"
	"io"
	"log/slog"
	"net"
	"testing"

	"github.com/coder/websocket"

	"eventbook/web"
	"eventbook/web/webtest"
)

func TestTimeoutsCloseIdleClientsButNotWebSockets(t *testing.T) {
	portal := webtest.Serve(t, "-- docs/tides.md --\n# Tides\n", web.Options{LiveReload: true})
	server := newHTTPServer(portal.Handler, slog.New(slog.DiscardHandler))
	// The same timeouts in less time, with that of the header the longest.
	server.ReadTimeout, server.WriteTimeout, server.ReadHeaderTimeout = server.ReadTimeout/60, server.WriteTimeout/120, server.ReadHeaderTimeout/8
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error, 1)
	go func() { stopped <- listen(ctx, listener, server) }()

	// On a busy machine, the short timeouts may cut a handshake off.
	var socket *websocket.Conn
	for range 20 {
		if socket, _, err = websocket.Dial(ctx, "ws://"+listener.Addr().String()+"/live", nil); err == nil { //nolint:bodyclose // Dial keeps the body.
			break
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	defer socket.CloseNow() //nolint:errcheck // By then the test has its answer.
	silent, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	// This ends when the server hangs up, by which time the socket is older than any timeout.
	_, _ = io.ReadAll(silent)
	// The first message says what is on show. It must come before the save, or there may be no second.
	if _, _, err := socket.Read(ctx); err != nil {
		t.Fatal(err)
	}
	portal.Save("docs/tides.md", "# Spring tides\n")
	if _, _, err := socket.Read(ctx); err != nil {
		t.Fatal(err)
	}
	stop()
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}
