package live

import (
	"cmp"
	"context"

	"eventbook/catalog/source"
	"eventbook/catalog/source/tree"
)

// openSources finds the root, and begins to fetch it if it is a remote.
func (s *Site) openSources(ctx context.Context) (err error) {
	options := s.options.Sources
	options.Follow, options.Logger = true, s.options.Logger
	switch {
	case s.options.Remote.URL != "":
		s.sources, err = source.NewRemote(ctx, s.options.Remote, options)
	case s.options.FS == nil:
		var folder *tree.Folder
		if folder, err = tree.OpenFolder(ctx, s.options.Dir); err == nil {
			s.sources = source.New(ctx, folder, options)
		}
	}
	return err
}

// view joins the root's files with the sources that they list.
func (s *Site) view(ctx context.Context, root tree.Tree) *source.View {
	if s.sources == nil {
		return source.Alone(root)
	}
	s.sources.Configure(root)
	s.sources.WaitForCachedCopies(ctx)
	return s.sources.View(root)
}

// Sources returns each source as it stands now, which an edition may not show yet.
func (s *Site) Sources() []source.State {
	if s.sources == nil {
		return nil
	}
	return s.sources.States()
}

// Refresh asks for the sources at some URLs to be fetched soon, and returns how many that is.
func (s *Site) Refresh(urls ...string) int {
	if s.sources == nil {
		return 0
	}
	return s.sources.Refresh(urls...)
}

// Sources returns the root and the sources that the edition was read from.
func (e *Edition) Sources() *source.View { return e.view }

// Starting reports whether a source still awaits its first attempt since the start.
// One that is added later does not count, since the portal must stay ready.
func (e *Edition) Starting() bool { return e.starting }

// originOf returns where a source, or for "" the root, comes from.
func (e *Edition) originOf(name string) Origin {
	part := e.view.Part(name)
	if part == nil {
		return Origin{}
	}
	configured := e.Snapshot.Config.SourceEditURLs[name]
	if name == "" {
		configured = e.Snapshot.Config.EditURL
	}
	return Origin{Commit: part.Commit, Branch: part.Branch, EditURL: cmp.Or(configured, part.EditURL)}
}
