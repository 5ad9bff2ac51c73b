package catalog

import (
	"path"
	"strings"
)

// Holds reports whether a file lies in or below the folder of the part's own file.
func (p *Part) Holds(file string) bool {
	folder := path.Dir(p.File)
	return SourceOf(file) == SourceOf(p.File) && (folder == "." || strings.HasPrefix(file, folder+"/"))
}

// IsSubscribersCopy reports whether all that is known of the event comes from the
// documents of services that receive it. A command or a query is its receiver's own.
func (e *Event) IsSubscribersCopy() bool {
	return e.Message.Kind == KindEvent && e.Message.FileFormat.Kind == ServiceDocument && len(e.Publishers) == 0 && len(e.Subscribers) > 0
}
