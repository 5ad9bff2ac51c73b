package format

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"strings"

	"eventbook/catalog/document"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/schema"
)

var (
	// contractWords match the text of a schema or a message, whether or not it can be parsed.
	contractWords = regexp.MustCompile(`(?s)\btype["']?\s*:\s*["']?(object\b.*\bproperties|record\b.*\bfields)["']?\s*:`)
	// avroDataMagic starts a file of Avro data, which has the schema of that data in its header.
	avroDataMagic = []byte("Obj\x01")
	templateName  = regexp.MustCompile(`(?i)(\basyncapi\.(ya?ml|json)|\.avsc|\.proto|\.schema\.json)\.(j2|jinja2?|tm?pl|template|hbs|ftl|erb|mustache|in)$`)
	asyncAPIKey   = regexp.MustCompile(`(?m)^[ \t{]*"?asyncapi"?\s*:\s*["']?\d`)
	channelsKey   = regexp.MustCompile(`(?m)^[ \t]*"?channels"?\s*:`)
	eventsInPath  = regexp.MustCompile(`(?i)(\b|_)(events?|topics|webhooks?)(\b|_)`)
)

// generatorLanguages are those from which tools generate contracts, by extension.
var generatorLanguages = map[string]string{".tsp": "TypeSpec", ".smithy": "Smithy", ".cue": "CUE", ".cddl": "CDDL", ".jsonnet": "Jsonnet", ".zdl": "ZDL"}

// WhyNotByName explains a file that is never opened although its name looks like
// that of a contract. It returns "" for any other.
func WhyNotByName(name string) string {
	if language := generatorLanguages[path.Ext(name)]; language != "" && eventsInPath.MatchString(name) {
		return fmt.Sprintf("Eventbook does not read %s. Commit the AsyncAPI or JSON Schema that is generated from it.", language)
	}
	// Where a path speaks of events, such a file is opened and gets a finding too.
	if language := schema.UnreadFormatOfFile(name); language != "" && language != "XML" && !Candidate(name) {
		return fmt.Sprintf("Eventbook does not read %s.", language)
	}
	if !Candidate(name) && templateName.MatchString(path.Base(name)) {
		return "It is a template. Commit the file that is made from it."
	}
	return ""
}

// whyNot explains a parsed file that no format has taken.
func whyNot(candidates []*driver.Format, file *document.File) string {
	for _, f := range candidates {
		if f.WhyNot != nil {
			if reason := f.WhyNot(file); reason != "" {
				return reason
			}
		}
	}
	for _, f := range candidates {
		// A workflow is named after the contract that it checks or publishes.
		if f.Path(file.Path) == driver.Named && !strings.Contains(file.Path, ".github/workflows/") {
			return fmt.Sprintf("Its name is that of %s, but its content is not.", withArticle(f.Noun))
		}
	}
	return ""
}

// whyNotInFence explains Markdown that has an AsyncAPI document in a block of code. It returns "" for any other file.
func whyNotInFence(name string, text []byte) string {
	if !manual.IsMarkdown(name) || !bytes.Contains(text, []byte("asyncapi")) {
		return ""
	}
	line := 1
	for i, block := range bytes.Split(text, []byte("```")) {
		if inFence := i%2 == 1; inFence && asyncAPIKey.Match(block) && channelsKey.Match(block) {
			return fmt.Sprintf("The AsyncAPI document in its code block at line %d is not read. Give that document a file of its own.", line)
		}
		line += bytes.Count(block, []byte("\n"))
	}
	return ""
}

// whyNotParsed explains a file that cannot be parsed, and that may or may not be meant as a contract.
func whyNotParsed(file *document.File, text []byte) string {
	if len(file.Findings) == 0 || bytes.HasPrefix(text, avroDataMagic) ||
		!NamedAsContract(file.Path) && !contractWords.Match(text) && !bare.Format.Header.Match(text) {
		return ""
	}
	return fmt.Sprintf("It looks like a schema, but line %d cannot be parsed. %s", file.Findings[0].Line, file.Findings[0].Message)
}

var startsWithVowel = regexp.MustCompile(`(?i)^[aeiou]`)

func withArticle(noun string) string {
	if startsWithVowel.MatchString(noun) {
		return "an " + noun
	}
	return "a " + noun
}
