package catalog

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"sync"
)

// Digest identifies content. It is the same in every process and release.
type Digest [16]byte

// DigestOf returns the digest of a sequence of texts.
func DigestOf(parts ...string) Digest {
	joined := digestInputs.Get().(*[]byte)
	defer digestInputs.Put(joined)
	*joined = (*joined)[:0]
	for _, part := range parts {
		*joined = append(binary.AppendUvarint(*joined, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(*joined)
	return Digest(sum[:len(Digest{})])
}

var digestInputs = sync.Pool{New: func() any { return new([]byte) }}

// String returns the digest in hexadecimal.
func (d Digest) String() string { return hex.EncodeToString(d[:]) }
