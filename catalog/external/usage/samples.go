package usage

import (
	"math"
	"slices"
	"time"

	prometheus "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"
)

// series is a total at each of the sampled times. It is NaN where Prometheus has none.
type series []float64

// has reports whether there is a sample. The series may be nil.
func (s series) has(i int) bool { return s != nil && !math.IsNaN(s[i]) }

type seriesKey struct {
	channel, group string
	published      bool
}

// samples gathers the answers to the queries of one reading.
type samples struct {
	ranges []prometheus.Range
	// times are those of all ranges, in order.
	times []time.Time
	all   map[seriesKey]series
	// answer holds the sums of the answer that is being read. Ranges overlap, so they replace earlier ones.
	answer map[seriesKey]series
	// partial reports that Prometheus warned that an answer may lack data.
	partial bool
}

// newSamples plans to sample each midnight in UTC, each of the last hours and
// the last minutes. The finer ranges show use at once, even in a new Prometheus.
func newSamples(now time.Time, days int) *samples {
	now = now.UTC()
	s := &samples{all: map[seriesKey]series{}, answer: map[seriesKey]series{}}
	back := func(step time.Duration, steps int) {
		// Thanos and Mimir move a range to a multiple of its step, and would answer for other times.
		end := now.Truncate(step)
		s.ranges = append(s.ranges, prometheus.Range{Start: end.Add(-step * time.Duration(steps)), End: end, Step: step})
		for i := range steps + 1 {
			s.times = append(s.times, end.Add(-step*time.Duration(i)))
		}
	}
	back(day, days)
	back(time.Hour, 23)
	back(5*time.Second, 24)
	slices.SortFunc(s.times, time.Time.Compare)
	s.times = slices.CompactFunc(s.times, time.Time.Equal)
	return s
}

// add sums the series that a query leaves apart, such as those of partitions.
func (s *samples) add(channel, group string, published bool, values []model.SamplePair) {
	key := seriesKey{channel, group, published}
	if s.answer[key] == nil {
		s.answer[key] = slices.Repeat(series{math.NaN()}, len(s.times))
	}
	sums := s.answer[key]
	for _, pair := range values {
		i, planned := slices.BinarySearchFunc(s.times, pair.Timestamp.Time(), time.Time.Compare)
		switch value := float64(pair.Value); {
		case !planned || math.IsNaN(value) || math.IsInf(value, 0):
		case sums.has(i):
			sums[i] += value
		default:
			sums[i] = value
		}
	}
}

// finishAnswer ends one answer.
func (s *samples) finishAnswer() {
	for key, sums := range s.answer {
		for i, earlier := range s.all[key] {
			if !sums.has(i) {
				sums[i] = earlier
			}
		}
		s.all[key] = sums
	}
	clear(s.answer)
}
