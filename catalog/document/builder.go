package document

import (
	"eventbook/catalog"
)

// indexedSize is the size above which an object's keys are indexed.
const indexedSize = 24

// builder holds what the YAML and JSON parsers share: the limits, and the
// check for repeated keys.
type builder struct {
	file      *File
	firstLine int
	nodes     int
	// failed stops the parse; the file then has no Root.
	failed bool
	// spareNodes is room for the nodes to come, to save an allocation for each list.
	spareNodes []Node
}

// node starts a node at a line and column of the parsed text.
func (b *builder) node(line, column, depth int) Node {
	n := Node{File: b.file, Line: int32(line + b.firstLine - 1), Column: int32(column)}
	if b.nodes++; b.nodes > MaxNodes {
		b.fail(catalog.Errorf(catalog.RuleLimit, n.Position(), "The file holds more than the limit of %d values.", MaxNodes))
	}
	if depth > MaxDepth {
		b.fail(catalog.Errorf(catalog.RuleLimit, n.Position(), "Values are nested deeper than the limit of %d levels.", MaxDepth))
	}
	return n
}

func (b *builder) fail(finding catalog.Finding) {
	if !b.failed {
		b.failed, b.file.CutShort = true, true
		b.file.Findings.Add(finding)
	}
}

// allocate returns an empty list with room for a number of nodes.
func (b *builder) allocate(count int) []Node {
	if count > len(b.spareNodes) {
		return make([]Node, 0, count)
	}
	room := b.spareNodes[:0:count]
	b.spareNodes = b.spareNodes[count:]
	return room
}

// finishObject reports repeated keys, of which the last counts, and indexes a large object.
func (b *builder) finishObject(n *Node) {
	var index map[string]int
	if len(n.Items) > indexedSize {
		index = make(map[string]int, len(n.Items))
	}
	kept := n.Items[:0]
	for _, member := range n.Items {
		b.file.hasIDs = b.file.hasIDs || member.Type == String && isIDKey(member.Key)
		if i := indexOfKey(kept, index, member.Key); i >= 0 {
			b.file.Findings.Add(catalog.Errorf(catalog.RuleSyntax, member.Position(),
				"The key %q already stands on line %d; only the later value is read.", member.Key, kept[i].Line).
				WithFix("Remove or rename one of the two."))
			kept[i] = member
			continue
		}
		if index != nil {
			index[member.Key] = len(kept)
		}
		kept = append(kept, member)
	}
	n.Items = kept
	if index != nil {
		b.file.addKeyIndex(n, index)
	}
}

// addKeyIndex notes where the keys of a large object stand.
func (f *File) addKeyIndex(object *Node, keys map[string]int) {
	if f.indexes == nil {
		f.indexes = map[*Node]map[string]int{}
	}
	f.indexes[&object.Items[0]] = keys
}

func indexOfKey(members []Node, index map[string]int, key string) int {
	if index != nil {
		if i, found := index[key]; found {
			return i
		}
		return -1
	}
	for i := range members {
		if members[i].Key == key {
			return i
		}
	}
	return -1
}
