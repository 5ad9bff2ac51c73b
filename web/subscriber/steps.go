package subscriber

import (
	"embed"
	"strings"
	"sync"
	"text/template"

	"eventbook/catalog"
	"eventbook/catalog/payload"
	"eventbook/catalog/payload/fixture"
	"eventbook/catalog/schema/avro"
)

// TokenVariable holds the token with which the commands download from a portal that needs a sign-in.
const TokenVariable = "EVENTBOOK_TOKEN"

// Portal says where the commands download from.
type Portal struct {
	// EventURL is the whole, pinned URL of the event's page.
	EventURL   string
	NeedsToken bool
}

// Steps are the first two blocks to paste, for one language.
type Steps struct {
	// Types and Test are shell scripts. Where one is empty, the error beside it says why.
	Types, Test       string
	TypesErr, TestErr error
	// Generator names the tool that Types runs, and Needs what the reader must have at hand.
	Generator, Needs string
	// Left are the cases that Test skips.
	Left []LeftCase
}

// script is all that the templates of a language print.
type script struct {
	Folder               string
	JSON, Avro, Protobuf bool
	// Recursive is set for an Avro record that holds itself.
	Recursive bool
	Names     typeNames
	handlerPlan
	portal Portal
}

// download returns the command that saves what the portal has below the event's URL.
func (s script) download(suffix, file string) string {
	words := []string{"curl", "-fsSL"}
	if s.portal.NeedsToken {
		words = append(words, "-H", `"Authorization: Bearer ${`+TokenVariable+`:?}"`)
	}
	return strings.Join(append(words, "-o", shellWord(file), "\\\n ", shellWord(s.portal.EventURL+suffix)), " ")
}

// Schema returns the command that saves the schema in a folder.
func (s script) Schema(folder, name string) string { return s.download(SchemaSuffix, folder+"/"+name) }

// Fixtures returns the commands that unpack the fixtures as a folder of that name within another.
func (s script) Fixtures(folder string) string {
	fixtures := folder + "/fixtures"
	return strings.Join([]string{
		s.download("/fixtures", fixtures+".zip"),
		"rm -rf " + fixtures,
		"unzip -qo " + fixtures + ".zip -d " + folder + " && rm " + fixtures + ".zip",
		"mv " + folder + "/*-fixtures " + fixtures,
	}, "\n")
}

// StepsFor works out the types and the test. Pack is nil if packErr says why there are no fixtures.
func StepsFor(event *catalog.Event, pack *fixture.Pack, packErr error, language Language, portal Portal) Steps {
	format := event.Format()
	s := script{
		Folder: folderName(event, language.separator), portal: portal,
		JSON: format == catalog.JSONSchema, Avro: format == catalog.Avro, Protobuf: format == catalog.Protobuf,
	}
	err := payload.WhyUncheckable(event.Message)
	if err == nil {
		s.Names, err = typeNamesOf(event.Message.Payload)
	}
	if err != nil {
		return Steps{TypesErr: err, TestErr: err}
	}
	if record, isAvro := event.Message.Payload.(*avro.Schema); isAvro {
		s.Recursive = record.IsRecursive()
	}
	steps := Steps{TestErr: packErr}
	steps.Types, steps.TypesErr = s.render(language, "types")
	steps.Generator, _ = s.render(language, "generator")
	steps.Needs, _ = s.render(language, "needs")
	if pack != nil {
		s.handlerPlan = planHandler(event, pack.Encoded(), language)
		steps.Left = s.Left
		steps.Test, steps.TestErr = s.render(language, "test")
	}
	return steps
}

func (s script) render(language Language, name string) (string, error) {
	var out strings.Builder
	if err := templates()[language.ID].ExecuteTemplate(&out, name, s); err != nil {
		return "", err
	}
	return strings.TrimSpace(out.String()), nil
}

//go:embed templates
var templateFiles embed.FS

// templates holds each language's by its id. They use <% and %>, since the code in them is full of braces.
var templates = sync.OnceValue(func() map[string]*template.Template {
	all := map[string]*template.Template{}
	for _, language := range Languages() {
		quoteAll := func(texts []string) string {
			quoted := make([]string, len(texts))
			for i, text := range texts {
				quoted[i] = language.quote(text)
			}
			return strings.Join(quoted, ", ")
		}
		functions := template.FuncMap{"quote": language.quote, "quoteAll": quoteAll, "join": strings.Join, "replace": strings.ReplaceAll}
		all[language.ID] = template.Must(template.New("").Delims("<%", "%>").Funcs(functions).ParseFS(templateFiles, "templates/"+language.ID+".tmpl"))
	}
	return all
})
