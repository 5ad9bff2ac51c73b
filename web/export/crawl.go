package export

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog/support/parallel"
)

// target is an address that the export has heard of.
type target struct {
	address string
	// outcome is a guess until the target is settled, which it is once it has been written.
	outcome outcome
	settled bool
	// referrers are the targets that have linked to this one on the strength of the guess.
	referrers []*target
}

// outcome is what the links to a target depend on. It is zero for one that has no file.
type outcome struct {
	// link leads from the root to the target's file.
	link string
	page bool
	// download is the name under which a browser should save the file, or "".
	download string
}

func outcomeOf(address string, page bool) outcome {
	return outcome{link: linkTo(fileOf(address, page)), page: page}
}

// crawl writes every target that it is given, and every one that those link to.
//
// A link is written before its target is known to be there. If the target then turns out
// otherwise, the pages that link to it are written again. So no link is dead, and the
// result does not depend on the order of the work.
type crawl struct {
	*writer

	mu      sync.Mutex
	targets map[string]*target
	// waiting holds the targets that are still to be written, by their subject.
	waiting map[string][]*target
	stale   map[*target]bool
	settled int
}

func newCrawl(w *writer) *crawl {
	return &crawl{writer: w, targets: map[string]*target{}, waiting: map[string][]*target{}, stale: map[*target]bool{}}
}

var pageParameter = regexp.MustCompile(`\bpage=\d+&?`)

// subjectOf returns what an address is about: its event, or else its list. One worker writes all the
// targets of a subject in a row, while what they have in common is still in memory.
func subjectOf(address string) string {
	rest, isEvent := strings.CutPrefix(strings.TrimPrefix(address, "/api/v1"), "/events/")
	service, name, hasName := strings.Cut(rest, "/")
	if !isEvent || !hasName {
		return strings.TrimRight(pageParameter.ReplaceAllString(address, ""), "?&")
	}
	if end := strings.IndexAny(name, "@/?."); end >= 0 {
		name = name[:end]
	}
	return service + "/" + name
}

// add has an address written, unless that is arranged already, and returns what is known of it.
// The referrer may be nil.
func (c *crawl) add(address string, referrer *target) outcome {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.addLocked(address)
	if last := len(t.referrers) - 1; !t.settled && referrer != nil && (last < 0 || t.referrers[last] != referrer) {
		t.referrers = append(t.referrers, referrer)
	}
	return t.outcome
}

func (c *crawl) addLocked(address string) *target {
	if t := c.targets[address]; t != nil {
		return t
	}
	// The address may be a part of a whole page, which it would keep in memory.
	t := &target{address: strings.Clone(address)}
	c.targets[t.address] = t
	path, _, _ := strings.Cut(t.address, "?")
	pattern := c.renderer.Pattern(path)
	if pattern == "" {
		t.settled = true
		c.settled++
		return t
	}
	t.outcome = outcomeOf(t.address, looksLikePage(t.address, pattern))
	subject := subjectOf(t.address)
	c.waiting[subject] = append(c.waiting[subject], t)
	return t
}

// settle records how a target has turned out.
func (c *crawl) settle(t *target, found outcome) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !t.settled {
		c.settled++
	}
	if found != t.outcome {
		for _, referrer := range t.referrers {
			c.stale[referrer] = true
		}
	}
	t.outcome, t.settled, t.referrers = found, true, nil
}

// progress returns how many targets are done, of how many that are known so far.
func (c *crawl) progress() (done, known int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.settled, len(c.targets)
}

// run works until nothing is left to write.
func (c *crawl) run(ctx context.Context) error {
	for len(c.waiting) > 0 {
		if err := each(ctx, slices.Sorted(maps.Keys(c.waiting)), c.writeSubject); err != nil {
			return err
		}
	}
	return each(ctx, slices.Collect(maps.Keys(c.stale)), c.writeTarget)
}

func (c *crawl) writeSubject(ctx context.Context, subject string) error {
	for {
		c.mu.Lock()
		targets := c.waiting[subject]
		delete(c.waiting, subject)
		c.mu.Unlock()
		if len(targets) == 0 {
			return nil
		}
		for _, t := range targets {
			if err := c.writeTarget(ctx, t); err != nil {
				return err
			}
		}
	}
}

func (c *crawl) writeTarget(ctx context.Context, t *target) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c.mu.Lock()
	page := t.outcome.page
	c.mu.Unlock()
	found, err := c.write(ctx, t.address, page, func(address string) outcome { return c.add(address, t) })
	c.settle(t, found)
	return err
}

// each works on all items side by side, and stops at the first error.
func each[T any](ctx context.Context, items []T, work func(context.Context, T) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	parallel.Each(items, func(item T) {
		if err := work(ctx, item); err != nil {
			stop(err)
		}
	})
	return context.Cause(ctx)
}
