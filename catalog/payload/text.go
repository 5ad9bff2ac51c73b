package payload

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decodeUTF16 reads UTF-16, which some shells write, as UTF-8.
func decodeUTF16(r io.Reader) io.Reader {
	in := bufio.NewReaderSize(r, readSize)
	if mark, _ := in.Peek(2); string(mark) == "\xff\xfe" || string(mark) == "\xfe\xff" {
		return transform.NewReader(in, unicode.BOMOverride(transform.Nop))
	}
	return in
}

// newlineNormalizer reads CRLF and a lone CR as a line feed. It never waits for the
// byte after a CR, so that a line from an open pipe is checked at once.
type newlineNormalizer struct {
	text    io.Reader
	afterCR bool
}

func (l *newlineNormalizer) Read(p []byte) (int, error) {
	n, err := l.text.Read(p)
	if !l.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !l.afterCR {
			kept = append(kept, c)
		}
		l.afterCR = c == '\r'
	}
	return len(kept), err
}
