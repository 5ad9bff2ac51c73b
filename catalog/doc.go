// Package catalog is Eventbook's model: what readers find in files (Part,
// Message, Use) and the joined, immutable result that every page, command and
// index is a view of (Snapshot, Event, Service). It does no I/O.
//
// Nothing in the model is changed after it has been returned, so snapshots
// share whatever a reload left untouched.
package catalog
