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

// Defines reports whether the part speaks for the payload of a message that it uses.
// It does not when it only receives an event whose schema lies outside its folder:
// that schema is another team's. The use must have a Message.
func (p *Part) Defines(use *Use) bool {
	m := use.Message
	provides := use.Role == Provider || m.Role == Provider || m.Kind != KindEvent
	return use.Action != Receive || provides || m.Payload == nil || p.Holds(m.Payload.Position().File)
}
