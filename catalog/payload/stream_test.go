package payload_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/payload"
	"eventbook/catalog/payload/example"
	"eventbook/contracts"
)

const good = `{"tripId":"T1"}`

func TestStreamFindsEachMessage(t *testing.T) {
	const pretty = "{\n  \"tripId\": \"T1\",\n\n  \"stops\": [\"}\"]\n}\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(good + "\r\n{}\r\n")
	checker := checkerOf(t, loadtest.Snapshot(t, ferries), "plain")
	for name, c := range map[string]struct{ input, want string }{
		"nothing":               {" \n\n", ""},
		"as Windows saves it":   {"\uFEFF" + good + "\r\n\r\n{}\r\n" + good, "1 3tripId:required 4"},
		"carriage returns":      {good + "\r\r{}\r" + strings.ReplaceAll(pretty, "\n", "\r") + good, "1 3tripId:required 4 9"},
		"CRLF across two reads": {strings.Repeat(" ", 64<<10-1) + "\r\n{}", "2tripId:required"},
		"UTF-16":                {wide, "1 2tripId:required"},
		"documents":             {pretty + pretty + good + "\n" + pretty, "1 6 11 12"},
		"wrapped by hand":       {"{\"tripId\": \"T1\",\n \"stops\": []}", "1"},
		"not indented":          {"{\n\"tripId\": \"T1\",\n\"seats\":\n{}\n}", "1"},
		"a broken document":     {"{\n  \"tripId\": \"T1\"\n  \"stops\": []\n}\n" + pretty, "3:syntax 5"},
		"a cut first line":      {"{\"tripId\":\n" + good + "\n" + good, "1:syntax 2 3"},
		"cut within a string":   {"{\"trip\nnonsense\n" + good, "1:syntax 2:syntax 3"},
		"cut after a bracket":   {good + "\n{\n" + good, "1 2:syntax 3"},
		"cut, and then prose":   {good + "\n{\"a\":[\n  nonsense\n" + good, "1 2:syntax 3:syntax 4"},
		"an overlong line":      {`{"a":"` + strings.Repeat("x", 2*payload.MaxSize) + "\"}\n" + good, "1:limit 2"},
		"an overlong document":  {"[\n" + strings.Repeat("  \""+strings.Repeat("x", 1020)+"\",\n", payload.MaxSize>>10) + "  1\n]\n" + good, "1:limit 4100"},
		"deep nesting":          {strings.Repeat("[", 1<<16) + "\n" + good, "1:syntax 2"},
	} {
		var got []string
		err := checker.Stream(t.Context(), strings.NewReader(c.input), func(results []payload.Result) error {
			for _, r := range results {
				got = append(got, fmt.Sprint(r.Line, faults(r)))
			}
			return nil
		})
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestVerdictIsInOrderAndBounded(t *testing.T) {
	const pairs = 10000
	checker := checkerOf(t, loadtest.Snapshot(t, ferries), "plain")
	verdict, err := checker.CheckAll(t.Context(), strings.NewReader(strings.Repeat(good+strings.Repeat(" ", 200)+"\n{}\n", pairs)))
	if err != nil || verdict.Checked != 2*pairs || verdict.Invalid != pairs || verdict.More != pairs-payload.MaxFaults {
		t.Fatalf("got %+v and %d more, %v", verdict.Summary, verdict.More, err)
	}
	for i, fault := range verdict.Errors {
		if fault.Line != 2*i+2 {
			t.Fatalf("fault %d is on line %d", i, fault.Line)
		}
	}
}

func TestStreamKeepsUpWithAnOpenPipe(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	go fmt.Fprintln(w, good)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := checkerOf(t, loadtest.Snapshot(t, ferries), "plain").Stream(ctx, r, func([]payload.Result) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func BenchmarkStream(b *testing.B) {
	const count = 10000
	snapshot := loadtest.FS(b, contracts.FS())
	for name, id := range map[string]string{"jsonschema": "shipment-booked", "avro": "parcel-scanned", "protobuf": "parcel-delivered"} {
		b.Run(name, func(b *testing.B) {
			checker := checkerOf(b, snapshot, id)
			examples := example.Of(checker.Event)
			lines := strings.Repeat(string(examples[len(examples)-1].Payload)+"\n", count)
			b.ReportAllocs()
			for b.Loop() {
				if verdict, err := checker.CheckAll(b.Context(), strings.NewReader(lines)); err != nil || !verdict.Valid {
					b.Fatal(verdict, err)
				}
			}
			b.ReportMetric(float64(count*b.N)/b.Elapsed().Seconds(), "payloads/s")
		})
	}
}
