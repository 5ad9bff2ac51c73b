package api

import (
	"eventbook/catalog"
	"eventbook/web/eventview"
)

// Caveat says that something in an answer is out of date, may be lacking, or is from the past.
type Caveat struct {
	Kind     eventview.NoticeKind `json:"kind"`
	Severity catalog.Severity     `json:"severity"`
	Message  string               `json:"message"`
}

// caveats leaves out the notice of a deprecation, whose facts have keys of their own.
func caveats(notices eventview.Notices) (all []Caveat) {
	for _, notice := range notices {
		if notice.Kind != eventview.NoticeDeprecation {
			all = append(all, Caveat{notice.Kind, notice.Severity, notice.Text.String()})
		}
	}
	return all
}

// Caveats returns what is out of date or lacking anywhere in the catalog.
func (o Options) Caveats() []Caveat { return caveats(o.Notices()) }
