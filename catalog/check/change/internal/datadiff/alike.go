package datadiff

import "eventbook/catalog/document"

// writtenAlike reports whether two values are the same, key for key, with all that they refer to.
// Most of a document is, and then needs no pairing. It allocates nothing for such values.
//
// A pair that refers to itself is taken to be alike until that is known. Should it differ
// after all, its differences are found where it was first met, and not again behind the circle.
func (d *Differ) writtenAlike(old, now *document.Node) bool {
	if old.Kind() != now.Kind() || old == nil || old.Text != now.Text || len(old.Items) != len(now.Items) {
		return false
	}
	oldTarget, newTarget := d.old.resolve(old), d.now.resolve(now)
	if oldTarget != nil || newTarget != nil {
		if !d.targetsAlike(oldTarget, newTarget) {
			return false
		}
		d.old.markReferenced(oldTarget)
		d.now.markReferenced(newTarget)
	}
	if len(old.Items) == 0 {
		return true
	}
	pair := [2]*document.Node{old, now}
	if alike, known := d.alike[pair]; known && !alike {
		return false
	}
	for i := range old.Items {
		if d.steps++; old.Items[i].Key != now.Items[i].Key || !d.writtenAlike(&old.Items[i], &now.Items[i]) {
			d.alike[pair] = false
			return false
		}
	}
	return true
}

// targetsAlike compares what two references lead to, once.
func (d *Differ) targetsAlike(old, now *document.Node) bool {
	pair := [2]*document.Node{old, now}
	if _, known := d.alike[pair]; !known {
		d.alike[pair] = true
		d.alike[pair] = d.writtenAlike(old, now)
	}
	return d.alike[pair]
}
