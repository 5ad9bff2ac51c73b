package gittest

import (
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// The credentials that a Server asks for.
const (
	User     = "portal"
	Password = "s3cret-of-the-portal"
)

// Server serves the repositories below a folder through git http-backend, on loopback.
type Server struct {
	Root string
	// Down makes it drop every connection.
	Down atomic.Bool
	// Gate holds up every answer while it is locked.
	Gate sync.RWMutex
	// Requests counts those that had the credentials.
	Requests atomic.Int64

	host string
}

// Serve serves a folder, and gives cleanup the function that stops it.
func Serve(root string, cleanup func(func())) *Server {
	s := &Server{Root: root}
	// Without git, no test gets as far as a request.
	program, _ := exec.LookPath("git")
	backend := &cgi.Handler{Path: program, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.Gate.RLock()
		defer s.Gate.RUnlock()
		switch user, password, _ := r.BasicAuth(); {
		case s.Down.Load():
			panic(http.ErrAbortHandler)
		case user != User || password != Password:
			w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
			w.WriteHeader(http.StatusUnauthorized)
		default:
			s.Requests.Add(1)
			backend.ServeHTTP(w, r)
		}
	}))
	cleanup(server.Close)
	s.host = strings.TrimPrefix(server.URL, "http://")
	return s
}

// Add makes a repository as New does, and serves it under a name.
func (s *Server) Add(t testing.TB, name, archive string) *Repository {
	t.Helper()
	r := New(t, archive)
	if err := os.Symlink(r.Path(".git"), filepath.Join(s.Root, name+".git")); err != nil {
		t.Fatal(err)
	}
	return r
}

// URL returns the address of a repository, with the credentials in it.
func (s *Server) URL(name string) string {
	return "http://" + User + ":" + Password + "@" + s.host + "/" + name + ".git"
}

// Host returns the server's host and port.
func (s *Server) Host() string { return s.host }
