//go:build unix

package source_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"eventbook/catalog/source"
	"eventbook/catalog/source/git/gittest"
)

// sshServer is OpenSSH's sshd on loopback. It admits the current user, with one key.
type sshServer struct {
	dir      string
	listener *net.TCPListener
}

// startSSHServer listens itself and starts sshd for each connection, as inetd
// does. That needs no fixed port, and no process outlives the test.
func startSSHServer(t *testing.T) *sshServer {
	t.Helper()
	program, err := exec.LookPath("/usr/sbin/sshd")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("openssh-server is not installed")
	}
	must(t, err)
	if os.Getuid() == 0 {
		// Run by root, sshd needs this folder, which only its system service makes.
		must(t, os.MkdirAll("/run/sshd", 0o755))
	}
	s := &sshServer{dir: t.TempDir()}
	for _, key := range []string{"host", "deploy", "stranger"} {
		must(t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", s.path(key)).Run())
	}
	settings := fmt.Sprintf("HostKey %s\nAuthorizedKeysFile %s\nStrictModes no\nAuthenticationMethods publickey\n", s.path("host"), s.path("deploy.pub"))
	overwrite(t, s.path("sshd_config"), settings)
	s.listener, err = net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	hostKey, err := os.ReadFile(s.path("host.pub"))
	must(t, err)
	overwrite(t, s.path("known_hosts"), fmt.Sprintf("[127.0.0.1]:%d %s", s.listener.Addr().(*net.TCPAddr).Port, hostKey))
	overwrite(t, s.path("no_hosts"), "")

	var sessions sync.WaitGroup
	sessions.Go(func() {
		for {
			conn, err := s.listener.AcceptTCP()
			if err != nil {
				return
			}
			sessions.Go(func() { s.serve(t, program, conn) })
		}
	})
	t.Cleanup(func() {
		s.listener.Close()
		sessions.Wait()
	})
	return s
}

func (s *sshServer) serve(t *testing.T, program string, conn *net.TCPConn) {
	defer conn.Close()
	socket, err := conn.File()
	if err != nil {
		t.Error(err)
		return
	}
	defer socket.Close()
	sshd := exec.Command(program, "-i", "-e", "-f", s.path("sshd_config"))
	sshd.Stdin, sshd.Stdout, sshd.Stderr = socket, socket, t.Output()
	// Its status is an error whenever the client hangs up first.
	_ = sshd.Run()
}

func (s *sshServer) path(name string) string { return filepath.Join(s.dir, name) }

// useClientFiles has git connect as docs/sources.md says, and with none of the user's own settings.
func (s *sshServer) useClientFiles(t *testing.T, key, knownHosts string) {
	t.Setenv("GIT_SSH_COMMAND", strings.Join([]string{
		"ssh -F none -o IdentitiesOnly=yes -o IdentityAgent=none -o GlobalKnownHostsFile=none",
		"-i", s.path(key), "-o UserKnownHostsFile=" + s.path(knownHosts),
	}, " "))
}

func TestSourceOverSSH(t *testing.T) {
	server := startSSHServer(t)
	me, err := user.Current()
	must(t, err)
	billing := gittest.New(t, sender("Billing", "Issued"))
	root := gittest.Folder(t, listing(fmt.Sprintf("{name: billing, url: 'ssh://%s@%s%s'}", me.Username, server.listener.Addr(), billing.Dir)))
	options := source.Options{Cache: t.TempDir()}

	server.useClientFiles(t, "deploy", "no_hosts")
	run(t, root.Dir, options).want(t, "", source.Missing, "Host key verification failed")
	server.useClientFiles(t, "stranger", "known_hosts")
	run(t, root.Dir, options).want(t, "", source.Missing, "Permission denied")
	server.useClientFiles(t, "deploy", "known_hosts")
	run(t, root.Dir, options).want(t, "billing/issued", source.Current, "")

	billing.Write(sender("Billing", "Settled"))
	billing.Commit("Rename")
	run(t, root.Dir, options).want(t, "billing/settled", source.Current, "")

	must(t, server.listener.Close())
	run(t, root.Dir, options).want(t, "billing/settled", source.Stale, "Connection refused")
}
