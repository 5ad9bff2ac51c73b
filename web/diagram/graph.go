// Package diagram lays out a small directed graph and draws it as SVG.
//
// Boxes stand in layers, one for each rank. An edge has a slot of its own in
// every layer that it passes, and bends only between layers. So no box or label
// overlaps another, and no edge runs through one, whatever the graph.
package diagram

// The most that one drawing holds. Whoever builds a graph sums up the rest.
const (
	MaxNodes = 100
	MaxEdges = 160
)

// Graph is what to draw.
type Graph struct {
	// Title says what the drawing shows.
	Title string
	// Horizontal runs the edges from left to right. Otherwise they run down.
	Horizontal bool
	// WrapWidth is the width in pixels past which a node's title wraps.
	WrapWidth int
	Nodes     []Node
	// Where edges form a cycle, the last of them is the one that runs backwards.
	Edges []Edge
}

// Node is a box that links to a page.
type Node struct {
	Title, Detail string
	// Mark is a word, such as a status, that stands out before the detail.
	Mark string
	// Path is the escaped path of the page, below the base of the drawing.
	Path string
	// Icon is SVG path data for a square of 16 pixels, or "".
	Icon string
	// Class holds the node's classes in the stylesheet.
	Class string
}

// Edge is an arrow between two indexes of Graph.Nodes. One from a node to itself is not drawn.
type Edge struct {
	From, To int
	// Label stands on the arrow, and Hint says more about it.
	Label, Hint string
	// Path, unless empty, makes the label a link.
	Path  string
	Class string
}

// Add appends a node and returns its index.
func (g *Graph) Add(node Node) int {
	g.Nodes = append(g.Nodes, node)
	return len(g.Nodes) - 1
}

// Join appends a plain arrow.
func (g *Graph) Join(from, to int) { g.Edges = append(g.Edges, Edge{From: from, To: to}) }
