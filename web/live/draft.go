package live

import (
	"context"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/check/design"
)

// draftIndex is what an edition needs in order to review drafts. Most never do.
type draftIndex struct {
	create, prepare sync.Once
	index           *design.Index
}

func (e *Edition) designIndex() *design.Index {
	e.drafts.create.Do(func() { e.drafts.index = design.NewIndex(e.Snapshot) })
	return e.drafts.index
}

// PrepareForDrafts starts to index the catalog in the background, unless that has been done.
func (e *Edition) PrepareForDrafts() {
	e.drafts.prepare.Do(func() { go e.designIndex().Prepare() })
}

// ReviewDraft reviews a text against the edition, as design.ReviewDraft does.
func (e *Edition) ReviewDraft(ctx context.Context, file, text string, today catalog.Date) (*design.Draft, error) {
	e.PrepareForDrafts()
	return design.ReviewDraft(ctx, e.loaded, e.designIndex(), file, text, today)
}
