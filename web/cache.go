package web

import (
	"sync"
	"weak"

	"eventbook/catalog"
	"eventbook/web/external"
	"eventbook/web/live"
)

const (
	// maxCacheBytes bounds the memory of cached responses.
	maxCacheBytes = 24 << 20
	// maxLargeResponseBytes bounds the one response that is kept although it is too large for the rest.
	maxLargeResponseBytes = 64 << 20
	// cacheEntryOverhead is about what an entry costs besides its body and its URL.
	cacheEntryOverhead = 1024
)

// cacheKey holds all that a cached response depends on. The edition is weak,
// so that a page of an old one does not keep a whole catalog in memory.
type cacheKey struct {
	edition                   weak.Pointer[live.Edition]
	today                     catalog.Date
	running                   external.CacheKey
	origin, base, path, query string
	// historyRead keeps an answer that was made from a provisional history from outlasting it.
	historyRead bool
	gzip        bool
}

// cache keeps finished responses in two generations, each of half the limit.
// When the young one is full, the old one is dropped with whatever nobody has
// asked for meanwhile. Unlike in a list by last use, a hit changes nothing.
type cache struct {
	mu         sync.RWMutex
	young, old map[cacheKey]*response
	size, half int
	// large is the latest that fits no generation. That is the JSON of a large
	// catalog, which takes seconds to make and which programs ask for again and again.
	large    *response
	largeKey cacheKey
}

func newCache(limit int) *cache {
	return &cache{young: map[cacheKey]*response{}, half: limit / 2}
}

// get returns a response, or nil.
func (c *cache) get(key cacheKey) *response {
	c.mu.RLock()
	if large := c.large; large != nil && key == c.largeKey {
		c.mu.RUnlock()
		return large
	}
	res, young := c.young[key]
	if !young {
		res = c.old[key]
	}
	c.mu.RUnlock()
	if res != nil && !young {
		c.put(key, res)
	}
	return res
}

func (c *cache) put(key cacheKey, res *response) {
	size := cap(res.body) + len(key.origin) + len(key.path) + len(key.query) + cacheEntryOverhead
	if size > maxLargeResponseBytes {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if size > c.half {
		c.large, c.largeKey = res, key
		return
	}
	if c.size+size > c.half {
		c.young, c.old, c.size = map[cacheKey]*response{}, c.young, 0
	}
	c.young[key] = res
	c.size += size
}
