package change

import (
	"fmt"
	"slices"
	"strings"
)

// finding is a change, with what its review needs to know.
type finding struct {
	Change
	place place
}

// texts records the two values that differ.
func (f *finding) texts(before, after string) { f.Before, f.After = before, after }

// findings collects the changes of one pair.
type findings []*finding

// add records a change. Its message may start with a place, in lower case.
func (fs *findings) add(at place, class Class, kind Kind, format string, args ...any) *finding {
	message := fmt.Sprintf(format, args...)
	f := &finding{place: at, Change: Change{
		Part: at.part, Path: at.old, Class: class, Kind: kind, Message: strings.ToUpper(message[:1]) + message[1:],
		At: at.at, Was: at.was, Anchor: at.anchor(kind != FieldRemoved),
	}}
	*fs = append(*fs, f)
	return f
}

// distinct drops what several alternatives say alike.
func (fs findings) distinct() findings {
	seen := map[[4]string]bool{}
	return slices.DeleteFunc(fs, func(f *finding) bool {
		key := [4]string{f.Path, f.Message, f.Before, f.After}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// changes returns plain copies, since a text would keep a block of its parsed file alive.
func (fs findings) changes() []Change {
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
