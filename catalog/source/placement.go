package source

import "path/filepath"

// placement is how a source lies to the root, so that no file is read under two names.
type placement struct {
	// within is the source's folder in the root, if it lies there. For an Own
	// source the root reads that folder, and for any other the source does.
	within string
	// hidden is the root's folder in the source, if it lies there.
	hidden string
	// withRoot reports that a commit of the root is one of the source too, if both are in one repository.
	withRoot bool
	// fromRoot is the path from a root on disk to a source on disk, with slashes.
	fromRoot string
}

// placementOf relates two slashed folders that start at one point.
func placementOf(source, root string) placement {
	inside := func(inner, outer string) string {
		if name, err := filepath.Rel(filepath.FromSlash(outer), filepath.FromSlash(inner)); err == nil && filepath.IsLocal(name) {
			return filepath.ToSlash(name)
		}
		return ""
	}
	return placement{within: inside(source, root), hidden: inside(root, source)}
}

// realPath follows the links of a path as far as it exists.
func realPath(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(realPath(parent), filepath.Base(name))
	}
	return name
}
