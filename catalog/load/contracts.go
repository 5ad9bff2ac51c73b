package load

import (
	"context"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/asyncapi"
	"eventbook/catalog/format/eventcatalog"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/support/parallel"
)

// readContracts reads the AsyncAPI documents and EventCatalog files.
func (l *loader) readContracts(ctx context.Context) error {
	readings, err := parallel.Map(ctx, l.contractFiles, l.readContract)
	if err != nil {
		return err
	}
	l.shareDefinitions(readings)
	claimed := map[string]bool{}
	for i, r := range readings {
		l.result.contracts[l.contractFiles[i]] = r
		for _, part := range r.value {
			for _, file := range part.CoveredFiles {
				claimed[file] = claimed[file] || file != part.File
			}
		}
	}
	for i, r := range readings {
		if !claimed[l.contractFiles[i]] {
			l.parts = append(l.parts, r.value...)
			acceptResult(l, r)
		}
	}
	return nil
}

func (l *loader) readContract(path string) *readResult[[]*catalog.Part] {
	reversed := l.config.PublishMeansSend.MatchInOwnSource(path)
	read := func(files document.Files, file *document.File) (parts []*catalog.Part) {
		if manual.IsMarkdown(path) {
			return []*catalog.Part{eventcatalog.Read(files, file)}
		}
		var findings catalog.Findings
		for ; file != nil; file = file.Next {
			findings.Add(file.Findings...)
			if asyncapi.Is(file) {
				parts = append(parts, asyncapi.Read(files, file, asyncapi.Options{PublishMeansSend: reversed}))
			}
		}
		parts[0].Findings.Add(findings...)
		return parts
	}
	return readOrReuse(l.fileCache, l.previous.contracts[path], path, reversed, read, func(parts []*catalog.Part, digest catalog.Digest) {
		for _, part := range parts {
			part.File, part.Digest = path, digest
		}
	})
}
