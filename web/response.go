package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"maps"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"eventbook/web/api"
	"eventbook/web/view"
)

// response is a whole answer. Once finished it never changes, and many
// requests may share it.
type response struct {
	status int
	header http.Header
	body   []byte
	// plainLength, unless 0, says that body is compressed, and is its length when it is not.
	plainLength int
	// sendUncompressed has such a body sent uncompressed.
	sendUncompressed bool
	// asset marks a stylesheet, a script or an icon.
	asset bool
}

// newResponse returns a response that is not a page. Whatever it holds, a browser
// will not run it.
func newResponse(mediaType string, body []byte) *response {
	return &response{status: http.StatusOK, body: body, header: http.Header{
		"Content-Type":            {mediaType},
		"Content-Security-Policy": {filePolicy(mediaType)},
		"X-Content-Type-Options":  {"nosniff"},
		"Referrer-Policy":         {"same-origin"},
		// A contract may change at any moment, so a browser asks every time.
		"Cache-Control": {"no-cache"},
	}}
}

// plainText returns one line of text.
func plainText(line string) *response {
	return newResponse("text/plain; charset=utf-8", []byte(line+"\n"))
}

// jsonResponse returns a value as JSON.
func jsonResponse(value any) (*response, error) {
	var body bytes.Buffer
	if err := api.Write(&body, value); err != nil {
		return nil, err
	}
	return newResponse("application/json", body.Bytes()), nil
}

// compressedResponse is content that is compressed as it is written, and so is never in memory whole.
func compressedResponse(mediaType string, write func(io.Writer) error) (*response, error) {
	body, inflated, err := compressFrom(fastGzipLevel, write)
	res := newResponse(mediaType, body)
	res.plainLength = inflated
	return res, err
}

// attachment returns a file for the browser to save.
func attachment(name, mediaType string, body []byte) *response {
	res := newResponse(mediaType, body)
	res.header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return res
}

// page renders a page within the layout.
func (r *request) page(page view.Page) (*response, error) {
	if r.route.access == feedToken {
		// A feed token opens no page, not even the one that offers a choice of events.
		return nil, httpError{max(page.Status, http.StatusMultipleChoices), "This address does not name exactly one event and version."}
	}
	html, diagram, err := r.portal.Render(r.context(), page)
	if err != nil {
		return nil, err
	}
	res := newResponse("text/html; charset=utf-8", html)
	res.header.Set("Content-Security-Policy", pagePolicy(diagram))
	return res.withStatus(max(page.Status, http.StatusOK)), nil
}

// pendingPage is a page that stands in for one that is not ready. The header
// makes a browser ask again, with or without JavaScript.
func (r *request) pendingPage(page view.Page) (*response, error) {
	res, err := r.page(page)
	if err == nil {
		res.header.Set("Refresh", "1")
	}
	return res, err
}

// redirect leads to an escaped path below the mount, and keeps the query. It
// is temporary, because the next commit may give a name to another event.
func (r *request) redirect(path string) (*response, error) {
	// With two leading slashes, a browser would read the path as a host.
	location := r.portal.URL("/" + strings.TrimLeft(path, "/"))
	if query := r.echo.QueryString(); query != "" && !strings.Contains(path, "?") {
		location += "?" + query
	}
	res := plainText("See " + location).withStatus(http.StatusFound)
	res.header.Set("Location", location)
	return res, nil
}

func (res *response) withStatus(status int) *response {
	res.status = status
	return res
}

// noStore keeps the response out of every cache, the server's own included.
func (res *response) noStore() *response {
	res.header.Set("Cache-Control", "no-store")
	return res
}

func (res *response) cacheable() bool {
	return res.status == http.StatusOK && res.header.Get("Cache-Control") != "no-store"
}

// finish names, compresses and measures the body.
func (res *response) finish(gzip bool) *response {
	if res.status == http.StatusOK {
		sum := sha256.Sum256(res.body)
		res.header.Set("Etag", `W/"`+hex.EncodeToString(sum[:12])+`"`)
	}
	if res.plainLength > 0 || compressible(res.header.Get("Content-Type"), len(res.body)) {
		res.header.Set("Vary", "Accept-Encoding")
		if gzip {
			res.header.Set("Content-Encoding", "gzip")
		}
		if gzip && res.plainLength == 0 {
			res.body = compress(res.body, res.asset)
		}
	}
	length := len(res.body)
	if res.sendUncompressed = res.plainLength > 0 && !gzip; res.sendUncompressed {
		length = res.plainLength
	}
	res.header.Set("Content-Length", strconv.Itoa(length))
	return res
}

func (res *response) write(c echo.Context) {
	w := c.Response()
	maps.Copy(w.Header(), res.header)
	if res.matches(c.Request().Header.Get("If-None-Match")) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	w.WriteHeader(res.status)
	// A write fails only when the client has gone, and then nobody is left to tell.
	switch {
	case c.Request().Method == http.MethodHead:
	case res.sendUncompressed:
		_ = inflate(w, res.body)
	default:
		_, _ = w.Write(res.body)
	}
}

// matches reports whether an If-None-Match header names this response.
func (res *response) matches(tags string) bool {
	if tags == "" || res.status != http.StatusOK {
		return false
	}
	return tags == "*" || strings.Contains(tags, strings.TrimPrefix(res.header.Get("Etag"), "W/"))
}
