package diagram

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func graphs() *rapid.Generator[Graph] {
	names := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"", `"<b>&'`, "a\x00\x1b\n\xff\uFFFE]]>", strings.Repeat("注文", 40)}))
	return rapid.Custom(func(t *rapid.T) Graph {
		g := Graph{Title: names.Draw(t, "title"), Horizontal: rapid.Bool().Draw(t, "across"), WrapWidth: 150}
		for range rapid.IntRange(1, 16).Draw(t, "nodes") {
			g.Add(Node{Title: names.Draw(t, "name"), Detail: names.Draw(t, "detail"), Path: "/x"})
		}
		node := rapid.IntRange(0, len(g.Nodes)-1)
		for range rapid.IntRange(0, 24).Draw(t, "edges") {
			g.Edges = append(g.Edges, Edge{From: node.Draw(t, "from"), To: node.Draw(t, "to"), Label: names.Draw(t, "label")})
		}
		return g
	})
}

func overlap(a, b *Box) bool { return a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H }

func boxesOf(d *Drawing) (boxes []*Box) {
	for i := range d.Nodes {
		boxes = append(boxes, &d.Nodes[i].Box)
	}
	for _, arrow := range d.Arrows {
		if arrow.LabelBox != nil {
			boxes = append(boxes, arrow.LabelBox)
		}
	}
	return boxes
}

func TestBoxesAreApartAndInside(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := Draw(graphs().Draw(t, "graph"))
		boxes := boxesOf(d)
		for i, box := range boxes {
			if box.X < 0 || box.Y < 0 || box.X+box.W > d.Width || box.Y+box.H > d.Height {
				t.Fatalf("%v is outside %v×%v", box, d.Width, d.Height)
			}
			if slices.ContainsFunc(boxes[:i], func(other *Box) bool { return overlap(box, other) }) {
				t.Fatalf("%v overlaps another box", box)
			}
		}
	})
}

func TestNoArrowRunsThroughABox(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := Draw(graphs().Draw(t, "graph"))
		for _, arrow := range d.Arrows {
			for i, to := range arrow.Points[1:] {
				// A curve stays within the rectangle that its ends span.
				from := arrow.Points[i]
				span := &Box{X: min(from.X, to.X), Y: min(from.Y, to.Y), W: max(from.X-to.X, to.X-from.X), H: max(from.Y-to.Y, to.Y-from.Y)}
				if slices.ContainsFunc(boxesOf(d), func(box *Box) bool { return box != arrow.LabelBox && overlap(box, span) }) {
					t.Fatalf("the arrow from %v to %v runs through a box", from, to)
				}
			}
		}
	})
}

func TestAnyNamesGiveWellFormedXML(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphs().Draw(t, "graph")
		var svg strings.Builder
		if err := Draw(g).SVG("", "a > b {}").Render(t.Context(), &svg); err != nil {
			t.Fatal(err)
		}
		var parsed struct {
			Names []string `xml:"g>a>title"`
		}
		if err := xml.Unmarshal([]byte(svg.String()), &parsed); err != nil || len(parsed.Names) != len(g.Nodes) {
			t.Fatalf("%d of %d nodes, %v", len(parsed.Names), len(g.Nodes), err)
		}
	})
}

func TestNeedlessCrossingsAreUndone(t *testing.T) {
	d := Draw(Graph{Nodes: make([]Node, 4), Edges: []Edge{{From: 0, To: 3}, {From: 1, To: 2}}})
	if (d.Nodes[0].X < d.Nodes[1].X) != (d.Nodes[3].X < d.Nodes[2].X) {
		t.Errorf("the arrows cross: %v", d.Arrows)
	}
}

func TestWrap(t *testing.T) {
	for text, want := range map[string]string{
		"Parcel\nscanned":        "Parcel scanned",
		"InventoryLevelAdjusted": "InventoryLevel|Adjusted",
		strings.Repeat("注", 30):  "注注注注注注注|注注注注注注…",
	} {
		if got := strings.Join(wrap(text, titleSize, 105, 2), "|"); got != want {
			t.Errorf("%q wraps to %q, want %q", text, got, want)
		}
	}
}
