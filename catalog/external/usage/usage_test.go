package usage

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/external/remote"
	"eventbook/catalog/external/usage/usagetest"
	"eventbook/catalog/load/loadtest"
)

type values = func(hoursAgo int) (int, bool)

// until rises by ten an hour, and stands still from some days ago.
func until(days int) values {
	return func(hours int) (int, bool) { return 100_000 - 10*max(hours, days*24), true }
}

// without leaves out the samples between two ages in days.
func without(from, to int, v values) values {
	return func(hours int) (int, bool) {
		value, _ := v(hours)
		return value, hours > from*24 || hours < to*24
	}
}

// catalogOn has an event on each topic, to which Billing subscribes as the group billing.
func catalogOn(t *testing.T, topics ...string) *catalog.Snapshot {
	yard := "-- yard.yaml --\nasyncapi: 2.6.0\ninfo: {title: Yard, version: '1'}\nchannels:\n"
	billing := "-- billing.yaml --\nasyncapi: 2.6.0\ninfo: {title: Billing, version: '1'}\nchannels:\n"
	for _, topic := range topics {
		yard += fmt.Sprintf("  %s: {subscribe: {message: {name: %[1]s}}}\n", topic)
		billing += fmt.Sprintf("  %s: {publish: {bindings: {kafka: {groupId: {const: billing}}}, message: {name: %[1]s}}}\n", topic)
	}
	return loadtest.Snapshot(t, yard+billing+`-- more.yaml --
asyncapi: 2.6.0
info: {title: More, version: '1'}
channels:
  busy: {subscribe: {message: {name: Beside}}}
-- audit.yaml --
asyncapi: 2.6.0
info: {title: Audit, version: '1'}
channels:
  busy: {publish: {x-contract: {consumerGroup: audit}, message: {name: Beside}}}
`)
}

func clientOf(t *testing.T, address string, options Options) *Client {
	t.Helper()
	client, err := NewClient(remote.Endpoint{URL: address, Token: "hush"}, options)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestAgainstPrometheus(t *testing.T) {
	now := time.Now().UTC()
	// The past ends an hour early, so that it lies before all that is scraped.
	then := now.Truncate(time.Hour).Add(-30 * time.Minute)
	ago := func(days int) catalog.Date { return dayOfIntervalEnd(then.Truncate(time.Hour).AddDate(0, 0, -days)) }
	cases := map[string]struct {
		offset, end values
		verdict     Verdict
		since       catalog.Date
		reason      string
	}{
		"busy":    {until(0), until(0), InUse, "", ""},
		"weekly":  {until(5), until(0), InUse, "", ""},
		"stopped": {until(9), until(0), Quiet, ago(9), ""},
		"long":    {until(99), until(0), Quiet, catalog.DateOf(then.AddDate(0, 0, -14)), ""},
		"expired": {without(3, 0, until(10)), until(0), Quiet, ago(10), ""},
		"reset":   {func(hours int) (int, bool) { return 500 * min(hours/48, 1), true }, until(0), InUse, "", ""},
		"joined":  {without(99, 2, until(99)), until(0), InUse, "", ""},
		"idle":    {until(9), until(9), Unknown, "", "nothing new was seen"},
		"lost":    {without(9, 0, until(0)), until(0), Unknown, "", "while it was still reading"},
		"gappy":   {without(6, 3, until(9)), without(6, 3, until(0)), Unknown, "", "has a gap"},
		"young":   {without(99, 10, until(99)), without(99, 10, until(0)), Unknown, "", "does not cover the last 14 days"},
		"ended":   {without(2, 0, until(9)), without(2, 0, until(0)), Unknown, "", "ends on"},
		"unread":  {without(99, 0, until(0)), until(0), Unknown, "", "knows no reader"},
	}
	topics := []string{"live"}
	past := []usagetest.Series{
		usagetest.Offset("busy", "script", 0, until(0)), usagetest.Offset("busy", "audit", 0, until(0)),
		usagetest.Offset("stopped", "billing", 1, func(int) (int, bool) { return -1, true }),
	}
	for topic, c := range cases {
		topics, past = append(topics, topic), append(past, usagetest.Offset(topic, "billing", 0, c.offset), usagetest.End(topic, c.end))
	}
	// A second exporter comes and goes, and must not look like reading.
	replica := usagetest.Offset("stopped", "billing", 0, without(4, 2, until(9)))
	replica.Labels += `,instance="second"`
	var scrapes atomic.Int32
	address := usagetest.Start(t, then, append(past, replica), func() string {
		return fmt.Sprintf("kafka_consumergroup_current_offset{consumergroup=\"billing\",partition=\"0\",topic=\"live\"} %d\n", scrapes.Add(1))
	})
	snapshot, client := catalogOn(t, topics...), clientOf(t, address, Defaults())
	directory := IndexTopics(snapshot)
	figures, err := client.Read(t.Context(), then)
	if err != nil {
		t.Fatal(err)
	}
	for topic, c := range cases {
		use := directory.UsageOf(snapshot.Event("yard/"+topic), figures, then)
		if use.Verdict != c.verdict || use.QuietSince() != c.since || !strings.Contains(use.Reason, c.reason) {
			t.Errorf("%s is %s since %q (%s), want %s since %q (%s)", topic, use.Verdict, use.QuietSince(), use.Reason, c.verdict, c.since, c.reason)
		}
	}

	busy := directory.UsageOf(snapshot.Event("yard/busy"), figures, then)
	var readers []string
	for _, r := range busy.Readers {
		readers = append(readers, fmt.Sprint(r.Group, " ", r.Role, " ", r.Reading))
	}
	if got := strings.Join(readers, ", "); got != "billing subscriber true, script undeclared true, audit neighbour true" || len(busy.SharedWith) != 1 || busy.Days[1].Read != 3*240 {
		t.Errorf("busy is read by %s, shared with %d, on days %v", got, len(busy.SharedWith), busy.Days)
	}
	if use := directory.UsageOf(snapshot.Event("yard/stopped"), figures, then.Add(2*StaleAfter)); use.Verdict != Unknown {
		t.Errorf("with stale figures, stopped is %s", use.Verdict)
	}

	for deadline := now.Add(2 * time.Minute); directory.UsageOf(snapshot.Event("yard/live"), figures, time.Now()).Verdict != InUse; time.Sleep(time.Second) {
		if figures, err = client.Read(t.Context(), time.Now()); err != nil || time.Now().After(deadline) {
			t.Fatalf("the exporter's group never shows as reading: %v", err)
		}
	}

	for want, options := range map[string]Options{
		"refuses the query":    {Reads: "sum(", Days: 1, QuietDays: 1},
		`has no label "queue"`: {Reads: "kafka_consumergroup_current_offset", ChannelLabel: "queue", GroupLabel: "consumergroup", Days: 1, QuietDays: 1},
	} {
		if _, err := clientOf(t, address, options).Read(t.Context(), then); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// flat answers every range query with one series that stands still.
func flat(extra string, queries *atomic.Int32) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		queries.Add(1)
		var at, end, step int64
		_, _ = fmt.Sscan(r.FormValue("start")+" "+r.FormValue("end")+" "+r.FormValue("step"), &at, &end, &step)
		var points []string
		for ; at <= end; at += step {
			points = append(points, fmt.Sprintf(`[%d,"5"]`, at))
		}
		fmt.Fprintf(w, `{"status":"success",%s"data":{"resultType":"matrix","result":[{"metric":{"queue":"jobs","app":"billing"},"values":[%s]}]}}`, extra, strings.Join(points, ","))
	}
}

func TestAQueryOfOnesOwn(t *testing.T) {
	snapshot := catalogOn(t, "jobs")
	for extra, want := range map[string]Verdict{"": Quiet, `"warnings":["a store is down"],`: Unknown} {
		var queries atomic.Int32
		server := httptest.NewServer(flat(extra, &queries))
		defer server.Close()
		options := Options{Reads: "delivered_total", ChannelLabel: "queue", GroupLabel: "app", Days: 30, QuietDays: 7}
		figures, err := clientOf(t, server.URL, options).Read(t.Context(), time.Now())
		if err != nil {
			t.Fatal(err)
		}
		if use := IndexTopics(snapshot).UsageOf(snapshot.Event("yard/jobs"), figures, time.Now()); use.Verdict != want || use.Reason == "" || queries.Load() != 3 {
			t.Errorf("after %d queries: %+v, want %s", queries.Load(), use, want)
		}
	}
}

func TestAListenerWhoseGroupHasNoDataLeavesADoubt(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `-- yard.yaml --
asyncapi: 2.6.0
info: {title: Yard, version: '1'}
channels: {jobs: {subscribe: {message: {name: JobDone}}}}
-- audit.yaml --
asyncapi: 2.6.0
info: {title: Audit, version: '1'}
channels: {jobs: {publish: {x-contract: {consumerGroup: audit}, message: {name: Record}}}}
`)
	server := httptest.NewServer(flat("", new(atomic.Int32)))
	defer server.Close()
	options := Options{Reads: "delivered_total", ChannelLabel: "queue", GroupLabel: "app", Days: 30, QuietDays: 7}
	figures, err := clientOf(t, server.URL, options).Read(t.Context(), time.Now())
	if err != nil {
		t.Fatal(err)
	}
	use := IndexTopics(snapshot).UsageOf(snapshot.Event("yard/job-done"), figures, time.Now())
	if use.Verdict != Unknown || use.Reason != "Prometheus has no data for audit, the group of Audit." {
		t.Errorf("got %+v", use)
	}
}

func TestBadReplies(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{401, "", "401"}, {503, "", "503"}, {200, "<html>", "malformed"}, {200, "{}", "malformed"},
		{200, `{"status":"success","data":{"resultType":"vector","result":[]}}`, "malformed"},
		{200, `{"status":"success","data":{"resultType":"matrix","result":[null]}}`, "malformed"},
		{422, `{"status":"error","errorType":"execution","error":"too many samples for hush"}`, "too many samples for …"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		}))
		defer server.Close()
		if figures, err := clientOf(t, server.URL, Defaults()).Read(t.Context(), time.Now()); figures != nil || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestRangesAreAlignedToTheirStep(t *testing.T) {
	for _, span := range newSamples(time.Date(2027, time.January, 15, 9, 41, 13, 5, time.UTC), 14).ranges {
		if step := span.Step.Milliseconds(); span.Start.UnixMilli()%step != 0 || span.End.UnixMilli()%step != 0 {
			t.Errorf("a query frontend would move the range %+v", span)
		}
	}
}
