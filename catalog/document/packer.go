package document

import (
	"encoding/binary"
	"hash/maphash"
	"sync"
)

var (
	packers    = sync.Pool{New: func() any { return &packer{} }}
	recentSeed = maphash.MakeSeed()
)

// packer writes each node as its kind, line, column and key, and then its text or its items.
type packer struct {
	text, records []byte
	count         int
	// recent remembers where short texts stand, since most of them, such as "type", recur.
	recent [512]int
}

func (p *packer) reset() { *p = packer{text: p.text[:0], records: p.records[:0]} }

func (p *packer) add(n *Node) {
	p.count++
	p.records = append(p.records, byte(n.Type))
	p.number(int(n.Line))
	p.number(int(n.Column))
	p.string(n.Key)
	if n.Type < Array {
		p.string(n.Text)
		return
	}
	p.number(len(n.Items))
	for i := range n.Items {
		p.add(&n.Items[i])
	}
}

func (p *packer) number(n int) { p.records = binary.AppendUvarint(p.records, uint64(n)) }

func (p *packer) string(text string) {
	const short = 32
	p.number(len(text))
	if text == "" {
		return
	}
	offset := len(p.text)
	if len(text) <= short {
		recent := &p.recent[maphash.String(recentSeed, text)%uint64(len(p.recent))]
		if end := *recent + len(text); end <= len(p.text) && string(p.text[*recent:end]) == text {
			p.number(*recent)
			return
		}
		*recent = offset
	}
	p.number(offset)
	p.text = append(p.text, text...)
}

type unpacker struct {
	file    *File
	text    string
	records []byte
	// at is the place reached in records. Cutting them instead would write a
	// pointer for each number, which costs much while the collector runs.
	at int
	// free is the first node that is no container's item yet.
	free int
}

func (u *unpacker) fill(serial int) {
	n := &u.file.nodes[serial]
	n.File, n.index, n.Type = u.file, int32(serial), Kind(u.number())
	n.Line, n.Column = int32(u.number()), int32(u.number())
	if n.Key = u.string(); n.Type < Array {
		n.Text = u.string()
		return
	}
	first := u.free
	u.free += u.number()
	n.Items = u.file.nodes[first:u.free:u.free]
	for i := range n.Items {
		u.fill(first + i)
	}
	if n.Type == Object && len(n.Items) > indexedSize {
		index := make(map[string]int, len(n.Items))
		for i := range n.Items {
			index[n.Items[i].Key] = i
		}
		u.file.addKeyIndex(n, index)
	}
}

func (u *unpacker) number() int {
	n, size := binary.Uvarint(u.records[u.at:])
	u.at += size
	return int(n)
}

func (u *unpacker) string() string {
	length := u.number()
	if length == 0 {
		return ""
	}
	offset := u.number()
	return u.text[offset : offset+length]
}
