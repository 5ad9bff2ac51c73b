package web

import (
	"bytes"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/common/expfmt"

	"eventbook/web/live"
)

const metricsPath = "/metrics"

// metrics take no label from a request's own text, so their number is bounded.
type metrics struct {
	registry  *prometheus.Registry
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

func newMetrics(site *live.Site) *metrics {
	m := &metrics{
		registry: prometheus.NewRegistry(),
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "eventbook_http_requests_total", Help: "Requests answered, by route pattern and status.",
		}, []string{"route", "status"}),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "eventbook_http_request_duration_seconds", Help: "Time to answer a request, by route pattern.",
			Buckets: []float64{0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10},
		}, []string{"route"}),
	}
	m.registry.MustRegister(m.requests, m.durations, siteCollector{site},
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) count(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	// A WebSocket lasts as long as its page is open.
	if status != http.StatusSwitchingProtocols {
		m.durations.WithLabelValues(route).Observe(took.Seconds())
	}
}

// metricsText answers a scrape in Prometheus's text format.
func metricsText(r *request) (*response, error) {
	families, err := r.server.metrics.registry.Gather()
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	for _, family := range families {
		if _, err := expfmt.MetricFamilyToText(&body, family); err != nil {
			return nil, err
		}
	}
	return newResponse(string(expfmt.NewFormat(expfmt.TypeTextPlain)), body.Bytes()), nil
}
