// Package usagetest runs a real Prometheus on loopback, for tests.
package usagetest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// Series is the past of one metric. Value is given the hours before now, and returns false for no sample.
type Series struct {
	Name, Labels string
	Value        func(hoursAgo int) (int, bool)
}

// Offset is the committed offset of a group, as kafka_exporter has it.
func Offset(topic, group string, partition int, value func(hoursAgo int) (int, bool)) Series {
	return Series{"kafka_consumergroup_current_offset", fmt.Sprintf(`consumergroup=%q,partition="%d",topic=%q`, group, partition, topic), value}
}

// End is the offset at which a topic ends.
func End(topic string, value func(hoursAgo int) (int, bool)) Series {
	return Series{"kafka_topic_partition_current_offset", fmt.Sprintf(`partition="0",topic=%q`, topic), value}
}

// pastHours is how far back the past is filled in.
const pastHours = 16 * 24

// Start returns the address of a Prometheus that has a past up to now, and scrapes
// what exporter returns. Without Prometheus the test is skipped, or fails where CI is set.
func Start(t testing.TB, now time.Time, past []Series, exporter func() string) string {
	t.Helper()
	for _, program := range []string{"prometheus", "promtool"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
			t.Skip(err)
		}
	}
	target := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4")
		_, _ = io.WriteString(w, exporter())
	}))
	t.Cleanup(target.Close)
	dir := t.TempDir()
	write(t, dir, "prometheus.yml", fmt.Sprintf("scrape_configs: [{job_name: kafka, scrape_interval: 1s, static_configs: [{targets: [%q]}]}]", target.Listener.Addr()))
	write(t, dir, "past.txt", openMetrics(now, past))
	fill := exec.CommandContext(t.Context(), "promtool", "tsdb", "create-blocks-from", "openmetrics", "--max-block-duration=500h", "past.txt", "data")
	fill.Dir = dir
	if output, err := fill.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return run(t, dir)
}

// openMetrics samples on each hour, as the queries do.
func openMetrics(now time.Time, past []Series) string {
	var text strings.Builder
	for hours := pastHours; hours >= 0; hours-- {
		for _, s := range past {
			if value, has := s.Value(hours); has {
				fmt.Fprintf(&text, "%s{%s} %d %d\n", s.Name, s.Labels, value, now.Truncate(time.Hour).Unix()-int64(hours)*3600)
			}
		}
	}
	return text.String() + "# EOF\n"
}

func run(t testing.TB, dir string) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), "prometheus", "--config.file=prometheus.yml", "--storage.tsdb.path=data",
		"--storage.tsdb.retention.time=60d", "--web.listen-address=127.0.0.1:0")
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	server.Dir, server.Stderr = dir, log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	// The test's context ends the server, and Wait only reports that.
	t.Cleanup(func() { _ = server.Wait() })
	listening := regexp.MustCompile(`"Listening on".*address=(127\.0\.0\.1:\d+)`)
	var said []byte
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		said, _ = os.ReadFile(log.Name())
		if found := listening.FindSubmatch(said); found != nil && strings.Contains(string(said), "Server is ready") {
			return "http://" + string(found[1])
		}
	}
	t.Fatalf("Prometheus did not start:\n%s", said)
	return ""
}

func write(t testing.TB, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}
