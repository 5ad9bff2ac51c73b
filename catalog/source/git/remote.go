package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"eventbook/catalog/support/redact"
)

// Remote is the address of a repository, which may hold credentials. It prints without them.
type Remote struct {
	given string
	// parsed is nil for a repository on this machine.
	parsed *url.URL
	// Local is the folder of a repository on this machine, or "".
	Local string
}

// IsURL reports whether a text names a repository by a URL, and not by a path.
func IsURL(text string) bool { return strings.Contains(text, "://") || scpLike.MatchString(text) }

// ParseRemote reads a URL, or a path from a folder. Its errors are clauses that never quote it.
func ParseRemote(text, folder string) (Remote, error) {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) || strings.HasPrefix(text, "-") {
		return Remote{}, errors.New("its url starts with a dash or holds a control character")
	}
	if scheme, _, helper := strings.Cut(text, "::"); helper && !strings.ContainsAny(scheme, "/[") {
		return Remote{}, errProtocol
	}
	if !strings.Contains(text, "://") && !shortSSH.MatchString(text) {
		if !filepath.IsAbs(text) {
			text = filepath.Join(folder, text)
		}
		return Remote{given: text, Local: text}, nil
	}
	long := text
	if !strings.Contains(text, "://") {
		long = shortSSH.ReplaceAllString(text, "ssh://$1/$2")
	}
	parsed, err := url.Parse(long)
	switch {
	case err != nil || strings.Contains(parsed.Path, "@") && parsed.Scheme != "file" || strings.ContainsAny(text, "?#"):
		return Remote{}, errors.New("its url cannot be read: percent-encode any /, ?, # or @ in a password, and leave out any query")
	case parsed.Scheme == "file":
		local := filepath.FromSlash(parsed.Path)
		if filepath.VolumeName(strings.TrimLeft(local, `\`)) != "" {
			local = strings.TrimLeft(local, `\`)
		}
		return Remote{given: local, Local: local}, nil
	case !slices.Contains(strings.Split(protocols, ":"), parsed.Scheme):
		return Remote{}, errProtocol
	case parsed.Hostname() == "" || strings.HasPrefix(parsed.Host, "-") || strings.HasPrefix(parsed.User.Username(), "-"):
		return Remote{}, errors.New("its url names no host")
	}
	if _, secret := parsed.User.Password(); secret && !strings.HasPrefix(parsed.Scheme, "http") {
		return Remote{}, errors.New("its url has a password, which only https and http can use")
	}
	return Remote{given: text, parsed: parsed}, nil
}

// String returns the address without credentials. An SSH user is no secret, and stays.
func (r Remote) String() string {
	if r.parsed == nil || r.parsed.Scheme == "ssh" {
		return r.given
	}
	plain := *r.parsed
	plain.User = nil
	return plain.String()
}

// Identity is the same for the addresses of one repository by any protocol.
func (r Remote) Identity() string {
	place := filepath.ToSlash(r.Local)
	if resolved, err := filepath.EvalSymlinks(r.Local); r.parsed == nil && err == nil {
		place = filepath.ToSlash(resolved)
	} else if r.parsed != nil {
		place = strings.ToLower(r.parsed.Hostname() + "/" + strings.TrimLeft(r.parsed.Path, "/"))
	}
	return strings.TrimRight(strings.TrimSuffix(strings.TrimRight(place, "/"), ".git"), "/")
}

// EditURL is Checkout.EditURL for a folder of the remote, given by its prefix.
func (r Remote) EditURL(branch, prefix string) string { return editURL(r.String(), branch, prefix) }

// Identities returns the Identity of the checkout itself, and of each of its remotes.
func (c *Checkout) Identities(ctx context.Context) []string {
	out, _ := output(ctx, c.Dir, "config", "--get-regexp", `^remote\..*\.url$`)
	identities := []string{Remote{Local: c.Top}.Identity()}
	for line := range strings.Lines(out) {
		_, address, _ := strings.Cut(strings.TrimSpace(line), " ")
		if remote, err := ParseRemote(address, c.Top); err == nil {
			identities = append(identities, remote.Identity())
		}
	}
	return identities
}

// run runs git on a mirror, or with gitDir "" on none, for at most a time. In
// its arguments, the remote is named by remoteName.
func (r Remote) run(ctx context.Context, limit time.Duration, gitDir string, args ...string) (string, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	cmd := command(limited, "", slices.Concat(r.settings(), args)...)
	cmd.Env = append(slices.DeleteFunc(cmd.Env, pointsAtRepository), r.environment(gitDir)...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	detach(cmd)
	switch err := cmd.Run(); {
	// A helper that git has started, such as a credential cache, may keep its output open.
	case err == nil || cmd.ProcessState != nil && cmd.ProcessState.Success():
		return stdout.String(), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case limited.Err() != nil:
		return "", fmt.Errorf("git %s did not end within %s", args[0], limit)
	default:
		return "", errorFromStderr(r.redactCredentials(stderr.String()), err)
	}
}

// redactCredentials takes the credentials out of what git, or the server, has said.
func (r Remote) redactCredentials(text string) string {
	text = redact.Text(text, redact.Strict)
	if r.parsed == nil || r.parsed.User == nil || r.parsed.Scheme == "ssh" {
		return text
	}
	password, _ := r.parsed.User.Password()
	// A token may stand in either place. A short word is not one, and may be a part of any sentence.
	const minTokenLength = 12
	for _, secret := range []string{password, r.parsed.User.Username()} {
		if secret != "" && (secret == password || len(secret) >= minTokenLength) {
			text = strings.NewReplacer(secret, "…", url.QueryEscape(secret), "…").Replace(text)
		}
	}
	return text
}
