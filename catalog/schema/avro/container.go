package avro

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"strings"

	library "github.com/twmb/avro"
	"github.com/twmb/avro/ocf"

	"eventbook/catalog"
	"eventbook/catalog/schema/wire"
)

// MaxBlockSize is the size in bytes of the largest block of a container file, before and after it is unpacked.
const MaxBlockSize = 16 << 20

// The bytes that start an object container file, and a message in the single-object encoding.
const (
	ContainerStart    = "Obj\x01"
	SingleObjectStart = "\xC3\x01"
)

// CutSingleObject splits a message in the single-object encoding into its
// fingerprint, spelled as by Schema.Fingerprint, and its value.
func CutSingleObject(data []byte) (fingerprint string, value []byte, ok bool) {
	if !bytes.HasPrefix(data, []byte(SingleObjectStart)) {
		return "", nil, false
	}
	crc, value, err := library.SingleObjectFingerprint(data)
	return hex.EncodeToString(crc[:]), value, err == nil
}

// Container reads the values of an object container file, a block at a time.
type Container struct {
	// Fingerprint is that of the schema in the file's header.
	Fingerprint string
	reader      *ocf.Reader
	counter     valueCounter
}

// OpenContainer reads a file's header, or says why it cannot.
func OpenContainer(r io.Reader) (*Container, []catalog.Violation) {
	c := &Container{}
	var err error
	c.reader, err = ocf.NewReader(r, ocf.WithSchemaOpts(c.counter.options()...), ocf.WithDecodeOpts(library.TaggedUnions()),
		ocf.WithMaxBlockBytes(MaxBlockSize), ocf.WithMaxDecompressedBlockBytes(MaxBlockSize))
	switch {
	case err == nil:
		c.Fingerprint = spellFingerprint(rabin(c.reader.Schema().Canonical()))
		return c, nil
	case strings.Contains(err.Error(), "unknown codec"):
		return nil, []catalog.Violation{{Rule: catalog.ViolationUnchecked, Message: "The container file is compressed with another codec than deflate, snappy or zstandard."}}
	}
	return nil, wire.Fault("", "The header of the container file is cut off or damaged.")
}

// Next returns the next value. It reports false at the end of the file, and
// with a violation where the rest of the file cannot be read.
func (c *Container) Next() (Datum, []catalog.Violation, bool) {
	c.counter.values = 0
	var value any
	err := c.reader.Decode(&value)
	if err == nil {
		return Datum{value}, nil, true
	}
	says := func(words string) bool { return strings.Contains(err.Error(), words) }
	switch {
	case errors.Is(err, io.EOF):
		return Datum{}, nil, false
	case errors.Is(err, io.ErrUnexpectedEOF):
		return Datum{}, wire.Fault("", "The container file ends within a block: it is cut off, or the block's length is wrong."), false
	case says("raise WithMax"):
		return Datum{}, []catalog.Violation{{Rule: catalog.ViolationLimit, Message: "A block of the container file is larger than the limit of 16 MiB, or its length is wrong."}}, false
	case says("trailing bytes"):
		return Datum{}, wire.Fault("", "A block of the container file has bytes left over after its last value."), false
	case says("decoding datum"):
		return Datum{}, decodingFault(err), false
	}
	return Datum{}, wire.Fault("", "A block of the container file is damaged."), false
}

// Values returns how many values the one that Next returned last is made of.
func (c *Container) Values() int { return c.counter.values }

// Close frees the decompressor.
func (c *Container) Close() { _ = c.reader.Close() }
