package datadiff

import (
	"slices"

	"eventbook/catalog/document"
)

// Unwrapper returns the values that one side of a step only wraps, or nil if it is no wrapper.
type Unwrapper func(step *Step, n *document.Node) []*document.Node

// SeeThrough makes a Differ compare a value that gains or loses a wrapper with itself, and not
// with the wrapper. Whatever else the wrapper holds is then not compared.
func (d *Differ) SeeThrough(unwrap Unwrapper) { d.unwrap = unwrap }

// skipWrapper moves a step into the wrapper that only one of its sides has.
func (d *Differ) skipWrapper(step *Step) {
	if d.unwrap == nil || step.Parent == nil || step.OldSlot.Kind() != document.Object || step.NewSlot.Kind() != document.Object {
		return
	}
	olds, news := d.unwrap(step, d.old.end(step.OldSlot)), d.unwrap(step, d.now.end(step.NewSlot))
	switch {
	case olds == nil && news != nil:
		d.now.follow(step.NewSlot, d.now.markReferenced)
		step.NewSlot = counterpartOf(step.OldSlot, d.old, news, d.now)
	case olds != nil && news == nil:
		d.old.follow(step.OldSlot, d.old.markReferenced)
		step.OldSlot = counterpartOf(step.NewSlot, d.now, olds, d.old)
	}
}

// counterpartOf returns the one of some values that is most like a value of the other side.
func counterpartOf(plain *document.Node, own *side, wrapped []*document.Node, other *side) *document.Node {
	likeness := func(n *document.Node) int {
		switch {
		case other.fingerprint(n, fingerprintDepth) == own.fingerprint(plain, fingerprintDepth):
			return 2
		case own.name(plain) != "" && other.name(n) == own.name(plain), plain.Ref() != nil && referenceText(n) == referenceText(plain):
			return 1
		}
		return 0
	}
	return slices.MaxFunc(wrapped, func(a, b *document.Node) int { return likeness(a) - likeness(b) })
}
