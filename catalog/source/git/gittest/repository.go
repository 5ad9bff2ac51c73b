// Package gittest makes real git repositories for tests.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"
)

// Repository is a work tree in a temporary folder.
type Repository struct {
	Dir string
	t   testing.TB
	// env adds to the environment of git.
	env []string
}

// Folder returns a temporary folder that holds the files of a txtar archive, and is no checkout.
func Folder(t testing.TB, archive string) *Repository {
	t.Helper()
	r := &Repository{Dir: t.TempDir(), t: t}
	r.Write(archive)
	return r
}

// New returns a repository whose branch main has one commit, of the files of a txtar archive.
func New(t testing.TB, archive string) *Repository {
	t.Helper()
	r := Folder(t, archive)
	r.Git("init", "-q", "-b", "main")
	r.Commit("Start")
	return r
}

// Write saves the files of a txtar archive.
func (r *Repository) Write(archive string) {
	r.t.Helper()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		name := r.Path(file.Name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			r.t.Fatal(err)
		}
		if err := os.WriteFile(name, file.Data, 0o644); err != nil {
			r.t.Fatal(err)
		}
	}
}

// Path returns where a file of the repository lies.
func (r *Repository) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// Commit commits every change, and returns the commit's id.
func (r *Repository) Commit(message string) string {
	r.t.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-q", "--allow-empty", "-m", message)
	return r.Git("rev-parse", "HEAD")
}

// CommitAt is Commit with a date.
func (r *Repository) CommitAt(when time.Time, message string) string {
	r.t.Helper()
	dated := &Repository{Dir: r.Dir, t: r.t, env: []string{"GIT_COMMITTER_DATE=" + when.Format(time.RFC3339)}}
	return dated.Commit(message)
}

// Git runs a command, whatever the user's own configuration, and returns what it prints.
func (r *Repository) Git(args ...string) string {
	r.t.Helper()
	settings := []string{
		"-C", r.Dir, "-c", "user.name=Depot team", "-c", "user.email=depot@example.com",
		// Git would go on tidying up in the background, while the test's folder is being removed.
		"-c", "gc.auto=0", "-c", "maintenance.auto=false",
	}
	cmd := exec.Command("git", append(settings, args...)...)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	cmd.Env = append(cmd.Env, r.env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}
