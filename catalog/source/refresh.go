package source

import (
	"path"
	"slices"

	"eventbook/catalog/source/git"
)

// Refresh asks for the remotes at some URLs to be fetched soon, and returns how
// many sources that is. A forge may know a repository by another host than the
// configuration does, so names are compared, and if none agrees all are fetched.
func (s *Set) Refresh(urls ...string) int {
	var names []string
	for _, text := range urls {
		if address, err := git.ParseRemote(text, "."); err == nil && text != "" {
			names = append(names, path.Base(address.Identity()))
		}
	}
	var all, named []*remoteReader
	for _, m := range s.workers() {
		if r, ok := m.reader.(*remoteReader); ok {
			all = append(all, r)
			if slices.Contains(names, path.Base(r.mirror.Remote.Identity())) {
				named = append(named, r)
			}
		}
	}
	if len(named) == 0 {
		named = all
	}
	for _, r := range named {
		r.requestRefresh()
	}
	return len(named)
}
