package web

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"eventbook/catalog/source"
	"eventbook/web/live"
)

// siteCollector reports the state of the catalog. It reads only what is already
// worked out, so a scrape never starts costly work.
type siteCollector struct{ site *live.Site }

// Describe names no metric, which lets the set change as the site loads.
func (siteCollector) Describe(chan<- *prometheus.Desc) {}

// Collect reads one edition.
func (c siteCollector) Collect(metrics chan<- prometheus.Metric) {
	out, stats, edition := metricSink(metrics), c.site.Stats(), c.site.Current()
	out.add(prometheus.CounterValue, "reloads_total", "Catalogs published after the first.", float64(stats.Reloads.Load()), nil)
	out.add(prometheus.CounterValue, "reload_failures_total", "Reloads that failed, leaving the last catalog on show.", float64(stats.Failures.Load()), nil)
	out.gauge("ready", "1 once pages and search both answer.", oneIf(edition != nil && edition.Ready()), nil)
	for _, state := range c.site.Sources() {
		labels := prometheus.Labels{"source": state.Name}
		out.gauge("source_up", "1 if the source's last attempt succeeded.", oneIf(state.Health() == source.Current), labels)
		if !state.LastSuccess.IsZero() {
			out.gauge("source_age_seconds", "Time since the source was last known to be up to date.", time.Since(state.LastSuccess).Seconds(), labels)
		}
	}
	if edition == nil {
		return
	}
	out.gauge("load_duration_seconds", "Time that the catalog on show took to load.", time.Duration(stats.LoadTime.Load()).Seconds(), nil)
	out.gauge("load_timestamp_seconds", "When the catalog on show was published.", time.Duration(stats.LoadedAt.Load()).Seconds(), nil)
	out.gauge("events", "Events in the catalog.", float64(len(edition.Snapshot.Events)), nil)
	out.gauge("services", "Services in the catalog.", float64(len(edition.Snapshot.Services)), nil)
	if counts := stats.Findings.Load(); counts != nil {
		for severity, count := range *counts {
			out.gauge("findings", "Findings, by severity.", float64(count), prometheus.Labels{"severity": string(severity)})
		}
	}
}

type metricSink chan<- prometheus.Metric

func (s metricSink) gauge(name, help string, value float64, labels prometheus.Labels) {
	s.add(prometheus.GaugeValue, name, help, value, labels)
}

func (s metricSink) add(kind prometheus.ValueType, name, help string, value float64, labels prometheus.Labels) {
	// Only a label that is not UTF-8 fails, and it must not take the other metrics with it.
	if metric, err := prometheus.NewConstMetric(prometheus.NewDesc("eventbook_"+name, help, nil, labels), kind, value); err == nil {
		s <- metric
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
