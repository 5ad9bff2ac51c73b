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
	"eventbook/web/auth"
	"eventbook/web/view"
)

// response is a whole answer. Once finished it never changes, and many
// requests may share it.
type response struct {
	status int
	header http.Header
	body   []byte
	// inflated, unless 0, says that body is compressed, and is its length when it is not.
	inflated int
	// inflate has such a body sent uncompressed.
	inflate bool
	// asset marks a stylesheet, a script or an icon.
	asset bool
}

// content returns a response that is not a page. Whatever it holds, a browser
// will not run it.
func content(mediaType string, body []byte) *response {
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
	return content("text/plain; charset=utf-8", []byte(line+"\n"))
}

// jsonOf returns a value as JSON.
func jsonOf(value any) (*response, error) {
	var body bytes.Buffer
	if err := api.Write(&body, value); err != nil {
		return nil, err
	}
	return content("application/json", body.Bytes()), nil
}

// largeContent is content that is compressed as it is written, and so is never in memory whole.
func largeContent(mediaType string, write func(io.Writer) error) (*response, error) {
	body, inflated, err := compressFrom(quickLevel, write)
	res := content(mediaType, body)
	res.inflated = inflated
	return res, err
}

// attachment returns a file for the browser to save.
func attachment(name, mediaType string, body []byte) *response {
	res := content(mediaType, body)
	res.header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return res
}

// page renders a page within the layout.
func (r *request) page(page view.Page) (*response, error) {
	if reachOf(r.server.patterns.of(r.echo).path) == auth.Feeds {
		// A feed token opens no page, not even the one that offers a choice of events.
		return nil, problem{max(page.Status, http.StatusMultipleChoices), "This address does not name exactly one event and version."}
	}
	html, diagram, err := r.portal.Render(r.context(), page)
	if err != nil {
		return nil, err
	}
	res := content("text/html; charset=utf-8", html)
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
	if query := r.echo.QueryString(); query != "" {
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

// unstored keeps the response out of every cache, the server's own included.
func (res *response) unstored() *response {
	res.header.Set("Cache-Control", "no-store")
	return res
}

func (res *response) storable() bool {
	return res.status == http.StatusOK && res.header.Get("Cache-Control") != "no-store"
}

// finish names, compresses and measures the body.
func (res *response) finish(gzip bool) *response {
	if res.status == http.StatusOK {
		sum := sha256.Sum256(res.body)
		res.header.Set("Etag", `W/"`+hex.EncodeToString(sum[:12])+`"`)
	}
	if res.inflated > 0 || compressible(res.header.Get("Content-Type"), len(res.body)) {
		res.header.Set("Vary", "Accept-Encoding")
		if gzip {
			res.header.Set("Content-Encoding", "gzip")
		}
		if gzip && res.inflated == 0 {
			res.body = compress(res.body, res.asset)
		}
	}
	length := len(res.body)
	if res.inflate = res.inflated > 0 && !gzip; res.inflate {
		length = res.inflated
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
	case res.inflate:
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
