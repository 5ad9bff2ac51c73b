package web

import (
	"errors"
	"io/fs"
	"path"
	"strings"
)

// catalogFile serves a file that the catalog uses. Its type follows from a fixed
// list and never from its content, so HTML and scripts are shown as text.
func catalogFile(r *request) (*response, error) {
	name := r.param("*")
	body, err := r.snapshot.Files.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notFound("The catalog uses no file %s.", name)
	} else if err != nil {
		return nil, err
	}
	switch extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")); extension {
	case "png", "jpeg", "gif", "webp", "avif":
		return newResponse("image/"+extension, body), nil
	case "jpg":
		return newResponse("image/jpeg", body), nil
	case "svg":
		return newResponse("image/svg+xml", body), nil
	case "pdf":
		// A browser's viewer does not work within the sandbox.
		return attachment(path.Base(name), "application/pdf", body), nil
	}
	return newResponse("text/plain; charset=utf-8", body), nil
}
