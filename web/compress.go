package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzhttp/writer/gzkp"
	"github.com/klauspost/compress/gzip"
)

// minCompressedBytes is the size below which compression saves no packet.
const minCompressedBytes = 1024

// fastGzipLevel takes less time than the default, for a few percent more
// bytes. A small asset, which is compressed once and sent to all, gets the best.
const (
	fastGzipLevel           = 3
	maxBestCompressionBytes = 256 << 10
)

func compressible(mediaType string, size int) bool {
	textual := strings.HasPrefix(mediaType, "text/") || strings.Contains(mediaType, "json") || strings.Contains(mediaType, "xml")
	return textual && size >= minCompressedBytes
}

// acceptsGzip reads an Accept-Encoding header.
func acceptsGzip(header string) bool {
	for coding := range strings.SplitSeq(header, ",") {
		name, weight, weighted := strings.Cut(coding, ";")
		if strings.EqualFold(strings.TrimSpace(name), "gzip") {
			_, number, _ := strings.Cut(weight, "=")
			q, _ := strconv.ParseFloat(strings.TrimSpace(number), 64)
			return !weighted || q > 0
		}
	}
	return false
}

func compress(plain []byte, asset bool) []byte {
	level := fastGzipLevel
	if asset && len(plain) <= maxBestCompressionBytes {
		level = gzip.BestCompression
	}
	// Writing to memory cannot fail.
	packed, _, _ := compressFrom(level, func(w io.Writer) error {
		_, err := w.Write(plain)
		return err
	})
	return packed
}

// compressFrom returns what write writes, compressed, and how long it was.
func compressFrom(level int, write func(io.Writer) error) (packed []byte, length int, err error) {
	var buffer bytes.Buffer
	// These writers are pooled: making one costs more than compressing a page.
	w := gzkp.NewWriter(&buffer, level)
	counted := &countingWriter{Writer: w}
	err = errors.Join(write(counted), w.Close())
	return buffer.Bytes(), counted.length, err
}

type countingWriter struct {
	io.Writer
	length int
}

func (w *countingWriter) Write(p []byte) (int, error) {
	w.length += len(p)
	return w.Writer.Write(p)
}

func inflate(w io.Writer, packed []byte) error {
	plain, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		_, err = io.Copy(w, plain)
	}
	return err
}

// cancellableWriter fails once a context has ended, and so stops whatever writes to it.
type cancellableWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellableWriter) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}
