package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"
	"go.yaml.in/yaml/v4"
	"golang.org/x/sync/errgroup"
)

// floor only parses every file of a folder, and then puts the prose into one
// lean bleve field. It prints a line after each of the two steps.
func floor(dir string) error {
	var names []string
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	texts := make([]string, len(names))
	var parsers errgroup.Group
	parsers.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		parsers.Go(func() (err error) {
			texts[i], err = proseOf(name)
			return err
		})
	}
	if err := parsers.Wait(); err != nil {
		return err
	}
	fmt.Println("parsed")
	defer fmt.Println("indexed")
	return index(texts)
}

func proseOf(name string) (string, error) {
	content, err := os.ReadFile(name)
	if err != nil || strings.HasSuffix(name, ".md") {
		return string(content), err
	}
	var prose strings.Builder
	isProse := func(key string) bool { return slices.Contains([]string{"name", "summary", "description", "doc"}, key) }
	if !strings.HasSuffix(name, ".yaml") {
		decoder, key := jsontext.NewDecoder(bytes.NewBuffer(content)), ""
		for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
			if text := token.String(); isProse(key) {
				prose.WriteString(text + "\n")
				key = ""
			} else {
				key = text
			}
		}
		return prose.String(), nil
	}
	var root yaml.Node
	var walk func(*yaml.Node)
	walk = func(n *yaml.Node) {
		for i, child := range n.Content {
			if n.Kind == yaml.MappingNode && i%2 == 1 && isProse(n.Content[i-1].Value) {
				prose.WriteString(child.Value + "\n")
			}
			walk(child)
		}
	}
	err = yaml.Unmarshal(content, &root)
	walk(&root)
	return prose.String(), err
}

func index(texts []string) error {
	field := bleve.NewTextFieldMapping()
	field.Store, field.IncludeTermVectors, field.IncludeInAll, field.DocValues = false, false, false, false
	mapping := bleve.NewIndexMapping()
	mapping.DefaultMapping = bleve.NewDocumentStaticMapping()
	mapping.DefaultMapping.AddFieldMappingsAt("Text", field)
	engine, err := bleve.NewUsing("", mapping, scorch.Name, scorch.Name, nil)
	if err != nil {
		return err
	}
	const batchSize = 250
	var indexers errgroup.Group
	indexers.SetLimit(runtime.GOMAXPROCS(0))
	for first := 0; first < len(texts); first += batchSize {
		indexers.Go(func() error {
			batch := engine.NewBatch()
			for i := first; i < min(first+batchSize, len(texts)); i++ {
				if err := batch.Index(strconv.Itoa(i), struct{ Text string }{texts[i]}); err != nil {
					return err
				}
			}
			return engine.Batch(batch)
		})
	}
	return indexers.Wait()
}

// bareEcho answers every request with the bytes of a file.
func bareEcho(addr, file string) error {
	page, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	e := echo.New()
	e.GET("/*", func(c echo.Context) error { return c.Blob(http.StatusOK, echo.MIMETextHTMLCharsetUTF8, page) })
	return (&http.Server{Addr: addr, Handler: e, ReadHeaderTimeout: time.Minute}).ListenAndServe()
}
