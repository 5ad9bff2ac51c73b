package live

import (
	"sync/atomic"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
)

// Stats are a site's running figures. Reading them waits for nothing.
type Stats struct {
	// LoadTime is how many nanoseconds the edition on show took, and LoadedAt when it was published.
	LoadTime, LoadedAt atomic.Int64
	// Reloads counts the editions after the first, and Failures the attempts that failed.
	Reloads, Failures atomic.Int64
	// Findings counts those of the last check that ended. It is nil until one has.
	Findings atomic.Pointer[map[catalog.Severity]int]
}

// Stats returns the site's figures, which go on changing.
func (s *Site) Stats() *Stats { return &s.stats }

func (s *Stats) recordLoad(started time.Time) {
	s.LoadTime.Store(int64(time.Since(started)))
	s.LoadedAt.Store(time.Now().UnixNano())
}

func (s *Stats) recordCheck(report *lint.Report) {
	counts := map[catalog.Severity]int{catalog.Error: 0, catalog.Warning: 0, catalog.Info: 0}
	for _, finding := range report.Findings {
		counts[finding.Severity]++
	}
	s.Findings.Store(&counts)
}
