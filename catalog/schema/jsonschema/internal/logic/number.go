package logic

import (
	"math/big"
	"slices"
)

// extraNumberTries is how many numbers are tried on top of those that are ruled out by name.
const extraNumberTries = 64

// interval is a range of numbers. An end is nil where there is none. Whether
// the ends belong to it is left to the tests.
type interval struct{ low, high *big.Rat }

func (b *branch) number() Outcome {
	within, tries := interval{}, extraNumberTries
	var step *big.Rat
	var barred []*big.Rat
	if one := big.NewRat(1, 1); b.kind == Integers {
		step = one
	} else {
		barred = append(barred, one)
	}
	for _, l := range b.tests {
		switch {
		case l.Op == Above || l.Op == Below:
			within.narrow(l.Number, l.holds == (l.Op == Above))
		case l.Op == Multiple && l.holds:
			step = commonMultiple(step, l.Number)
		case l.Op == Multiple:
			barred = append(barred, l.Number)
		case l.Op == OneOfValues:
			tries += len(l.Values)
		}
	}
	if step == nil {
		return b.anyFraction(within, tries)
	}
	if slices.ContainsFunc(barred, func(divisor *big.Rat) bool { return new(big.Rat).Quo(step, divisor).IsInt() }) {
		return Outcome{}
	}
	return b.multiples(within, step, tries)
}

func (i *interval) narrow(bound *big.Rat, lower bool) {
	if lower && (i.low == nil || bound.Cmp(i.low) > 0) {
		i.low = bound
	} else if !lower && (i.high == nil || bound.Cmp(i.high) < 0) {
		i.high = bound
	}
}

func (i interval) contains(n *big.Rat) bool {
	return (i.low == nil || n.Cmp(i.low) >= 0) && (i.high == nil || n.Cmp(i.high) <= 0)
}

func commonMultiple(a, b *big.Rat) *big.Rat {
	if a == nil {
		return b
	}
	ratio := new(big.Rat).Quo(a, b)
	return new(big.Rat).Mul(a, new(big.Rat).SetInt(ratio.Denom()))
}

// multiples tries the multiples of step in the interval, outwards from the one nearest to zero.
func (b *branch) multiples(within interval, step *big.Rat, tries int) Outcome {
	start := new(big.Rat)
	if within.low != nil && within.low.Sign() > 0 {
		start.Set(within.low)
	} else if within.high != nil && within.high.Sign() < 0 {
		start.Set(within.high)
	}
	start.Quo(start, step)
	down := start.Mul(new(big.Rat).SetInt(new(big.Int).Div(start.Num(), start.Denom())), step)
	up := new(big.Rat).Add(down, step)
	for try := 0; try < tries && b.spend(4); try++ {
		if try > 0 && !within.contains(down) && !within.contains(up) {
			return Outcome{}
		}
		if outcome := b.firstSatisfying(b.withoutFormats(Number(down)), b.withoutFormats(Number(up))); outcome.Verdict == Found {
			return outcome
		}
		down, up = new(big.Rat).Sub(down, step), new(big.Rat).Add(up, step)
	}
	return Outcome{Verdict: Undecided}
}

// anyFraction tries ever finer decimals.
func (b *branch) anyFraction(within interval, tries int) Outcome {
	if within.low != nil && within.high != nil && within.low.Cmp(within.high) >= 0 {
		return b.firstSatisfying(b.withoutFormats(Number(within.low)))
	}
	step := big.NewRat(1, 2)
	for range extraNumberTries {
		if outcome := b.multiples(within, step, tries); outcome.Verdict == Found {
			return outcome
		}
		step = new(big.Rat).Quo(step, big.NewRat(10, 1))
	}
	return Outcome{Verdict: Undecided}
}
