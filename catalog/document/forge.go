package document

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"eventbook/catalog"
)

// ForgeURL is the address of a file in a repository on GitHub, GitLab or their like.
type ForgeURL struct {
	// Repository is the repository's path, as in "port/yard".
	Repository string
	// below is a ref and a path. Where one ends is not known, since a branch may have slashes.
	below string
}

// The paths of a file on GitHub, GitLab, Gitea and Bitbucket, and on GitHub's host for raw files.
var (
	forgePath = regexp.MustCompile(`^/(.+?/.+?)/(?:-/)?(?:blob|raw|tree|src)/(?:refs/heads/|branch/)?(.+)$`)
	rawPath   = regexp.MustCompile(`^/([^/]+/[^/]+)/(?:refs/heads/)?(.+)$`)
)

// Bitbucket Data Center and Azure DevOps have the ref in the query, and the latter the path too.
var (
	dataCenterPath = regexp.MustCompile(`/projects/([^/]+)/repos/([^/]+)/(?:browse|raw)(/.+)$`)
	azurePath      = regexp.MustCompile(`/([^/]+)/_git/([^/]+)/?$`)
)

// fixedRef matches a ref that is a commit or a release.
var fixedRef = regexp.MustCompile(`^(?:[0-9a-f]{7,}|refs/tags|tag|commit|[^/]*\d\.\d[^/]*|v\d+)/`)

// ParseForgeURL reports whether an address is that of a file in a repository.
func ParseForgeURL(address *url.URL) (ForgeURL, bool) {
	if found := dataCenterPath.FindStringSubmatch(address.Path); found != nil {
		return ForgeURL{found[1] + "/" + found[2], "HEAD" + found[3]}, true
	}
	if found := azurePath.FindStringSubmatch(address.Path); found != nil {
		return ForgeURL{found[1] + "/" + found[2], path.Join("HEAD", address.Query().Get("path"))}, true
	}
	pattern := forgePath
	if strings.HasPrefix(address.Host, "raw.") {
		pattern = rawPath
	}
	found := pattern.FindStringSubmatch(address.Path)
	if found == nil {
		return ForgeURL{}, false
	}
	return ForgeURL{found[1], found[2]}, true
}

// File returns the file that has the URL's path, or "". It lies in the source that
// is called as the repository is, or else in that of the file which has the URL.
func (u ForgeURL) File(files Files, from string) string {
	namesakes := NearestFirst(from, files.Find(Symbol{Kind: BaseName, Name: strings.ToLower(path.Base(u.below))}))
	for _, wanted := range []string{path.Base(u.Repository), catalog.SourceOf(from)} {
		best := ""
		for file := range namesakes {
			// Before the path stands a branch, and before a catalog in a subfolder that folder.
			source, name := catalog.SplitSource(file)
			before, found := strings.CutSuffix(u.below, "/"+name)
			if found && strings.EqualFold(source, wanted) && (!strings.Contains(before, "/") || strings.Contains(name, "/")) && len(file) > len(best) {
				best = file
			}
		}
		if best != "" {
			return best
		}
	}
	return ""
}

// fileOnForge returns the file that a reference means by its URL on a branch, or nil.
// Nothing says which repository a folder is, so a file that lacks what the reference
// points to is taken for a namesake, as is the very file that has the reference.
func fileOnForge(files Files, ref *Node, address string) *File {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return nil
	}
	forge, ok := ParseForgeURL(parsed)
	if !ok || fixedRef.MatchString(forge.below) {
		return nil
	}
	name := forge.File(files, ref.File.Path)
	if name == "" || name == ref.File.Path {
		return nil
	}
	file := files.Open(name)
	if file == nil {
		return nil
	}
	_, fragment, _ := strings.Cut(strings.TrimSpace(ref.Text), "#")
	// A fragment of one step may be an anchor, or the name of a type.
	if fragment = unescape(fragment); len(pointerSteps(fragment)) > 1 && file.Root.Pointer(fragment) == nil {
		return nil
	}
	return file
}

func forgeFinding(ref *Node, address string, file *File) catalog.Finding {
	finding := catalog.Warningf(catalog.RuleReference, ref.Position(), "The URL %s is never fetched. %s has its path, and is read for it.", address, file.Path)
	finding.Severity = catalog.Info
	return finding.WithFix("Refer to the file by its path. If the URL means another, map it under refs in %s.", catalog.ConfigFile)
}
