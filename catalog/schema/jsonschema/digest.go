package jsonschema

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// unitDigest is a unit's own content, and what it refers to in an order that does
// not depend on how its keys are arranged.
type unitDigest struct {
	digest  catalog.Digest
	targets []*unit
}

// Digest covers the schema with all that it refers to. The names of files and
// definitions, the order of keys and the layout do not count.
func (s *Schema) Digest() catalog.Digest {
	return s.digests.Get(s.computeDigests).whole
}

// PinDigest is the digest that pins hold, and so never changes. It leaves out the
// subtypes behind a discriminator, dynamic scopes, empty enums, and what a
// nested schema that states its format refers to.
func (s *Schema) PinDigest() catalog.Digest {
	return s.digests.Get(s.computeDigests).forPins
}

type schemaDigests struct{ whole, forPins catalog.Digest }

func (s *Schema) computeDigests() (digests schemaDigests) {
	root := s.unit()
	digests.whole = root.digest()
	digests.forPins = digests.whole
	if slices.ContainsFunc(root.reachable(), func(u *unit) bool { return u.base != nil || u.beyondPins }) {
		reader := NewReader(s.files)
		reader.forPins = true
		_, pinned := reader.scanFrom(s.entry.Node(), s.dialect)
		digests.forPins = pinned.asWritten().resolved().digestThrough((*unit).asWritten)
	}
	return digests
}

func (u *unit) digest() catalog.Digest {
	return u.digestThrough(func(target *unit) *unit { return target })
}

// digestThrough covers, for each reference, the unit that follow returns for its target.
func (u *unit) digestThrough(follow func(*unit) *unit) catalog.Digest {
	var parts []string
	queue, numbers := []*unit{u}, map[*unit]int{u: 0}
	for i := 0; i < len(queue); i++ {
		own := queue[i].summarized()
		parts = append(parts, string(own.digest[:]))
		for _, target := range own.targets {
			target = follow(target)
			if _, numbered := numbers[target]; !numbered {
				numbers[target], queue = len(queue), append(queue, target)
			}
			parts = append(parts, strconv.Itoa(numbers[target]))
		}
	}
	return catalog.DigestOf(parts...)
}

// referenceMark starts a reference's number in a rewritten unit. It is not
// UTF-8, so no text of a file can be mistaken for it.
const referenceMark = "\xff"

func (u *unit) summarized() unitDigest {
	return u.summary.Get(func() (summary unitDigest) {
		var written []*unit
		root := rewriter{useDraft2020: true, refer: func(target *unit) string {
			written = append(written, target)
			return referenceMark + strconv.Itoa(len(written)-1)
		}}.schema(u.root())
		writer := canonicalWriters.Get().(*canonicalWriter)
		defer canonicalWriters.Put(writer)
		writer.text, writer.references = writer.text[:0], writer.references[:0]
		writer.write(&root)
		for _, number := range writer.references {
			summary.targets = append(summary.targets, written[number])
		}
		summary.digest = catalog.DigestOf(string(writer.text))
		return summary
	})
}

// canonicalWriter writes a value so that equal values give equal bytes.
type canonicalWriter struct {
	text []byte
	// references holds the number of each reference, in the order of the text.
	references []int
}

var canonicalWriters = sync.Pool{New: func() any { return new(canonicalWriter) }}

func (c *canonicalWriter) write(n *document.Node) {
	if text, marked := strings.CutPrefix(n.Text, referenceMark); marked {
		number, _ := strconv.Atoi(text)
		c.text, c.references = append(c.text, referenceMark...), append(c.references, number)
		return
	}
	if n.Type < document.Array {
		c.text = n.AppendJSON(c.text)
		return
	}
	const usualItems = 16
	items := make([]*document.Node, 0, usualItems)
	for i := range n.Items {
		items = append(items, &n.Items[i])
	}
	if n.Type == document.Object {
		slices.SortStableFunc(items, func(a, b *document.Node) int { return strings.Compare(a.Key, b.Key) })
	} else if n.Key == "required" {
		slices.SortStableFunc(items, func(a, b *document.Node) int { return strings.Compare(a.Text, b.Text) })
	}
	c.text = append(c.text, byte(n.Type))
	for _, item := range items {
		if n.Type == document.Object {
			c.text = strconv.AppendQuote(c.text, item.Key)
		}
		c.write(item)
		c.text = append(c.text, ',')
	}
	c.text = append(c.text, ';')
}
