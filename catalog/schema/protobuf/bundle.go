package protobuf

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"eventbook/catalog"
)

// Bundle returns the .proto itself when it imports no other file of the
// repository, and else a zip of the files at their import paths.
func (s *Schema) Bundle() (catalog.Download, error) {
	if s.broken {
		return catalog.Download{}, errors.New("the schema has types that cannot be read")
	}
	own, texts := s.sources[0], map[string]string{}
	for _, importer := range s.sources {
		for i, imported := range s.imports[importer] {
			if imported != nil && imported.path != "" {
				// Rooting the path first keeps it from leading out of the archive.
				texts[path.Clean("/" + strings.ReplaceAll(importer.imports[i].path, `\`, "/"))[1:]] = imported.text
			}
		}
	}
	if len(texts) == 0 {
		return catalog.Download{Extension: ".proto", MediaType: "text/plain; charset=utf-8", Content: []byte(own.text)}, nil
	}
	name := s.importPath()
	for texts[name] != "" && texts[name] != own.text {
		name = path.Join(path.Dir(name), "_"+path.Base(name))
	}
	texts[name] = own.text
	content, err := archive(texts)
	if err != nil {
		return catalog.Download{}, fmt.Errorf("writing the archive: %w", err)
	}
	return catalog.Download{Extension: ".zip", MediaType: "application/zip", Content: content}, nil
}

// importPath places the schema's own file in an archive: in its package's
// folder if it lies there in the repository, and else at the top.
func (s *Schema) importPath() string {
	own := s.sources[0]
	if !strings.EqualFold(path.Ext(own.path), ".proto") {
		return s.root.name() + ".proto"
	}
	if packaged := path.Join(strings.ReplaceAll(own.pkg, ".", "/"), path.Base(own.path)); hasPathSuffix(own.path, packaged) {
		return packaged
	}
	return path.Base(own.path)
}

func archive(texts map[string]string) ([]byte, error) {
	var content bytes.Buffer
	writer := zip.NewWriter(&content)
	// A fixed time makes the same schema give the same bytes.
	modified := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		file, err := writer.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
		if err != nil {
			return nil, err
		}
		if _, err := io.WriteString(file, texts[name]); err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return content.Bytes(), err
}
