package diagram

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Point is a place in a drawing, in pixels from its top left.
type Point struct{ X, Y float64 }

// String returns the point as path data.
func (p Point) String() string { return number(p.X) + " " + number(p.Y) }

// port is where an arrow meets a node.
type port struct {
	// toward is the arrow's next slot.
	toward *slot
	at     float64
}

// ports returns the two ends of each route. On the long side of a node they are
// spread out, so that an arrow that arrives is told from one that leaves.
func (l *layout) ports() [][2]port {
	type side struct {
		node *slot
		band int
	}
	ports, sides := make([][2]port, len(l.routes)), map[side][]*port{}
	for i, route := range l.routes {
		last := len(route) - 1
		for end, pair := range [2][2]*slot{{route[0], route[1]}, {route[last], route[last-1]}} {
			ports[i][end] = port{pair[1], pair[0].at}
			key := side{pair[0], pair[1].layer}
			sides[key] = append(sides[key], &ports[i][end])
		}
	}
	if !l.horizontal {
		for key, shared := range sides {
			spread(key.node, shared)
		}
	}
	return ports
}

func spread(node *slot, ports []*port) {
	slices.SortStableFunc(ports, func(a, b *port) int { return cmp.Compare(a.toward.at, b.toward.at) })
	reach := node.breadth/2 - cornerWidth
	gap := min(slotGap, 2*reach/float64(len(ports)))
	least := node.at - reach
	for i, p := range ports {
		want := p.toward.at
		if p.toward.node {
			want = (want + node.at) / 2
		}
		p.at = min(max(want, least), node.at+reach-gap*float64(len(ports)-1-i))
		least = p.at + gap
	}
}

// trace returns the points where a route enters and leaves each layer. It bends
// from the first to the second, runs straight to the third, and so on.
func (l *layout) trace(route []*slot, ends [2]port) []Point {
	var points []Point
	at := ends[0].at
	// The arrow holds its line through a shift so slight that it would show as a kink.
	shift := func(to float64) {
		if math.Abs(to-at) > slightShift {
			at = to
		}
	}
	for i, s := range route {
		b := l.layers[s.layer]
		enter, leave := b.start, b.start+b.depth
		if route[1].layer < route[0].layer {
			enter, leave = leave, enter
		}
		switch i {
		case 0:
			points = append(points, l.point(at, leave))
		case len(route) - 1:
			shift(ends[1].at)
			points = append(points, l.point(at, enter))
		default:
			shift(s.at)
			points = append(points, l.point(at, enter), l.point(at, leave))
		}
	}
	return points
}

// pathData draws a line through traced points, with a head at its end.
func pathData(points []Point, across bool) string {
	const headLength, headWidth = 6, 3.5
	last := len(points) - 1
	tip := points[last]
	heading := Point{0, float64(cmp.Compare(tip.Y, points[0].Y))}
	if across {
		heading = Point{float64(cmp.Compare(tip.X, points[0].X)), 0}
	}
	back := func(length, aside float64) Point {
		return Point{tip.X - heading.X*length + heading.Y*aside, tip.Y - heading.Y*length + heading.X*aside}
	}
	points = append(points[:last:last], back(headLength+1, 0))
	data := fmt.Appendf(nil, "M%s", points[0])
	for i, to := range points[1:] {
		switch from := points[i]; {
		case from == to:
		case from.X == to.X || from.Y == to.Y:
			data = fmt.Appendf(data, "L%s", to)
		case across:
			data = fmt.Appendf(data, "C%s %s %s", Point{(from.X + to.X) / 2, from.Y}, Point{(from.X + to.X) / 2, to.Y}, to)
		default:
			data = fmt.Appendf(data, "C%s %s %s", Point{from.X, (from.Y + to.Y) / 2}, Point{to.X, (from.Y + to.Y) / 2}, to)
		}
	}
	return string(fmt.Appendf(data, "L%sM%sL%sL%s", back(1, 0), back(headLength, headWidth), back(1, 0), back(headLength, -headWidth)))
}
