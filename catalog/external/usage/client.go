// Package usage asks Prometheus who reads each channel, and says whether an
// event is in use.
//
// It samples totals that grow as records are read, such as committed offsets,
// and looks for movement between the samples. That a series exists says nothing:
// an offset is exported long after its group has stopped.
package usage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/api"
	prometheus "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"

	"eventbook/catalog/external/remote"
)

// The queries for kafka_exporter. The hour bridges failed scrapes, and -1 means no
// offset. The average counts replicas of the exporter once and, unlike the
// maximum, still moves when only one of two clusters with the same topic does.
const (
	kafkaReads     = `sum by (topic, consumergroup) (avg by (topic, consumergroup, partition) (last_over_time(kafka_consumergroup_current_offset[1h]) >= 0))`
	kafkaPublished = `sum by (topic) (avg by (topic, partition) (last_over_time(kafka_topic_partition_current_offset[1h])))`
)

// The limits on a query.
const (
	MaxDays       = 400
	MaxReplyBytes = 64 << 20
	timeout       = time.Minute
	day           = 24 * time.Hour
)

// Options say what to ask.
type Options struct {
	// Reads gives a growing total for each channel and group, and Published one
	// for each channel. Without Reads, both are those of kafka_exporter.
	Reads, Published         string
	ChannelLabel, GroupLabel string
	// Days is how far back to look, and QuietDays how long a reader may pause and still count.
	Days, QuietDays int
}

// Defaults returns the options for kafka_exporter. The days fit the 15 that Prometheus keeps unless told otherwise.
func Defaults() Options {
	return Options{ChannelLabel: "topic", GroupLabel: "consumergroup", Days: 14, QuietDays: 7}
}

// Client reads one Prometheus.
type Client struct {
	// Address holds no credentials.
	Address string
	options Options
	service *remote.Service
	api     prometheus.API
}

// NewClient checks the options, and asks nothing yet.
func NewClient(endpoint remote.Endpoint, options Options) (*Client, error) {
	if options.QuietDays < 1 || options.QuietDays > options.Days || options.Days > MaxDays {
		return nil, fmt.Errorf("the days to look back must be at most %d, and the quiet days from 1 to that number", MaxDays)
	}
	if options.Reads == "" {
		options.Reads, options.Published = kafkaReads, cmp.Or(options.Published, kafkaPublished)
	}
	service, err := endpoint.Open(remote.Limits{
		Timeout: timeout, ReplyBytes: MaxReplyBytes, PerSecond: 20, Burst: 6,
		// The library reads why a query is refused, and turns to GET where POST is.
		Understood: []int{http.StatusBadRequest, http.StatusUnprocessableEntity, http.StatusMethodNotAllowed, http.StatusNotImplemented},
	})
	if err != nil {
		return nil, err
	}
	client, err := api.NewClient(api.Config{Address: service.Address, Client: service.Client})
	return &Client{Address: service.Address, options: options, service: service, api: prometheus.NewAPI(client)}, err
}

// Read makes three range queries for what is read and three for what is
// published, whatever the size of the catalog. Errors are a remote.Problem.
func (c *Client) Read(ctx context.Context, now time.Time) (*Metrics, error) {
	s := newSamples(now, c.options.Days)
	for _, span := range s.ranges {
		if err := c.sample(ctx, s, span, c.options.Reads, c.options.GroupLabel); err != nil {
			return nil, c.explain(err)
		}
		if c.options.Published == "" {
			continue
		}
		if err := c.sample(ctx, s, span, c.options.Published, ""); err != nil {
			return nil, c.explain(err)
		}
	}
	return s.metrics(c.options), nil
}

// sample adds the answer to a query. Without a group's label it is about publishing.
func (c *Client) sample(ctx context.Context, s *samples, span prometheus.Range, query, groupLabel string) error {
	value, warnings, _, err := c.api.QueryRange(ctx, query, span)
	if err != nil {
		return err
	}
	matrix, is := value.(model.Matrix)
	if !is {
		return remote.Malformed
	}
	s.partial = s.partial || len(warnings) > 0
	named, grouped := false, groupLabel == ""
	for _, stream := range matrix {
		if stream == nil {
			return remote.Malformed
		}
		channel, group := stream.Metric[model.LabelName(c.options.ChannelLabel)], stream.Metric[model.LabelName(groupLabel)]
		named, grouped = named || channel != "", grouped || group != ""
		s.add(string(channel), string(group), groupLabel == "", stream.Values)
	}
	switch {
	case len(matrix) > 0 && !named:
		return remote.Problem(fmt.Sprintf("the query's result has no label %q", c.options.ChannelLabel))
	case len(matrix) > 0 && !grouped:
		return remote.Problem(fmt.Sprintf("the query's result has no label %q", groupLabel))
	}
	s.finishAnswer()
	return nil
}

func (c *Client) explain(err error) remote.Problem {
	if refusal, is := errors.AsType[*prometheus.Error](err); is && refusal.Type != prometheus.ErrBadResponse {
		return remote.Problem("it refuses the query (" + c.service.SafeQuote(refusal.Msg) + ")")
	}
	return remote.Explain(err)
}
