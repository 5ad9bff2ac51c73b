// Package external follows a schema registry and Prometheus in the background,
// and gives each request their latest state without waiting for either.
package external

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/external/registry"
	"eventbook/catalog/external/remote"
	"eventbook/catalog/external/usage"
	"eventbook/catalog/support/parallel"
	"eventbook/web/live"
)

// Options say what to follow, and how often. Either client may be nil.
type Options struct {
	Registry                  *registry.Client
	Usage                     *usage.Client
	RegistryEvery, UsageEvery time.Duration
}

// Monitor holds the latest readings. A nil Monitor follows nothing.
type Monitor struct {
	site     *live.Site
	logger   *slog.Logger
	registry *registry.Client
	subjects *remote.Poller[registry.State]
	metrics  *remote.Poller[usage.Metrics]

	mu   sync.Mutex
	last derived
}

// derived is what follows from one snapshot and one state of the registry, worked out on first use.
type derived struct {
	snapshot  *catalog.Snapshot
	claims    func() *registry.SubjectIndex
	directory func() *usage.TopicIndex
	state     *registry.State
	report    func() *registry.Report
	// amended keeps the last result of AddRegistryFindings.
	amended *atomic.Pointer[amendedReport]
}

// Start returns at once, and follows until ctx ends. It returns nil when there is nothing to follow.
func Start(ctx context.Context, site *live.Site, options Options, logger *slog.Logger) *Monitor {
	if options.Registry == nil && options.Usage == nil {
		return nil
	}
	m := &Monitor{site: site, logger: logger, registry: options.Registry}
	if client := options.Usage; client != nil {
		m.metrics = remote.NewPoller[usage.Metrics](client.Address)
		go m.metrics.Run(ctx, options.UsageEvery, logger.With("service", "prometheus"), func(ctx context.Context, _ *usage.Metrics) (*usage.Metrics, error) {
			return client.Read(ctx, time.Now())
		})
	}
	if options.Registry != nil {
		options.Registry.FreshFor = options.RegistryEvery
		m.subjects = remote.NewPoller[registry.State](options.Registry.Address)
		go m.followRegistry(ctx, options.Registry, options.RegistryEvery)
	}
	return m
}

// Registry returns the client of the registry that is followed, or nil. The monitor may be nil.
func (m *Monitor) Registry() *registry.Client {
	if m == nil {
		return nil
	}
	return m.registry
}

func (m *Monitor) followRegistry(ctx context.Context, client *registry.Client, every time.Duration) {
	if _, err := m.site.First(ctx); err != nil {
		return
	}
	go m.subjects.Run(ctx, every, m.logger.With("service", "registry"), func(ctx context.Context, last *registry.State) (*registry.State, error) {
		state, err := client.Read(ctx, m.derive(m.site.Current().Snapshot, last).claims().Names(), last)
		m.compareAhead(state)
		return state, err
	})
	for {
		changed := m.site.Changed()
		m.compareAhead(m.subjects.Latest().Data)
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// compareAhead compares the current edition before a page asks. Only an edit
// that names another of the registry's subjects leads to a new reading.
func (m *Monitor) compareAhead(state *registry.State) {
	if state == nil {
		return
	}
	err := parallel.CatchPanic(func() error {
		d := m.derive(m.site.Current().Snapshot, state)
		if d.report(); d.claims().HasUnread(state) {
			m.subjects.Wake()
		}
		return nil
	})
	if err != nil {
		m.logger.Error("cannot compare with the registry", "error", err)
	}
}

func (m *Monitor) derive(snapshot *catalog.Snapshot, state *registry.State) derived {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.last.snapshot != snapshot {
		m.last = derived{
			snapshot:  snapshot,
			amended:   new(atomic.Pointer[amendedReport]),
			claims:    sync.OnceValue(func() *registry.SubjectIndex { return registry.IndexSubjects(snapshot) }),
			directory: sync.OnceValue(func() *usage.TopicIndex { return usage.IndexTopics(snapshot) }),
		}
	}
	if claims := m.last.claims; m.last.state != state {
		m.last.state, m.last.report = state, sync.OnceValue(func() *registry.Report { return claims().Report(state) })
	}
	return m.last
}
