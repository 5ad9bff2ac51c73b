package diagram

import "slices"

// slot is the room that a node, a label or a passing edge takes in a layer.
type slot struct {
	// box is nil for a passing edge.
	box   *Box
	node  bool
	layer int
	// at is the slot's middle along its layer, and breadth its size there.
	at, breadth float64
	// links holds the neighbours in the layer before, and in the layer after.
	links [2][]*slot
}

// layer is the slots of one rank, in order.
type layer struct {
	slots        []*slot
	start, depth float64
}

// layout is a graph on its way to a drawing.
type layout struct {
	horizontal bool
	layers     []layer
	// routes holds each arrow's slots, from its tail to its head.
	routes [][]*slot
}

// maxLayerBreadth is the breadth past which a label looks for another layer.
const maxLayerBreadth = 720

func newLayout(g Graph, d *Drawing) *layout {
	l := &layout{horizontal: g.Horizontal}
	// Labels get layers of their own between those of the nodes.
	stride := 1
	if slices.ContainsFunc(d.Arrows, func(a Arrow) bool { return a.LabelBox != nil }) {
		stride = 2
	}
	nodes := make([]*slot, len(g.Nodes))
	for i, rank := range ranks(g) {
		nodes[i] = l.add(rank*stride, &d.Nodes[i].Box)
		nodes[i].node = true
	}
	for _, arrow := range d.Arrows {
		l.route(nodes[arrow.From], nodes[arrow.To], arrow.LabelBox)
	}
	return l
}

// extent returns a box's size along its layer, and through it.
func (l *layout) extent(box *Box) (breadth, depth float64) {
	switch {
	case box == nil:
		return 0, 0
	case l.horizontal:
		return box.H, box.W
	}
	return box.W, box.H
}

func (l *layout) add(index int, box *Box) *slot {
	for len(l.layers) <= index {
		l.layers = append(l.layers, layer{})
	}
	breadth, depth := l.extent(box)
	s, b := &slot{box: box, layer: index, breadth: breadth}, &l.layers[index]
	b.slots, b.depth = append(b.slots, s), max(b.depth, depth)
	return s
}

func (l *layout) route(from, to *slot, label *Box) {
	step, side := 1, 1
	if to.layer < from.layer {
		step, side = -1, 0
	}
	labelBand := l.labelLayer(from.layer, to.layer, step)
	route := []*slot{from}
	for index := from.layer + step; index != to.layer; index += step {
		if index == labelBand {
			route = append(route, l.add(index, label))
		} else {
			route = append(route, l.add(index, nil))
		}
	}
	route = append(route, to)
	for i, next := range route[1:] {
		route[i].links[side] = append(route[i].links[side], next)
		next.links[1-side] = append(next.links[1-side], route[i])
	}
	l.routes = append(l.routes, route)
}

// labelLayer returns the layer nearest to an arrow's tail that has room for its label.
func (l *layout) labelLayer(from, to, step int) int {
	for index := from + step; (to-index)*step > 0; index += 2 * step {
		var taken float64
		for _, s := range l.layers[index].slots {
			taken += s.breadth + slotGap
		}
		if taken < maxLayerBreadth {
			return index
		}
	}
	return from + step
}
