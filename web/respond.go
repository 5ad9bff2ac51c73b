package web

import (
	"strings"
	"time"
	"weak"

	"github.com/labstack/echo/v4"

	"eventbook/catalog/support/parallel"
)

// workTimeout bounds the work for one request, once its turn has come.
const workTimeout = time.Minute

// respond answers a request that the guard has let through.
func (s *server) respond(c echo.Context) error {
	r := s.newRequest(c)
	res, err := r.answer()
	if err != nil {
		res = r.handleError(err).finish(r.acceptsGzip())
	}
	res.write(c)
	return nil
}

// answer returns the finished response, from the cache if it is there.
func (r *request) answer() (*response, error) {
	if r.route.open != nil {
		if err := r.route.open(r); err != nil {
			return nil, err
		}
	}
	key := r.cacheKey()
	if res := r.cachedResponse(key); res != nil {
		return res, nil
	}

	if r.route.body.bytes > 0 {
		body := &upload{server: r.server}
		defer body.release()
		if err := r.copyBody(body, r.route.body); err != nil {
			return nil, err
		}
		r.body = body.content.Bytes()
	}

	queue := r.server.queues[r.route.queue]
	if err := queue.acquire(r.context()); err != nil {
		return nil, err
	}
	defer queue.release()
	// A request that was ahead in the queue may have made the same answer.
	if res := r.cachedResponse(key); res != nil {
		return res, nil
	}

	res, err := r.runHandler()
	if err != nil {
		return nil, err
	}
	res.finish(key.gzip)
	// A handler whose client has left may have cut its work short.
	if r.route.cached() && !r.uncached && res.cacheable() && r.context().Err() == nil {
		r.server.cache.put(key, res)
	}
	return res, nil
}

func (r *request) acceptsGzip() bool {
	return acceptsGzip(r.echo.Request().Header.Get("Accept-Encoding"))
}

func (r *request) cacheKey() cacheKey {
	if r.edition == nil {
		// An asset is compressed once, whatever the day and the query.
		return cacheKey{path: r.path, gzip: r.acceptsGzip()}
	}
	return cacheKey{
		edition: weak.Make(r.edition), today: r.portal.Today, running: r.portal.Running.CacheKey(), historyRead: r.edition.HistoryRead(),
		origin: r.origin(), base: r.portal.Base, path: r.path, query: r.echo.QueryString(), gzip: r.acceptsGzip(),
	}
}

func (r *request) cachedResponse(key cacheKey) *response {
	if !r.route.cached() {
		return nil
	}
	return r.server.cache.get(key)
}

// runHandler calls the route's handler under workTimeout, and turns a panic into an error.
func (r *request) runHandler() (res *response, err error) {
	if r.path != "/" && strings.HasSuffix(r.path, "/") {
		return r.redirect(strings.TrimRight(r.path, "/"))
	}
	untimed := r.ctx
	timed, cancel := r.withTimeout(workTimeout)
	r.ctx = timed
	defer func() {
		cancel()
		r.ctx = untimed
	}()
	err = parallel.CatchPanic(func() error {
		res, err = r.route.handle(r)
		return err
	})
	return res, err
}
