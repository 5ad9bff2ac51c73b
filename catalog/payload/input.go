package payload

import (
	"bufio"
	"context"
	"io"

	"eventbook/catalog"
	"eventbook/catalog/schema/avro"
)

// batchValues is about how many values of a container file go into one batch.
const batchValues = 10_000

// read finds the messages of an input. Container files and Avro's single-object
// encoding say what they are, so they are read whichever encoding is chosen.
func (f *feeder) read() error {
	in := bufio.NewReaderSize(f, readSize)
	switch encoding := f.checker.encoding(); {
	case startsWith(in, avro.ContainerStart):
		return f.readContainer(in)
	case encoding == JSON && !startsWith(in, avro.SingleObjectStart), startsWith(in, recordStart):
		return split(in, f.add)
	}
	data, err := io.ReadAll(io.LimitReader(in, MaxSize+1))
	if err != nil || len(data) == 0 {
		return err
	}
	f.add(rawMessage{line: 1, overlong: len(data) > MaxSize, check: func(ctx context.Context) Result {
		return f.checker.checkFramed(ctx, "", data)
	}})
	return nil
}

// startsWith waits for no more bytes than it needs, since the input may be a slow pipe.
func startsWith(in *bufio.Reader, prefix string) bool {
	for length := 1; length <= len(prefix); length++ {
		if start, _ := in.Peek(length); string(start) != prefix[:length] {
			return false
		}
	}
	return true
}

// readContainer gives each value of a container file its number in the place of a line.
func (f *feeder) readContainer(in io.Reader) error {
	giveUp := func(number int, result Result) error {
		if f.readErr == nil {
			f.add(rawMessage{line: number, check: func(context.Context) Result { return result }})
		}
		return f.readErr
	}
	container, violations := avro.OpenContainer(in)
	if violations != nil {
		return giveUp(1, Result{Violations: violations})
	}
	defer container.Close()
	found := f.checker.versions.byFingerprint(f.ctx, ByContainer, container.Fingerprint)
	if found.version == nil {
		return giveUp(1, uncheckedResult(found.problem))
	}
	for number, values := 1, 0; ; number++ {
		datum, violations, more := container.Next()
		if violations != nil {
			return giveUp(number, Result{Named: found.version, Violations: found.version.checker.payload.redacted(violations)})
		} else if !more {
			return nil
		}
		f.add(rawMessage{line: number, check: func(ctx context.Context) Result {
			return f.checker.holdAgainst(found, func(held *Checker) Result { return held.checkDatum(ctx, datum) })
		}})
		if values += container.Values(); values < batchValues {
			continue
		}
		values = 0
		if err := f.dispatch(); err != nil {
			return err
		}
	}
}

// binaryHint returns a sentence to add to a syntax error in what looks like a binary message, or "".
func (c *Checker) binaryHint(text catalog.JSON) string {
	if c.encoding() != JSON || text == "" {
		return ""
	}
	switch first := text[0]; {
	case first == 0:
		return confluentHint
	case first != '{' && first != '[' && c.Event.Format() != catalog.JSONSchema:
		return " If the message is binary, choose the encoding binary."
	}
	return ""
}
