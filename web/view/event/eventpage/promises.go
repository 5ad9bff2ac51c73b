package eventpage

import (
	"regexp"
	"strings"

	"eventbook/web/wording"
)

// promiseWords matches the words with which a description promises something: about the
// moment of publishing, delivery, repeats, order, retention, replay or compatibility.
var promiseWords = regexp.MustCompile(`(?i)\b(` + strings.Join([]string{
	`(sent|published|emitted|raised|fired|triggered|produced) (only )?(when|whenever|after|once|before|every|each time|as soon as|periodically)`,
	`(at[ -]least|at[ -]most|exactly|more than)[ -]once`, `best[ -]effort`, `redeliver\w*`, `guarantee\w*`, `qos`,
	`duplicates?`, `de-?duplicat\w+`, `idempoten\w+`,
	`ordering`, `unordered`, `ordered (by|per|within)`, `(arrives?|delivered|sent|published|kept) in order`, `out[ -]of[ -]order`, `(keyed|partitioned) by`, `partition key`,
	`retention`, `retain(s|ed)?`, `(is|are|not) kept`, `kept for`, `compact(ed|ion)`,
	`replay\w*`, `(backwards?|forwards?)[ -]compatib\w+`,
}, "|") + `)\b`)

// sentenceEnd matches what lies between two sentences.
var sentenceEnd = regexp.MustCompile(`[.!?] +`)

// maxSearchedLength is how many letters of a description are searched for promises.
const maxSearchedLength = 2000

// promisingSentences returns, as plain text, those sentences of a Markdown text that
// promise something. Whole reports that it has no others.
func promisingSentences(markdown string) (sentences string, whole bool) {
	if !wording.HasProse(markdown) {
		return "", false
	}
	text := wording.FirstWords(markdown, maxSearchedLength)
	var kept []string
	start := 0
	for _, end := range append(sentenceEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if sentence := text[start:end[1]]; promiseWords.MatchString(sentence) {
			kept = append(kept, sentence)
		}
		start = end[1]
	}
	sentences = strings.TrimSpace(strings.Join(kept, ""))
	return sentences, sentences == text
}

// missingPromisesText returns the line that lists what is not stated, or "".
func (v *eventPage) missingPromisesText() string {
	if len(v.top.Promises) > 0 {
		return wording.ListSentence("Otherwise not stated", v.MissingPromises())
	}
	return wording.ListSentence("Not stated", v.MissingPromises())
}

// promisesNote explains a section that holds nothing but borrowed descriptions.
func (v *eventPage) promisesNote() string {
	if len(v.top.Promises) > 0 && len(v.terms) == 0 {
		return "Only what its descriptions say"
	}
	return ""
}
