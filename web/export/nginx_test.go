package export_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"eventbook/web/webtest"
)

// serve puts an export behind an nginx that has no rule but where the files are, and returns its URL, which has a path.
func (e exported) serve() string {
	t := e.t
	t.Helper()
	nginx := webtest.Program(t, "nginx", "/usr/sbin/nginx")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address, dir := listener.Addr().String(), t.TempDir()
	listener.Close()
	config := fmt.Sprintf(`daemon off; master_process off; pid nginx.pid; events {} http {
		client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
		types { text/html html; text/css css; application/javascript js; application/json json; image/svg+xml svg; }
		access_log off; server { listen %s; location /team/events/ { alias %q; } } }`, address, e.dir+"/")
	if err := os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), nginx, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	cmd.Stderr = t.Output()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		// It ends by being killed, or before it listens, which fails the test below.
		_ = cmd.Wait()
	}()
	t.Cleanup(func() { <-ended })
	for {
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return "http://" + address + "/team/events"
		}
		select {
		case <-ended:
			t.Fatal("nginx did not start")
		case <-time.After(20 * time.Millisecond):
		}
	}
}
