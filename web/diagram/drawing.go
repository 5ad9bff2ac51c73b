package diagram

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// The measures of a box, in pixels.
const (
	padding        = 10
	iconWidth      = 22
	cornerWidth    = 22
	titleLine      = 16
	detailLine     = 15
	minWidth       = 96
	labelWrapWidth = 170
)

// Drawing is a graph in which everything has its place.
type Drawing struct {
	Title         string
	Width, Height float64
	Nodes         []PlacedNode
	Arrows        []Arrow
}

// Box is a rectangle with lines of text.
type Box struct {
	X, Y, W, H float64
	Lines      []string
}

// PlacedNode is a node in its place.
type PlacedNode struct {
	Node
	Box
	// subtitle is as much of the mark and the detail as fits under the title.
	subtitle string
	// arrowPaths is the path data of its arrows.
	arrowPaths string
}

// Arrow is an edge in its place.
type Arrow struct {
	Edge
	// LabelBox holds the label, and is nil without one.
	LabelBox *Box
	// Points are where the arrow enters and leaves the layers that it passes.
	Points []Point
	data   string
}

// Draw lays out a graph of at most MaxNodes and MaxEdges.
func Draw(g Graph) *Drawing {
	d := &Drawing{Title: oneLine(g.Title)}
	if len(g.Nodes) == 0 {
		return d
	}
	for _, node := range g.Nodes {
		d.Nodes = append(d.Nodes, newPlacedNode(node, float64(max(g.WrapWidth, minWidth))))
	}
	for _, edge := range g.Edges {
		if edge.From != edge.To {
			d.Arrows = append(d.Arrows, newArrow(edge))
		}
	}
	l := newLayout(g, d)
	l.order()
	breadth := l.place()
	size := l.point(breadth, l.stack())
	d.Width, d.Height = size.X, size.Y
	for i, ends := range l.ports() {
		arrow := &d.Arrows[i]
		arrow.Points = l.trace(l.routes[i], ends)
		arrow.data = pathData(arrow.Points, g.Horizontal)
		d.Nodes[arrow.From].arrowPaths += arrow.data
		d.Nodes[arrow.To].arrowPaths += arrow.data
	}
	return d
}

func newPlacedNode(node Node, measure float64) PlacedNode {
	s := PlacedNode{Node: node}
	s.Lines = wrap(node.Title, titleSize, measure, 3)
	below := wrap(joinParts(" · ", node.Mark, node.Detail), detailSize, measure, 1)
	s.subtitle = strings.Join(below, "")
	s.W = max(s.indent()+max(widest(s.Lines, titleSize), widest(below, detailSize))+padding, minWidth)
	s.H = max(s.textHeight(), titleLine) + 2*padding - 2
	return s
}

func newArrow(edge Edge) Arrow {
	arrow := Arrow{Edge: edge}
	if lines := wrap(edge.Label, detailSize, labelWrapWidth, 3); lines != nil {
		arrow.LabelBox = &Box{W: widest(lines, detailSize) + padding, H: float64(len(lines)*detailLine + 4), Lines: lines}
	}
	return arrow
}

func (s PlacedNode) indent() float64 {
	if s.Icon == "" {
		return padding
	}
	return padding + iconWidth
}

func (s PlacedNode) textHeight() float64 {
	return float64(len(s.Lines)*titleLine + min(len(s.subtitle), 1)*detailLine)
}

// baseline returns where a line of the node's text stands. The detail follows the title's lines.
func (s PlacedNode) baseline(line int) float64 {
	return s.Y + (s.H-s.textHeight())/2 + float64(line*titleLine) + 12.5
}

// name is the whole of what the node says, uncut.
func (s PlacedNode) name() string { return joinParts(", ", s.Title, s.Mark, s.Detail) }

// Describe says in words what an arrow shows.
func (d *Drawing) Describe(a Arrow) string {
	label := a.Label
	if a.Hint != "" {
		label = a.Hint
	}
	return joinParts(": ", d.Nodes[a.From].Title+" → "+d.Nodes[a.To].Title, label)
}

func joinParts(separator string, parts ...string) string {
	return oneLine(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator))
}

func number(pixels float64) string { return strconv.FormatFloat(math.Round(pixels*2)/2, 'f', -1, 64) }
