package payload

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"eventbook/catalog"
)

const (
	// MaxSize is the size in bytes of the largest message that is checked.
	MaxSize = 4 << 20
	// readSize is how much is read at once, and so about the size of a batch.
	readSize = 64 << 10
)

// rawMessage is one message in a stream.
type rawMessage struct {
	line     int
	text     catalog.JSON
	overlong bool
	// check takes the place of text for a message in binary.
	check func(context.Context) Result
}

// splitter cuts a stream into messages without parsing them, so that a broken
// one ends where the next begins.
type splitter struct {
	found func(rawMessage)
	// lines reports that the last message took one whole line. The stream is then
	// JSON Lines, in which only a bracket on its own starts a longer message.
	lines bool

	// The rest describes the message that is being gathered.
	text         []byte
	start, depth int
	// last is its last character, and lone reports that its first line is just a bracket.
	last                           byte
	opensWithLoneBracket, overlong bool
}

// split passes each message of a stream to found.
func split(r io.Reader, found func(rawMessage)) error {
	s, in := splitter{found: found}, bufio.NewReaderSize(&newlineNormalizer{text: decodeUTF16(r)}, readSize)
	var line []byte
	for number := 1; ; {
		fragment, err := in.ReadSlice('\n')
		if len(line) <= MaxSize {
			line = append(line, fragment...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		// Files that were joined have a mark at the start of each.
		s.add(bytes.TrimPrefix(line, []byte("\uFEFF")), number, len(line) > MaxSize)
		if err != nil {
			s.end()
			return nil
		}
		line, number = line[:0], number+1
	}
}

func (s *splitter) add(line []byte, number int, cut bool) {
	trimmed := bytes.TrimSpace(line)
	if len(trimmed) == 0 && !cut {
		s.keep(line)
		return
	}
	if s.start > 0 && len(trimmed) > 0 && !s.continues(line, trimmed[0]) {
		s.end()
	}
	first := s.start == 0
	if first {
		s.start, s.opensWithLoneBracket = number, string(trimmed) == "{" || string(trimmed) == "["
	}
	s.keep(line)
	s.overlong = s.overlong || cut
	if first && (cut || s.lines && !s.opensWithLoneBracket) {
		s.end()
		return
	}
	change, inString := nesting(trimmed)
	s.depth += change
	if s.depth <= 0 || first && inString {
		s.lines = first
		s.end()
	} else if len(trimmed) > 0 {
		s.last = trimmed[len(trimmed)-1]
	}
}

// continues reports whether a line, with its first character, belongs to the open message.
func (s *splitter) continues(line []byte, first byte) bool {
	indented := line[0] == ' ' || line[0] == '\t'
	valueDue := s.last == '[' || s.last == ',' || s.last == ':'
	if first == '{' || first == '[' {
		return s.opensWithLoneBracket && (indented || valueDue) || indented && valueDue
	}
	return s.opensWithLoneBracket || indented || bytes.IndexByte([]byte(`"}],`), first) >= 0
}

func (s *splitter) keep(line []byte) {
	if s.start == 0 {
		return
	}
	s.overlong = s.overlong || len(s.text)+len(line) > MaxSize
	if !s.overlong {
		s.text = append(s.text, line...)
	}
}

func (s *splitter) end() {
	if s.start > 0 {
		s.found(rawMessage{line: s.start, text: catalog.JSON(bytes.TrimRight(s.text, " \t\r\n")), overlong: s.overlong})
	}
	s.text, s.start, s.depth, s.overlong = s.text[:0], 0, 0, false
}

// nesting returns how many more brackets a line opens than it closes, and
// whether it ends within a string.
func nesting(line []byte) (change int, inString bool) {
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' || c == '[':
			change++
		case c == '}' || c == ']':
			change--
		}
	}
	return change, inString
}
