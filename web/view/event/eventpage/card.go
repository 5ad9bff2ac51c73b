package eventpage

import (
	"bytes"
	"context"
	"strings"

	"eventbook/catalog"
	"eventbook/web/eventview"
	"eventbook/web/view"
)

// A card names at most this many fields.
const maxOnCard = 40

// The size of a card's frame, in pixels, unless a wiki has less room.
const (
	CardWidth  = 640
	CardHeight = 360
)

// Card returns the document that shows an event in another site's frame. Its
// theme is "light" or "dark", or else that of the reader's system.
func Card(ctx context.Context, p *view.Portal, event *eventview.View, theme string) ([]byte, error) {
	var document bytes.Buffer
	err := newEventPage(p, event).card(p.URL(cardPage(p)), theme).Render(ctx, &document)
	return document.Bytes(), err
}

// ClosedCard returns the document that stands for any card, for someone who may see none.
func ClosedCard(ctx context.Context, p *view.Portal) ([]byte, error) {
	var document bytes.Buffer
	err := closedCard(p).Render(ctx, &document)
	return document.Bytes(), err
}

// FailedCard returns the document that says why a link leads to no one event.
func FailedCard(ctx context.Context, p *view.Portal, message string) ([]byte, error) {
	var document bytes.Buffer
	err := failedCard(p, message).Render(ctx, &document)
	return document.Bytes(), err
}

// cardPage returns the path of the page whose card is asked for.
func cardPage(p *view.Portal) string { return strings.TrimSuffix(p.Path, view.EmbedSuffix) }

// topRows returns the outermost fields of the business payload.
func (v *eventPage) topRows() (rows []*catalog.Row) {
	data := v.Payload.Data
	for i := range data.Rows {
		if data.Rows[i].Depth == data.Top {
			rows = append(rows, &data.Rows[i])
		}
	}
	return rows
}
