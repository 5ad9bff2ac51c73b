package source

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/source/git"
	"eventbook/catalog/support/redact"
)

// newReader decides how a source is read. One that may not be has an Error and no reader.
func (s *Set) newReader(entry catalog.Source, since time.Time) (Part, sourceReader) {
	part := Part{State: State{Name: entry.Name, Ref: entry.Ref, Dir: entry.Dir}}
	var r sourceReader
	var err error
	switch {
	case entry.Problem != "":
		err = errors.New(entry.Problem)
	case entry.URL != "":
		r, err = s.newURLReader(&part, entry, since)
	case s.folder == nil && !filepath.IsAbs(entry.Path):
		r, err = s.newSubfolderReader(&part, entry, since)
	default:
		r = s.newFolderReader(&part, entry)
	}
	if err != nil {
		part.Error = err.Error()
	} else if part.Own {
		part.Available, part.Poll = true, 0
	}
	if err != nil || part.Own {
		return part, nil
	}
	return part, r
}

func (s *Set) newFolderReader(part *Part, entry catalog.Source) sourceReader {
	dir := filepath.Join(filepath.FromSlash(entry.Path), filepath.FromSlash(entry.Dir))
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(s.folder.Dir, dir)
	}
	if s.folder != nil {
		part.placement = placementOf(realPath(dir), s.folder.Dir)
		// On another volume there is no such path.
		fromRoot, _ := filepath.Rel(s.folder.Dir, realPath(dir))
		part.fromRoot = filepath.ToSlash(fromRoot)
	}
	part.Location, part.withRoot, part.Own = redact.Text(entry.Path, redact.Strict), true, part.within == "."
	// The reader runs in its own goroutine, while a Scan may replace the set's folder.
	root := s.folder
	return &folderReader{dir: dir, logger: s.options.Logger, allow: func(resolved string) error {
		if root != nil && placementOf(resolved, root.Dir).within != "" {
			return nil
		}
		return s.checkAllowed(resolved)
	}}
}

// newSubfolderReader reads a path of a root that is a remote, as a folder of that remote.
func (s *Set) newSubfolderReader(part *Part, entry catalog.Source, since time.Time) (sourceReader, error) {
	root := s.root.reader.(*remoteReader)
	dir := path.Join(root.dir, entry.Path, entry.Dir)
	if !filepath.IsLocal(dir) || slices.Contains(strings.Split(strings.ToLower(dir), "/"), ".git") {
		return nil, errors.New("its path leads out of the repository")
	}
	part.placement = placementOf(dir, cmp.Or(root.dir, "."))
	part.Location, part.withRoot, part.Own = entry.Path, true, part.within == "."
	if dir == "." {
		dir = ""
	}
	return s.newRemote(part, root.mirror.Remote, catalog.Source{Ref: root.ref, Dir: dir, Poll: root.poll}, since), nil
}

func (s *Set) newURLReader(part *Part, entry catalog.Source, since time.Time) (sourceReader, error) {
	from := ""
	if s.folder != nil {
		from = s.folder.Dir
	}
	address, err := git.ParseRemote(entry.URL, from)
	if err != nil {
		return nil, err
	}
	part.Location = address.String()
	if identities, dir := s.ownRepository(); slices.Contains(identities, address.Identity()) {
		part.placement = placementOf(cmp.Or(entry.Dir, "."), cmp.Or(dir, "."))
		part.Own = part.within != ""
	}
	if address.Local != "" && !part.Own {
		// Git would also try the path with .git after it.
		err = s.checkAllowed(realPath(address.Local))
		if beside := realPath(address.Local + ".git"); err == nil && filepath.Base(beside) != filepath.Base(address.Local)+".git" {
			err = s.checkAllowed(beside)
		}
	}
	return s.newRemote(part, address, entry, since), err
}

func (s *Set) newRemote(part *Part, address git.Remote, entry catalog.Source, since time.Time) *remoteReader {
	part.Poll, part.remote = cmp.Or(entry.Poll, defaultPoll), &address
	return &remoteReader{mirror: s.cache.mirror(address), ref: entry.Ref, dir: entry.Dir, poll: part.Poll, since: since, refreshRequests: make(chan struct{}, 1)}
}

// ownRepository returns the identities of the root's repository, and the root's folder in it.
func (s *Set) ownRepository() (identities []string, dir string) {
	switch {
	case s.folder == nil:
		root := s.root.reader.(*remoteReader)
		return []string{root.mirror.Remote.Identity()}, root.dir
	case s.folder.Checkout == nil:
		return nil, ""
	case s.identities == nil:
		s.identities = s.folder.Checkout.Identities(s.ctx)
	}
	return s.identities, s.folder.Checkout.Prefix
}

// checkAllowed refuses a place on this machine, given without links, that the user has not allowed.
func (s *Set) checkAllowed(resolved string) error {
	for _, allowed := range s.options.AllowPaths {
		if absolute, err := filepath.Abs(allowed); err == nil && placementOf(resolved, realPath(absolute)).within != "" {
			return nil
		}
	}
	return errors.New("it lies outside the catalog's folder, which needs --allow-path with a folder that holds it")
}
