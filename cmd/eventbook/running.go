package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"eventbook/catalog/external/remote"
	"eventbook/catalog/external/usage"
	"eventbook/web/external"
)

const (
	defaultInterval = 5 * time.Minute
	// With maxUsageInterval, figures outlive one failed reading before they are stale.
	maxUsageInterval = usage.StaleAfter / 3
)

// externalFlags say what the portal holds the contracts against.
type externalFlags struct {
	registry   registryFlags
	prometheus remote.Endpoint
	usage      usage.Options
	follow     external.Options
}

func (f *externalFlags) register(cmd *cobra.Command) {
	flags, usual := cmd.Flags(), usage.Defaults()
	f.registry.register(cmd)
	flags.DurationVar(&f.follow.RegistryEvery, "registry-interval", defaultInterval, "the pause between two readings of the registry")
	registerEndpoint(cmd, &f.prometheus, "prometheus", "ask the Prometheus at `URL` who reads each channel")
	flags.DurationVar(&f.follow.UsageEvery, "prometheus-interval", defaultInterval, "the pause between two readings of Prometheus")
	flags.Var((*queryFlag)(&f.usage.Reads), "usage-query", "the `PROMQL` for a growing total of reads by channel and group (default: kafka_exporter's offsets)")
	flags.Var((*queryFlag)(&f.usage.Published), "usage-published-query", "the `PROMQL` for a growing total of what is published, by channel")
	flags.StringVar(&f.usage.ChannelLabel, "usage-channel-label", usual.ChannelLabel, "the `LABEL` that holds a channel's address")
	flags.StringVar(&f.usage.GroupLabel, "usage-group-label", usual.GroupLabel, "the `LABEL` that holds a consumer group")
	flags.IntVar(&f.usage.Days, "usage-days", usual.Days, "look back `N` days, which Prometheus must keep")
	flags.IntVar(&f.usage.QuietDays, "usage-quiet-days", usual.QuietDays, "count a group as reading for `N` days after its last read")
}

// queryFlag adds up its values, since a variable with several lines is set one line at a time.
type queryFlag string

func (q *queryFlag) String() string { return string(*q) }
func (q *queryFlag) Type() string   { return "string" }

func (q *queryFlag) Set(line string) error {
	*q = queryFlag(strings.TrimSpace(string(*q) + "\n" + line))
	return nil
}

func (f *externalFlags) options() (options external.Options, err error) {
	options = f.follow
	if min(options.RegistryEvery, options.UsageEvery) < time.Second || options.UsageEvery > maxUsageInterval {
		return options, fmt.Errorf("--registry-interval must be at least 1s, and --prometheus-interval from 1s to %.0fm", maxUsageInterval.Minutes())
	}
	if options.Registry, err = f.registry.client(); err != nil || f.prometheus.URL == "" {
		return options, err
	}
	if options.Usage, err = usage.NewClient(f.prometheus, f.usage); err != nil {
		return options, fmt.Errorf("--prometheus: %w", err)
	}
	return options, nil
}
