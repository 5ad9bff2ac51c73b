package source

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/source/git"
	"eventbook/catalog/source/tree"
)

// View is a root and its sources at one moment. It is immutable.
type View struct {
	// Parts starts with the root. For a folder, only WithHead fills in its Commit and EditURL.
	Parts    []Part
	settings tree.Settings
}

// Alone returns the view of files that can have no sources.
func Alone(root tree.Tree) *View {
	v := &View{Parts: []Part{{}}}
	v.Parts[0].setFiles(root)
	return v
}

// View joins a tree of the root with the sources as they are now.
func (s *Set) View(root tree.Tree) *View {
	v := &View{Parts: []Part{{}}, settings: tree.Settings{Moved: map[string]string{}}}
	if s.root != nil {
		v.Parts[0] = *s.root.latest.Load()
	} else {
		v.Parts[0].Checkout = s.folder.Checkout
		v.Parts[0].setFiles(root)
	}
	for _, e := range *s.listed.Load() {
		part := *e.latest.Load()
		if part.Health() == Missing && e.committed {
			// The change under review has removed the folder, and that is for the review to judge.
			continue
		}
		if part.Problem() != "" {
			v.settings.Findings.Add(part.finding(e.At))
		}
		if part.within != "" && part.files != nil {
			v.settings.Moved[part.within] = part.Name
		}
		v.Parts = append(v.Parts, part)
	}
	for _, mapping := range s.refs {
		if source, _ := catalog.SplitSource(mapping.Folder); source != "" {
			v.settings.Refs = append(v.settings.Refs, v.resolveMapping(mapping))
		}
	}
	return v
}

// WithMappingsFrom returns the view with the mappings within the root taken from one
// of its trees, and never from the tree that is loaded.
func (v *View) WithMappingsFrom(root tree.Tree) *View {
	fixed := &View{Parts: v.Parts, settings: v.settings}
	_, refs, _ := readSettings(root)
	refs = slices.DeleteFunc(refs, func(m catalog.RefMapping) bool { return catalog.SourceOf(m.Folder) != "" })
	fixed.settings.Refs, fixed.settings.AllRefs = slices.Concat(v.settings.Refs, refs), true
	return fixed
}

// resolveMapping leads a mapping to the root where it names a source that the root stands for.
func (v *View) resolveMapping(mapping catalog.RefMapping) catalog.RefMapping {
	source, rest := catalog.SplitSource(mapping.Folder)
	if part := v.Part(source); part != nil && part.Own {
		mapping.Folder = path.Join(part.within, rest)
	} else if part != nil && part.hidden != "" {
		if inRoot := placementOf(path.Clean(rest), part.hidden).within; inRoot != "" {
			mapping.Folder = inRoot
		}
	}
	return mapping
}

// Part returns a source, or for "" the root. It is nil for any other name.
func (v *View) Part(name string) *Part {
	if i := slices.IndexFunc(v.Parts, func(p Part) bool { return p.Name == name }); i >= 0 {
		return &v.Parts[i]
	}
	return nil
}

// Repositories returns the parts that have refs of their own.
func (v *View) Repositories() []Part {
	return slices.DeleteFunc(slices.Clone(v.Parts), func(p Part) bool {
		return p.Checkout == nil || !p.Available || p.sharesCommitsWith(v.Parts[0].Checkout)
	})
}

// Folders returns the path from the root to each source that is a folder of no other repository.
func (v *View) Folders() map[string]string {
	folders := map[string]string{}
	for _, part := range v.Parts {
		if part.fromRoot != "" && (part.Checkout == nil || part.sharesCommitsWith(v.Parts[0].Checkout)) {
			folders[part.Name] = part.fromRoot
		}
	}
	return folders
}

// sharesCommitsWith reports whether a commit of the root, whose checkout may be nil, is one of the part too.
func (p *Part) sharesCommitsWith(root *git.Checkout) bool {
	return p.withRoot && p.Checkout != nil && root != nil && p.Checkout.Top == root.Top
}

// HasSources reports whether the catalog is more than the root's files.
func (v *View) HasSources() bool { return len(v.Parts) > 1 || v.settings.AllRefs }

// Settings returns what a load of the joined files takes from the trusted configuration.
func (v *View) Settings() tree.Settings { return v.settings }

// WithHead returns the view with what the root's folder has checked out.
func (v *View) WithHead(ctx context.Context) *View {
	with := &View{Parts: slices.Clone(v.Parts), settings: v.settings}
	if root := &with.Parts[0]; root.Checkout != nil && !root.Committed {
		head := root.Checkout.Head(ctx)
		root.Commit, root.Branch, root.EditURL = head.Commit, head.Branch, root.Checkout.EditURL(ctx, head.Branch)
	}
	return with
}

// Commits covers the commit that each part is at.
func (v *View) Commits() catalog.Digest {
	var commits []string
	for _, part := range v.Parts {
		commits = append(commits, part.Name, part.Commit)
	}
	return catalog.DigestOf(commits...)
}

// SameCommits reports whether two views are made of the same commits, in the same way.
func (v *View) SameCommits(other *View) bool {
	sameParts := slices.EqualFunc(v.Parts, other.Parts, func(a, b Part) bool {
		return a.Name == b.Name && a.Commit == b.Commit && a.Checkout == b.Checkout && a.Available == b.Available
	})
	return sameParts && slices.Equal(v.settings.Refs, other.settings.Refs) && maps.Equal(v.settings.Moved, other.settings.Moved)
}

// Joined returns the files of all parts, or nil if the root's alone are the same.
func (v *View) Joined() *tree.Joined {
	if !v.HasSources() {
		return nil
	}
	parts := map[string]tree.Tree{}
	for _, part := range v.Parts {
		if part.files != nil {
			parts[part.Name] = part.files
		}
	}
	return tree.Join(parts, v.settings)
}

// Tree returns the files of all parts.
func (v *View) Tree() tree.Tree {
	if joined := v.Joined(); joined != nil {
		return joined
	}
	return v.Parts[0].files
}

// At returns the view with one part, which must have a Checkout, as it is in a
// commit. The paths that lie in the root's own repository, or in a
// submodule of it, move with the root.
func (v *View) At(ctx context.Context, name, commit string) (*View, error) {
	at := &View{Parts: slices.Clone(v.Parts), settings: v.settings}
	for i := range at.Parts {
		part := &at.Parts[i]
		own := commit
		switch root := v.Parts[0].Checkout; {
		case part.Name == name, name == "" && part.sharesCommitsWith(root):
		case name == "" && part.isSubmoduleOf(ctx, root):
			var err error
			if own, err = root.SubmoduleCommit(ctx, part.Checkout, commit); errors.Is(err, git.ErrNoSubmodule) {
				part.setFiles(nil)
				continue
			} else if err != nil {
				return nil, err
			}
		default:
			continue
		}
		files, err := tree.Commit(ctx, part.Checkout, own)
		if err != nil {
			return nil, err
		}
		part.setFiles(files)
		part.moveTo(ctx, own)
	}
	return at, nil
}

// isSubmoduleOf reports whether the part is a folder in a submodule of the root's repository.
func (p *Part) isSubmoduleOf(ctx context.Context, root *git.Checkout) bool {
	if p.remote != nil || p.Checkout == nil || root == nil {
		return false
	}
	superproject := p.Checkout.Superproject(ctx)
	return superproject != nil && superproject.Top == root.Top
}

// WithRoot returns the view with other files as the root's.
func (v *View) WithRoot(files tree.Tree) *View {
	with := &View{Parts: slices.Clone(v.Parts), settings: v.settings}
	with.Parts[0].setFiles(files)
	return with
}

// moveTo lets a commit's files be edited if it is the tip of a branch.
func (p *Part) moveTo(ctx context.Context, commit string) {
	p.Commit, p.Branch, p.EditURL, p.Committed = commit, "", "", true
	refs, _ := p.Checkout.Refs(ctx)
	i := slices.IndexFunc(refs, func(ref git.Ref) bool { return !ref.Tag && ref.Tip.ID == commit })
	if i < 0 {
		return
	}
	if p.Branch = strings.TrimPrefix(refs[i].Name, "origin/"); p.remote != nil {
		p.EditURL = p.remote.EditURL(p.Branch, p.Checkout.Prefix)
	} else {
		p.EditURL = p.Checkout.EditURL(ctx, p.Branch)
	}
}

// Pending reports whether a source still awaits the end of its first attempt.
func (v *View) Pending() bool {
	return slices.ContainsFunc(v.Parts, func(p Part) bool { return p.Health() == Pending && p.Location != "" })
}

// SameVisibleState reports whether pages would say the same of the sources in two views.
func (v *View) SameVisibleState(other *View) bool {
	return slices.EqualFunc(v.Parts, other.Parts, func(a, b Part) bool {
		return a.visibleState() == b.visibleState() && a.EditURL == b.EditURL && a.Checkout == b.Checkout
	})
}

// ShallowParts returns a function that reports whether the clone of a part, given by its name, is shallow.
func (v *View) ShallowParts(ctx context.Context) func(name string) bool {
	return func(name string) bool {
		part := v.Part(name)
		return part != nil && part.Checkout != nil && part.Checkout.Shallow(ctx)
	}
}
