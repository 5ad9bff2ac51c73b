package web

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzhttp/writer/gzkp"
	"github.com/klauspost/compress/gzip"
)

// smallestCompressed is the size below which compression saves no packet.
const smallestCompressed = 1024

func compressible(mediaType string, size int) bool {
	textual := strings.HasPrefix(mediaType, "text/") || strings.Contains(mediaType, "json") || strings.Contains(mediaType, "xml")
	return textual && size >= smallestCompressed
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

func compress(plain []byte) []byte {
	var packed bytes.Buffer
	// These writers are pooled: making one costs more than compressing a page.
	w := gzkp.NewWriter(&packed, gzip.DefaultCompression)
	// Writing to memory cannot fail.
	_, _ = w.Write(plain)
	_ = w.Close()
	return packed.Bytes()
}
