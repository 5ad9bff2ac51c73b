package web

import (
	"strconv"
	"testing"
)

func TestCacheIsBoundedAndKeepsWhatIsUsed(t *testing.T) {
	const limit, size = 100_000, 10_000
	c := newCache(limit)
	popular := cacheKey{path: "/popular"}
	c.put(popular, &response{body: make([]byte, size)})
	for i := range 100 {
		c.put(cacheKey{path: strconv.Itoa(i)}, &response{body: make([]byte, size)})
		if c.get(popular) == nil {
			t.Fatalf("the page in use was dropped after %d others", i)
		}
		if held := (len(c.young) + len(c.old)) * size; held > limit {
			t.Fatalf("the cache holds %d bytes", held)
		}
	}
	huge := cacheKey{path: "/huge"}
	if c.put(huge, &response{body: make([]byte, limit)}); c.get(huge) != nil {
		t.Error("a response as large as the whole cache was kept")
	}
}
