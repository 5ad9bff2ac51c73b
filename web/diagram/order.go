package diagram

import (
	"cmp"
	"iter"
	"slices"
)

const orderSweeps = 12

// order sorts each layer by where its slots' neighbours are, sweeping to and fro,
// and keeps the order with the fewest crossings. Meanwhile slot.at is an index.
func (l *layout) order() {
	for _, b := range l.layers {
		b.number()
	}
	best, fewest := l.copyLayers(), l.crossings()
	for sweep := 0; sweep < orderSweeps && fewest > 0; sweep++ {
		for b := range l.sweep(sweep) {
			b.sortBy(sweep % 2)
		}
		for b := range l.sweep(sweep) {
			b.transpose(sweep%4 > 1)
		}
		if n := l.crossings(); n < fewest {
			best, fewest = l.copyLayers(), n
		}
	}
	l.layers = best
}

// sweep visits the layers forwards on even turns, and backwards on odd ones.
func (l *layout) sweep(turn int) iter.Seq[layer] {
	bands := slices.Clone(l.layers)
	if turn%2 == 1 {
		slices.Reverse(bands)
	}
	return slices.Values(bands)
}

func (l *layout) copyLayers() []layer {
	bands := slices.Clone(l.layers)
	for i := range bands {
		bands[i].slots = slices.Clone(bands[i].slots)
	}
	return bands
}

func (b layer) number() {
	for i, s := range b.slots {
		s.at = float64(i)
	}
}

func (b layer) sortBy(side int) {
	for _, s := range b.slots {
		if links := s.links[side]; len(links) > 0 {
			s.at = 0
			for _, other := range links {
				s.at += other.at / float64(len(links))
			}
		}
	}
	slices.SortStableFunc(b.slots, func(x, y *slot) int { return cmp.Compare(x.at, y.at) })
	b.number()
}

// transpose swaps neighbours that cross less the other way round. Swapping
// on a tie as well can lead out of a dead end.
func (b layer) transpose(onTie bool) {
	for i := 1; i < len(b.slots); i++ {
		x, y := b.slots[i-1], b.slots[i]
		now, swapped := crossed(x, y, 0)+crossed(x, y, 1), crossed(y, x, 0)+crossed(y, x, 1)
		if swapped < now || onTie && now > 0 && swapped == now {
			b.slots[i-1], b.slots[i] = y, x
		}
	}
	b.number()
}

// crossed counts the crossings on one side between the edges of a slot and those of a later one.
func crossed(first, second *slot, side int) (n int) {
	for _, x := range first.links[side] {
		for _, y := range second.links[side] {
			if x.at > y.at {
				n++
			}
		}
	}
	return n
}

func (l *layout) crossings() (n int) {
	for _, b := range l.layers {
		for i, first := range b.slots {
			for _, second := range b.slots[i+1:] {
				n += crossed(first, second, 1)
			}
		}
	}
	return n
}
