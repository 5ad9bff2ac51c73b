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
	first, second, huge := cacheKey{path: "/first"}, cacheKey{path: "/second"}, cacheKey{path: "/huge"}
	c.put(first, &response{body: make([]byte, limit)})
	c.put(second, &response{body: make([]byte, limit)})
	c.put(huge, &response{body: make([]byte, maxLargeResponseBytes)})
	if c.get(first) != nil || c.get(second) == nil || c.get(huge) != nil || c.get(popular) == nil {
		t.Error("of large responses, only the latest within the limit is to be kept, beside the small ones")
	}
}
