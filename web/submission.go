package web

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"

	"eventbook/catalog/payload"
	"eventbook/web/api"
)

// submission is what someone has sent to be checked.
type submission struct {
	content  []byte
	encoding payload.Encoding
}

// submissionFromAPI takes the file of a multipart form, and any other body as it is, whatever type it claims to have.
func (r *request) submissionFromAPI() (submission, error) {
	if fault := api.ValidateParams().Check(r.echo.QueryString()); fault != "" {
		return submission{}, httpError{http.StatusBadRequest, fault}
	}
	content := string(r.body)
	form, err := r.multipartForm()
	if form != nil {
		content = cmp.Or(form.Get("file"), form.Get("payload"))
	}
	if err != nil {
		return submission{}, err
	}
	return newSubmission(content, cmp.Or(r.query().Get("encoding"), form.Get("encoding")), r.query().Get("base64") == "true")
}

// submissionFromForm takes the file, or else the pasted text, which is Base64 for a binary encoding.
func (r *request) submissionFromForm() (submission, error) {
	form, err := r.multipartForm()
	if err != nil {
		return submission{}, err
	}
	if form == nil {
		// A form that cannot be read has no payload, which is reported as such.
		form, _ = url.ParseQuery(string(r.body))
	}
	encoding, pasted := form.Get("encoding"), form.Get("payload")
	if file := form.Get("file"); file != "" {
		return newSubmission(file, encoding, false)
	}
	// A record from kcat is JSON, whatever its payload's encoding.
	isJSON := encoding == "" || encoding == string(payload.JSON) || strings.HasPrefix(strings.TrimSpace(pasted), "{")
	return newSubmission(pasted, encoding, !isJSON)
}

func newSubmission(content, encodingName string, inBase64 bool) (submission, error) {
	encoding, err := payload.ParseEncoding(encodingName)
	if err != nil {
		return submission{}, httpError{http.StatusBadRequest, "The encoding must be json, binary or confluent."}
	}
	if !inBase64 {
		return submission{[]byte(content), encoding}, nil
	}
	// Tools differ in their line breaks, their padding and their last two characters.
	plain := strings.NewReplacer("-", "+", "_", "/").Replace(strings.Join(strings.Fields(content), ""))
	decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(plain, "="))
	if err != nil {
		return submission{}, httpError{http.StatusBadRequest, "The text is not Base64. Encode the message's bytes in Base64, or upload them as a file."}
	}
	return submission{decoded, encoding}, nil
}

// maxFormParts is more parts than any form of ours has.
const maxFormParts = 10

// multipartForm returns the parts of a multipart body, files too, or nil for any other
// body. The standard library's own way would write large files to the disk.
func (r *request) multipartForm() (url.Values, error) {
	mediaType, params, _ := mime.ParseMediaType(r.echo.Request().Header.Get("Content-Type"))
	if mediaType != "multipart/form-data" {
		return nil, nil
	}
	form, parts := url.Values{}, multipart.NewReader(bytes.NewReader(r.body), params["boundary"])
	for range maxFormParts {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return form, nil
		} else if err != nil {
			break
		}
		content, err := io.ReadAll(part)
		if err != nil {
			break
		}
		if name := part.FormName(); form.Has(name) {
			return nil, httpError{http.StatusBadRequest, "The form repeats a field. Send one file at a time."}
		}
		form.Set(part.FormName(), string(content))
	}
	return nil, httpError{http.StatusBadRequest, "The form cannot be read."}
}
