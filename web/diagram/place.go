package diagram

import (
	"math"
	"slices"
)

// Distances in pixels.
const (
	margin = 12
	// slotGap is the least that lies between the slots of a layer.
	slotGap = 14
	// slightShift is how far an arrow may stray from its slot.
	slightShift = 4
	// The gap between layers grows with how far the edges in it swing.
	minLayerGap = 20
	maxLayerGap = 56
)

const placeSweeps = 60

// place moves each slot towards its neighbours, and returns the breadth of the whole.
func (l *layout) place() float64 {
	gap := 1.75 * slotGap
	if l.horizontal {
		gap = slotGap
	}
	for _, b := range l.layers {
		b.placeSlots(gap, func(*slot) (float64, float64) { return 0, 1 })
	}
	for sweep := range placeSweeps {
		for b := range l.sweep(sweep) {
			b.placeSlots(gap, func(s *slot) (float64, float64) { return s.pull(sweep > placeSweeps/4) })
		}
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, b := range l.layers {
		for _, s := range b.slots {
			low, high = min(low, s.at-s.breadth/2), max(high, s.at+s.breadth/2)
		}
	}
	for _, b := range l.layers {
		for _, s := range b.slots {
			s.at = math.Round(s.at - low + margin)
		}
	}
	return math.Ceil(high-low) + 2*margin
}

// pull returns where a slot's neighbours want it, and how much. With straighten,
// those that are nearly in line pull hardest, which takes the kinks out of edges.
func (s *slot) pull(straighten bool) (target, weight float64) {
	const inertia = 1e-4
	target, weight = s.at*inertia, inertia
	for _, links := range s.links {
		for _, other := range links {
			w := 1.0
			if !s.node && !other.node {
				w = 4
			}
			if straighten {
				w /= max(math.Abs(other.at-s.at), .5)
			}
			target, weight = target+w*other.at, weight+w
		}
	}
	return target / weight, weight
}

// placeSlots puts the slots as near to their targets as their order and sizes allow,
// by pooling neighbours that would collide (isotonic regression).
func (b layer) placeSlots(gap float64, want func(*slot) (target, weight float64)) {
	type pool struct {
		first       int
		sum, weight float64
	}
	var pools []pool
	offsets := make([]float64, len(b.slots))
	for i, s := range b.slots {
		if i > 0 {
			offsets[i] = offsets[i-1] + (b.slots[i-1].breadth+s.breadth)/2 + gap
		}
		target, weight := want(s)
		p := pool{i, (target - offsets[i]) * weight, weight}
		for n := len(pools) - 1; n >= 0 && pools[n].sum/pools[n].weight > p.sum/p.weight; n-- {
			p, pools = pool{pools[n].first, pools[n].sum + p.sum, pools[n].weight + p.weight}, pools[:n]
		}
		pools = append(pools, p)
	}
	for i, s := range slices.Backward(b.slots) {
		if i < pools[len(pools)-1].first {
			pools = pools[:len(pools)-1]
		}
		p := pools[len(pools)-1]
		s.at = p.sum/p.weight + offsets[i]
	}
}

// stack puts the layers one after another and the boxes in them, and returns the depth of the whole.
func (l *layout) stack() float64 {
	next, end := float64(margin), 0.0
	for i := range l.layers {
		b := &l.layers[i]
		b.start, end = next, next+b.depth
		var swing float64
		for _, s := range b.slots {
			l.position(s, b)
			for _, other := range s.links[1] {
				swing = max(swing, math.Abs(other.at-s.at))
			}
		}
		next = end + min(minLayerGap+math.Round(swing/8), maxLayerGap)
		if l.horizontal {
			next = end + maxLayerGap - margin
		}
	}
	return end + margin
}

// position stretches a node through its layer, so that arrows meet it, and centres a label.
func (l *layout) position(s *slot, b *layer) {
	if s.box == nil {
		return
	}
	_, depth := l.extent(s.box)
	if s.node {
		depth = b.depth
	}
	corner, size := l.point(s.at-s.breadth/2, b.start+(b.depth-depth)/2), l.point(s.breadth, depth)
	s.box.X, s.box.Y, s.box.W, s.box.H = corner.X, corner.Y, size.X, size.Y
}

func (l *layout) point(along, through float64) Point {
	if l.horizontal {
		return Point{through, along}
	}
	return Point{along, through}
}
