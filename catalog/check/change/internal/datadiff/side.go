package datadiff

import (
	"hash/maphash"
	"math/big"
	"strings"

	"eventbook/catalog/document"
)

// Resolver returns what a node refers to directly. It returns nil for a node
// that is no reference, and for a reference that leads nowhere.
type Resolver func(*document.Node) *document.Node

// fingerprintDepth is how many levels of two values are looked at to pair them.
const fingerprintDepth = 8

// side is what the comparison knows of the old documents, or of the new ones.
type side struct {
	resolve Resolver
	// referenced holds the nodes that a reference has led to.
	referenced   map[*document.Node]bool
	fingerprints map[fingerprintKey]uint64
	// merged holds what withoutParts has made, by the first member of each object. It is nil unless parts are merged.
	merged map[*document.Node]*document.Node
}

type fingerprintKey struct {
	node  *document.Node
	depth int
}

func newSide(resolve Resolver) *side {
	return &side{resolve: resolve, referenced: map[*document.Node]bool{}, fingerprints: map[fingerprintKey]uint64{}}
}

// follow returns the end of a node's chain of references, and the members that
// stand beside those references. It calls visit, which may be nil, for each node on the way.
func (s *side) follow(n *document.Node, visit func(*document.Node)) (end *document.Node, siblings []*document.Node) {
	for hops := 0; n != nil && hops < document.MaxRefChain; hops++ {
		target := s.resolve(n)
		if target == nil {
			break
		}
		for member := range n.Members() {
			if member.Key != "$ref" {
				siblings = append(siblings, member)
			}
		}
		if visit != nil {
			visit(target)
		}
		n = target
	}
	return n, siblings
}

func (s *side) end(n *document.Node) *document.Node {
	end, _ := s.follow(n, nil)
	return end
}

func (s *side) markReferenced(n *document.Node) { s.referenced[n] = true }

// markAllReferenced marks all that a value refers to, directly or not.
func (s *side) markAllReferenced(n *document.Node, walked map[*document.Node]bool) {
	if n == nil || walked[n] {
		return
	}
	walked[n] = true
	if target := s.resolve(n); target != nil {
		s.markReferenced(target)
		s.markAllReferenced(target, walked)
	}
	for i := range n.Items {
		s.markAllReferenced(&n.Items[i], walked)
	}
}

// comparedElsewhere reports whether a value has been reached through a
// reference, or holds nothing but such values.
func (s *side) comparedElsewhere(n *document.Node) bool {
	if s.referenced[n] {
		return true
	}
	for member := range n.Members() {
		if !s.comparedElsewhere(member) {
			return false
		}
	}
	return n.Kind() == document.Object && len(n.Items) > 0
}

var seed = maphash.MakeSeed()

// fingerprint returns a number that is the same for values that are alike down
// to a depth, in whatever order they are written. It only pairs values up:
// whether they are equal is never decided by it.
func (s *side) fingerprint(n *document.Node, depth int) uint64 {
	n = s.end(n)
	if n.Kind() < document.Array {
		return maphash.String(seed, scalarKey(n))
	}
	if depth == 0 {
		return 0
	}
	sum, known := s.fingerprints[fingerprintKey{n, depth}]
	if known {
		return sum
	}
	type member struct {
		key   string
		value uint64
	}
	for i := range n.Items {
		sum += maphash.Comparable(seed, member{n.Items[i].Key, s.fingerprint(&n.Items[i], depth-1)})
	}
	s.fingerprints[fingerprintKey{n, depth}] = sum
	return sum
}

// scalarKey returns one spelling for scalars that differ only in layout.
func scalarKey(n *document.Node) string {
	switch n.Kind() {
	case document.String:
		return `"` + strings.Join(strings.Fields(n.Text), " ")
	case document.Number:
		const precision = 512
		if number, _, err := big.ParseFloat(string(n.JSON()), 10, precision, big.ToNearestEven); err == nil {
			return number.Text('p', 0)
		}
	}
	return string(n.JSON())
}
