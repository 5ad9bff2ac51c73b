package document

import (
	"reflect"
	"slices"
	"sync/atomic"

	"eventbook/catalog"
	"eventbook/catalog/support/memo"
)

// maxUnpacked is the number of nodes above which a file stays unpacked, because
// unpacking it for one page would take too long.
const maxUnpacked = 40_000

// Packed is a parsed file in compact form. A tree of nodes is ten times the size of its
// text and full of pointers, and a loaded catalog seldom looks at one. So the
// tree is kept as plain bytes, and lives as nodes only while something uses it.
type Packed struct {
	Path     string
	Findings catalog.Findings
	// Empty reports that the file has no Root.
	Empty bool

	// unpackedFile is set for a file that is not worth packing, or cannot be packed.
	unpackedFile *File
	// text holds every key and scalar, which the nodes and all that is read from them share.
	text    string
	records []byte
	count   int
	hasIDs  bool

	open   memo.Weak[File]
	serial Serial
	// attached holds the results of Attached, by their type.
	attached memo.Map[reflect.Type, any]
}

// Serial tells one parsed file from every other, without keeping it in memory.
type Serial uint64

var lastSerial atomic.Uint64

// Pack returns the compact form of a file. The file itself must not be used afterwards.
func Pack(file *File) *Packed {
	p := &Packed{Path: file.Path, Findings: file.Findings, Empty: file.Root == nil, hasIDs: file.hasIDs, serial: Serial(lastSerial.Add(1))}
	if file.Root.Kind() < Array || file.Next != nil || file.aliased {
		p.unpackedFile, file.Serial = file, p.serial
		return p
	}
	packer := packers.Get().(*packer)
	defer packers.Put(packer)
	packer.reset()
	packer.add(file.Root)
	p.text, p.records, p.count = string(packer.text), slices.Clone(packer.records), packer.count
	if p.count > maxUnpacked {
		p.unpackedFile, p.records = p.File(), nil
	}
	return p
}

// File returns the file, or nil for a nil receiver. It is the same one for as long as any of its nodes is in use.
func (p *Packed) File() *File {
	if p == nil {
		return nil
	}
	if p.unpackedFile != nil {
		return p.unpackedFile
	}
	return p.open.Get(p.unpack)
}

func (p *Packed) unpack() *File {
	file := &File{Path: p.Path, Findings: p.Findings, Serial: p.serial, hasIDs: p.hasIDs, packed: p, nodes: make([]Node, p.count)}
	file.Root = &file.nodes[0]
	(&unpacker{file: file, text: p.text, records: p.records, free: 1}).fill(0)
	return file
}

// Bookmark leads back to a node without keeping its file unpacked.
type Bookmark struct {
	node   *Node
	packed *Packed
	index  int32
}

// Unpacked reports whether the node is one of a packed file. One that a reader has made or copied is not.
func (n *Node) Unpacked() bool {
	return n != nil && n.File.packed != nil && int(n.index) < len(n.File.nodes) && &n.File.nodes[n.index] == n
}

// Bookmark returns the way back to the node.
func (n *Node) Bookmark() Bookmark {
	if !n.Unpacked() {
		return Bookmark{node: n}
	}
	return Bookmark{packed: n.File.packed, index: n.index}
}

// Node returns the node.
func (b Bookmark) Node() *Node {
	if b.packed == nil {
		return b.node
	}
	return &b.packed.File().nodes[b.index]
}
