package catalog

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// Digest identifies content. It is the same in every process and release.
type Digest [16]byte

// DigestOf returns the digest of a sequence of texts.
func DigestOf(parts ...string) Digest {
	joined := make([]byte, 0, 512)
	for _, part := range parts {
		joined = append(binary.AppendUvarint(joined, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(joined)
	return Digest(sum[:len(Digest{})])
}

// String returns the digest in hexadecimal.
func (d Digest) String() string { return hex.EncodeToString(d[:]) }
