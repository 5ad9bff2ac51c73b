package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"
)

const (
	// An upload is given up when nothing arrives for uploadIdleTimeout, or when it has taken uploadTimeout in all.
	uploadIdleTimeout = 15 * time.Second
	uploadTimeout     = time.Minute
	// maxUploadedBytes bounds the memory of all request bodies together. The
	// first smallBodyBytes of each are not counted, so a small one is never refused.
	maxUploadedBytes = 256 << 20
	smallBodyBytes   = 256 << 10
)

// bodyLimit is how large a request body a route takes. With the zero value, the server reads none.
type bodyLimit struct {
	bytes int64
	// hint is a sentence for someone whose body is larger.
	hint string
}

func (l bodyLimit) exceeded() error {
	message := fmt.Sprintf("The request is larger than the limit of %d MiB.", l.bytes>>20)
	if l.hint != "" {
		message += " " + l.hint
	}
	return httpError{http.StatusRequestEntityTooLarge, message}
}

// copyBody writes the request's body to w, and returns an httpError if it is too large or too slow.
func (r *request) copyBody(w io.Writer, limit bodyLimit) error {
	req, conn := r.echo.Request(), r.echo.Response().Writer
	if req.ContentLength > limit.bytes {
		return limit.exceeded()
	}
	_, err := io.Copy(w, &deadlineReader{
		body:       http.MaxBytesReader(conn, req.Body, limit.bytes),
		controller: http.NewResponseController(conn),
		end:        time.Now().Add(uploadTimeout),
	})
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil || errors.Is(err, errBusy):
		return err
	case tooLarge:
		return limit.exceeded()
	case errors.Is(err, os.ErrDeadlineExceeded):
		return httpError{http.StatusRequestTimeout, "The request's body did not arrive in time."}
	}
	return httpError{http.StatusBadRequest, "The request ended before its body did."}
}

// deadlineReader fails when a client stops sending.
type deadlineReader struct {
	body       io.Reader
	controller *http.ResponseController
	end        time.Time
}

func (d *deadlineReader) Read(p []byte) (int, error) {
	wait := min(uploadIdleTimeout, time.Until(d.end))
	// This fails only for an internal request, which has no connection to stall.
	_ = d.controller.SetReadDeadline(time.Now().Add(wait))
	return d.body.Read(p)
}

// upload is a request body in memory. It counts against maxUploadedBytes as
// its bytes arrive, so a client that only announces a large one takes nothing.
type upload struct {
	server  *server
	content bytes.Buffer
	counted int64
}

func (u *upload) Write(p []byte) (int, error) {
	if u.content.Len()+len(p) > smallBodyBytes {
		u.counted += int64(len(p))
		if u.server.uploadedBytes.Add(int64(len(p))) > maxUploadedBytes {
			return 0, errBusy
		}
	}
	return u.content.Write(p)
}

func (u *upload) release() { u.server.uploadedBytes.Add(-u.counted) }
