// Package historypage shows what git knows: an event's versions and changelog, and the changes
// of the whole catalog.
package historypage
