package webtest

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// Nginx is a port on which an nginx will serve. The test holds the port until
// it hands it over, so that no other process can take it meanwhile.
type Nginx struct {
	// Address is what the configuration must listen on.
	Address string

	t       testing.TB
	program string
	socket  *os.File
}

// NewNginx reserves a port, and skips the test without nginx.
func NewNginx(t testing.TB) *Nginx {
	t.Helper()
	program := Program(t, "nginx", "/usr/sbin/nginx")
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	socket, err := listener.File()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })
	return &Nginx{Address: listener.Addr().String(), t: t, program: program, socket: socket}
}

// Start runs nginx until the test ends, with what its http block holds. A request waits until it is ready.
func (n *Nginx) Start(http string) {
	t := n.t
	t.Helper()
	// Once only nginx has the socket, a request fails if nginx does.
	defer n.socket.Close()
	dir := t.TempDir()
	// Without a master process, nginx crashes on an inherited socket.
	config := `daemon off; pid nginx.pid; events {} http {
		client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
		` + http + "}"
	if os.Geteuid() == 0 {
		// The worker would run as nobody, who cannot read a test's files.
		config = "user root; " + config
	}
	if err := os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), n.program, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	// This variable lists the sockets that nginx inherits.
	cmd.Env, cmd.ExtraFiles, cmd.Stderr = append(os.Environ(), "NGINX=3;"), []*os.File{n.socket}, t.Output()
	// A master that is killed leaves its worker behind.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// Its error only says that the test has ended.
	t.Cleanup(func() { _ = cmd.Wait() })
}
