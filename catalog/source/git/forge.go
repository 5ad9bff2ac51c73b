package git

import (
	"context"
	"net/url"
	"regexp"
	"strings"
)

// scpLike matches the short form of an SSH address, git@host:path.
var scpLike = regexp.MustCompile(`^(?:[^@/]+@)?([^:/]{2,}):([^/].*)$`)

// EditURL returns the address at which the checkout's origin edits a file on a
// branch, with {path} and {line} to fill in. It is empty for an unknown kind of host.
func (c *Checkout) EditURL(ctx context.Context, branch string) string {
	remote, _ := output(ctx, c.Dir, "config", "--get", "remote.origin.url")
	return editURL(strings.TrimSpace(remote), branch, c.Prefix)
}

func editURL(remote, branch, prefix string) string {
	address, err := url.Parse(scpLike.ReplaceAllString(remote, "ssh://$1/$2"))
	if err != nil || address.Host == "" || branch == "" {
		return ""
	}
	// The link is built afresh, so that no credentials in the remote reach it.
	link := url.URL{Scheme: "https", Host: address.Hostname()}
	if address.Scheme == "http" || address.Scheme == "https" {
		link.Scheme, link.Host = address.Scheme, address.Host
	}
	forges := []struct{ name, action, suffix string }{
		{"github", "/edit/", "#L{line}"},
		{"gitlab", "/-/edit/", "#L{line}"},
		{"bitbucket.org", "/src/", "?mode=edit"},
		{"codeberg", "/_edit/", ""},
		{"gitea", "/_edit/", ""},
		{"forgejo", "/_edit/", ""},
	}
	for _, forge := range forges {
		if strings.Contains(link.Host, forge.name) {
			link.Path = strings.TrimSuffix(strings.TrimSuffix(address.Path, "/"), ".git") + forge.action + branch + "/" + prefix
			return link.String() + "{path}" + forge.suffix
		}
	}
	return ""
}
