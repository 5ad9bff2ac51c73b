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
	"github.com/bufbuild/protocompile/parser"
	"github.com/bufbuild/protocompile/reporter"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"
	"go.yaml.in/yaml/v4"
	"golang.org/x/sync/errgroup"
)

// floor only parses every YAML, JSON, Avro and Protobuf file of a folder, and then
// puts their prose and the Markdown into one lean bleve field. It prints a line after each of the two steps.
func floor(dir string) error {
	var names []string
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" {
			return fs.SkipDir
		}
		if err == nil && entry.Type().IsRegular() && proseReaders[filepath.Ext(name)] != nil {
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
		parsers.Go(func() error {
			content, err := os.ReadFile(name)
			texts[i] = proseReaders[filepath.Ext(name)](content)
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

// proseReaders parse a file, by its extension. Each returns the prose that comes before any mistake.
var proseReaders = map[string]func(content []byte) string{
	".yaml": yamlProse, ".yml": yamlProse, ".json": jsonProse, ".avsc": jsonProse, ".proto": protobufProse,
	".md": plainProse, ".mdx": plainProse,
}

func isProse(key string) bool {
	return slices.Contains([]string{"name", "summary", "description", "doc"}, key)
}

func plainProse(content []byte) string { return string(content) }

func jsonProse(content []byte) string {
	var prose strings.Builder
	decoder, key := jsontext.NewDecoder(bytes.NewBuffer(content)), ""
	for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
		if text := token.String(); isProse(key) {
			prose.WriteString(text + "\n")
			key = ""
		} else {
			key = text
		}
	}
	return prose.String()
}

func yamlProse(content []byte) string {
	var prose strings.Builder
	var walk func(*yaml.Node)
	walk = func(n *yaml.Node) {
		for i, child := range n.Content {
			if n.Kind == yaml.MappingNode && i%2 == 1 && isProse(n.Content[i-1].Value) {
				prose.WriteString(child.Value + "\n")
			}
			walk(child)
		}
	}
	var root yaml.Node
	if yaml.Unmarshal(content, &root) == nil {
		walk(&root)
	}
	return prose.String()
}

func protobufProse(content []byte) string {
	file, err := parser.Parse("", bytes.NewReader(content), reporter.NewHandler(nil))
	if err != nil {
		return ""
	}
	var prose strings.Builder
	items := file.Items()
	for item, more := items.First(); more; item, more = items.Next(item) {
		if _, comment := file.GetItem(item); comment.IsValid() {
			prose.WriteString(comment.RawText())
		}
	}
	return prose.String()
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
