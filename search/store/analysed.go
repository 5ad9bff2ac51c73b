package store

import index "github.com/blevesearch/bleve_index_api"

// analysedDocument presents a document to bleve, which then has nothing to analyse.
type analysedDocument struct {
	id     idField
	fields [fieldCount]termField
}

func (a *analysedDocument) VisitFields(visit index.FieldVisitor) {
	visit(&a.id)
	for f := range a.fields {
		visit(&a.fields[f])
	}
}

func (a *analysedDocument) ID() string                               { return a.id.value }
func (*analysedDocument) Size() int                                  { return 0 }
func (*analysedDocument) VisitComposite(index.CompositeFieldVisitor) {}
func (*analysedDocument) HasComposite() bool                         { return false }
func (*analysedDocument) NumPlainTextBytes() uint64                  { return 0 }
func (*analysedDocument) AddIDField()                                {}
func (*analysedDocument) StoredFieldsBytes() uint64                  { return 0 }
func (*analysedDocument) Indexed() bool                              { return true }

// termField is a field whose terms are a run of its batch's entries.
type termField struct {
	plainField
	batch        *batch
	first, count int32
	name         Field
}

func (f *termField) Name() string                      { return f.name.String() }
func (*termField) Options() index.FieldIndexingOptions { return index.IndexField }
func (*termField) Value() []byte                       { return nil }

// AnalyzedTokenFrequencies relies on a segment being built one document at a time.
func (f *termField) AnalyzedTokenFrequencies() index.TokenFrequencies {
	return f.batch.termFrequencies(f.name, f.batch.entries[f.first:][:f.count])
}

// idField is the one field that is stored.
type idField struct {
	plainField
	value string
	once  *index.TokenFreq
}

func (*idField) Name() string                        { return "_id" }
func (*idField) Options() index.FieldIndexingOptions { return index.IndexField | index.StoreField }
func (f *idField) Value() []byte                     { return []byte(f.value) }

func (f *idField) AnalyzedTokenFrequencies() index.TokenFrequencies {
	return index.TokenFrequencies{f.value: f.once}
}

type plainField struct{}

func (plainField) AnalyzedLength() int       { return 1 }
func (plainField) ArrayPositions() []uint64  { return nil }
func (plainField) EncodedFieldType() byte    { return 't' }
func (plainField) Analyze()                  {}
func (plainField) NumPlainTextBytes() uint64 { return 0 }
