package filter

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// Named returns the events that a name stands for, as a person may remember
// it: an id or a name, or else a title, a former id or a CloudEvents type, in
// any letter case and with its words run together or not.
func Named(snapshot *catalog.Snapshot, name string) []*catalog.Event {
	if found := snapshot.Resolve(name, nil); found != nil {
		return found
	}
	letters := textutil.Fold(name)
	if letters == "" {
		return nil
	}
	same := func(other string) bool { return mayStart(other, letters) && textutil.Fold(other) == letters }
	var found []*catalog.Event
	for _, e := range snapshot.Events {
		names := []string{e.ID, path.Base(e.ID), e.Name(), e.Message.Title, e.Contract.Envelope.Type.Get()}
		if slices.ContainsFunc(names, same) || slices.ContainsFunc(e.Contract.Formerly.Get(), same) {
			found = append(found, e)
		}
	}
	return found
}

// mayStart spares making a slug of most names, whose first letter rules them out.
func mayStart(name, letters string) bool {
	return name != "" && (max(name[0], letters[0]) >= utf8.RuneSelf || !unicode.IsLetter(rune(name[0])) || strings.EqualFold(name[:1], letters[:1]))
}
