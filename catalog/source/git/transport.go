package git

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

const (
	// protocols are all that git may use. Others, such as ext, run a program.
	protocols = "https:http:ssh:git:file"
	// remoteName stands for a Remote in git's arguments, so that its URL is never one of them.
	remoteName = "eventbook"
	// maxReasonLength bounds what a server can have shown as the cause of a failure.
	maxReasonLength = 300
)

var (
	// ErrNoSpace reports that git could not write for lack of room.
	ErrNoSpace  = errors.New("no space left on device")
	errProtocol = errors.New("its url must use https, http, ssh, git or file")

	// shortSSH matches user@host:path, with or without a slash after the colon.
	shortSSH = regexp.MustCompile(`^([^/:\\]{2,}):/?(.*)$`)
)

// settings are git's options for a mirror, whatever the user's own configuration says.
func (r Remote) settings() []string {
	settings := []string{
		"core.hooksPath=" + os.DevNull, "core.logAllRefUpdates=false", "credential.interactive=false",
		// Each fetch is one pack, and Compact alone decides when to merge them.
		"fetch.unpackLimit=1", "fetch.writeCommitGraph=false", "gc.auto=0", "maintenance.auto=false",
		"http.lowSpeedLimit=1", "http.lowSpeedTime=60",
	}
	if r.parsed != nil {
		if _, given := r.parsed.User.Password(); given {
			// The user's helpers would otherwise store it in place of their own.
			settings = append(settings, "credential.helper=")
		}
	}
	args := []string{"--config-env=remote." + remoteName + ".url=EVENTBOOK_GIT_REMOTE"}
	for _, setting := range settings {
		args = append(args, "-c", setting)
	}
	return args
}

// environment names the repository outright. Left to find one, git would take
// the checkout around a damaged mirror.
func (r Remote) environment(gitDir string) []string {
	return []string{
		"GIT_DIR=" + cmp.Or(gitDir, os.DevNull), "EVENTBOOK_GIT_REMOTE=" + r.given, "GIT_ALLOW_PROTOCOL=" + protocols,
		"GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=never",
	}
}

// pointsAtRepository matches the further variables that a server's hook is given.
func pointsAtRepository(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains([]string{"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_COMMON_DIR", "GIT_NAMESPACE"}, name)
}

// errorFromStderr picks the cause from what git has said.
func errorFromStderr(said string, failure error) error {
	has := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(said, phrase) })
	}
	switch {
	case has("No space left on device", "Disk quota exceeded"):
		return ErrNoSpace
	case has("could not read Username", "could not read Password"):
		return errors.New("the remote asks for credentials, and git has none that it accepts")
	case has("Authentication failed"):
		return errors.New("the remote refuses the credentials")
	}
	for line := range strings.Lines(said) {
		kind, reason, _ := strings.Cut(line, ": ")
		if kind != "fatal" && kind != "error" {
			reason = line
		}
		if !slices.Contains([]string{"remote", "hint", "warning", "Warning"}, kind) && strings.TrimSpace(reason) != "" {
			return fmt.Errorf("%.*s", maxReasonLength, strings.TrimRight(strings.TrimSpace(reason), "."))
		}
	}
	return fmt.Errorf("git failed: %w", failure)
}
