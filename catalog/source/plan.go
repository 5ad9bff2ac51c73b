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
)

// plan decides how a source is read. One that may not be has an Error and no reader.
func (s *Set) plan(entry catalog.Source, since time.Time) (Part, reader) {
	part := Part{State: State{Name: entry.Name, Ref: entry.Ref, Dir: entry.Dir}}
	var r reader
	var err error
	switch {
	case entry.Fault != "":
		err = errors.New(entry.Fault)
	case entry.URL != "":
		r, err = s.planRemote(&part, entry, since)
	case s.folder == nil && !filepath.IsAbs(entry.Path):
		r, err = s.planBeside(&part, entry, since)
	default:
		r = s.planFolder(&part, entry)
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

func (s *Set) planFolder(part *Part, entry catalog.Source) reader {
	dir := filepath.Join(filepath.FromSlash(entry.Path), filepath.FromSlash(entry.Dir))
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(s.folder.Dir, dir)
	}
	if s.folder != nil {
		part.place = placeOf(realPath(dir), s.folder.Dir)
		// On another volume there is no such path.
		fromRoot, _ := filepath.Rel(s.folder.Dir, realPath(dir))
		part.fromRoot = filepath.ToSlash(fromRoot)
	}
	part.Location, part.withRoot, part.Own = catalog.WithoutCredentials(entry.Path), true, part.within == "."
	return &folder{dir: dir, logger: s.options.Logger, allow: func(resolved string) error {
		if s.folder != nil && placeOf(resolved, s.folder.Dir).within != "" {
			return nil
		}
		return s.allow(resolved)
	}}
}

// planBeside reads a path of a root that is a remote, as a folder of that remote.
func (s *Set) planBeside(part *Part, entry catalog.Source, since time.Time) (reader, error) {
	root := s.root.reader.(*remote)
	dir := path.Join(root.dir, entry.Path, entry.Dir)
	if !filepath.IsLocal(dir) || slices.Contains(strings.Split(strings.ToLower(dir), "/"), ".git") {
		return nil, errors.New("its path leads out of the repository")
	}
	part.place = placeOf(dir, cmp.Or(root.dir, "."))
	part.Location, part.withRoot, part.Own = entry.Path, true, part.within == "."
	if dir == "." {
		dir = ""
	}
	return s.newRemote(part, root.mirror.Remote, catalog.Source{Ref: root.ref, Dir: dir, Poll: root.poll}, since), nil
}

func (s *Set) planRemote(part *Part, entry catalog.Source, since time.Time) (reader, error) {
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
		part.place = placeOf(cmp.Or(entry.Dir, "."), cmp.Or(dir, "."))
		part.Own = part.within != ""
	}
	if address.Local != "" && !part.Own {
		// Git would also try the path with .git after it.
		err = s.allow(realPath(address.Local))
		if beside := realPath(address.Local + ".git"); err == nil && filepath.Base(beside) != filepath.Base(address.Local)+".git" {
			err = s.allow(beside)
		}
	}
	return s.newRemote(part, address, entry, since), err
}

func (s *Set) newRemote(part *Part, address git.Remote, entry catalog.Source, since time.Time) *remote {
	part.Poll, part.remote = cmp.Or(entry.Poll, defaultPoll), &address
	return &remote{mirror: s.cache.mirror(address), ref: entry.Ref, dir: entry.Dir, poll: part.Poll, since: since, nudged: make(chan struct{}, 1)}
}

// ownRepository returns the identities of the root's repository, and the root's folder in it.
func (s *Set) ownRepository() (identities []string, dir string) {
	switch {
	case s.folder == nil:
		root := s.root.reader.(*remote)
		return []string{root.mirror.Remote.Identity()}, root.dir
	case s.folder.Checkout == nil:
		return nil, ""
	case s.identities == nil:
		s.identities = s.folder.Checkout.Identities(s.ctx)
	}
	return s.identities, s.folder.Checkout.Prefix
}

// allow refuses a place on this machine, given without links, that the user has not allowed.
func (s *Set) allow(resolved string) error {
	for _, allowed := range s.options.AllowPaths {
		if absolute, err := filepath.Abs(allowed); err == nil && placeOf(resolved, realPath(absolute)).within != "" {
			return nil
		}
	}
	return errors.New("it lies outside the catalog's folder, which needs --allow-path with a folder that holds it")
}
