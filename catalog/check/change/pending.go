package change

import (
	"fmt"
	"slices"
	"strings"

	"eventbook/catalog"
)

// pendingChange is a change, with what its review needs to know.
type pendingChange struct {
	Change
	location location
	// related holds the paths of other fields whose readers the change hits.
	related []string
	// route is set for a change that concerns only one of the event's channels, as it was.
	route *catalog.Route
	// keyword is set for an unclassified change within a schema.
	keyword string
	// reason is set for a change that only a verdict shows. newIsReader says
	// which of the two schemas that verdict has as its reader.
	reason      *catalog.Reason
	newIsReader bool
}

// setValues records the two values that differ.
func (f *pendingChange) setValues(before, after string) { f.Before, f.After = before, after }

// changeList collects the changes of one pair.
type changeList []*pendingChange

// add records a change. Its message may start with a location, in lower case.
func (fs *changeList) add(at location, class Class, kind Kind, format string, args ...any) *pendingChange {
	message := fmt.Sprintf(format, args...)
	f := &pendingChange{location: at, Change: Change{
		Part: at.part, Path: at.oldPath, Class: class, Kind: kind, Message: strings.ToUpper(message[:1]) + message[1:],
		At: at.newPos, Was: at.oldPos, Anchor: at.anchor(kind != FieldRemoved),
	}}
	*fs = append(*fs, f)
	return f
}

// distinct drops what several alternatives say alike.
func (fs changeList) distinct() changeList {
	seen := map[[4]string]bool{}
	return slices.DeleteFunc(fs, func(f *pendingChange) bool {
		key := [4]string{f.Path, f.Message, f.Before, f.After}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// export returns plain copies, since a text would keep a block of its parsed file alive.
func (fs changeList) export() []Change {
	changes := make([]Change, len(fs))
	for i, f := range fs {
		c := f.Change
		for _, text := range [...]*string{&c.Version, &c.Path, &c.Before, &c.After} {
			*text = strings.Clone(*text)
		}
		changes[i] = c
	}
	return changes
}
