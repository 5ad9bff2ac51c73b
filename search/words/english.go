package words

import (
	"slices"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// Stem returns what the regular forms of an English word have in common:
// "cancelled" and "cancellation" both give "cancel".
func Stem(term string) string {
	env := snowballstem.NewEnv(term)
	english.Stem(env)
	return env.Current()
}

// StemPrefix returns the letters with which the words of a stem begin. The stemmer
// may change or add a last vowel, as in "deliveri" and "make" (from "making").
func StemPrefix(stem string) string {
	if len(stem) > 3 && strings.ContainsAny(stem[len(stem)-1:], "ei") {
		return stem[:len(stem)-1]
	}
	return stem
}

// Inflected reports whether two words of one stem differ only in number or
// tense. Others may mean something else, as "customs" and "customer" do.
func Inflected(a, b string) bool { return uninflected(a) == uninflected(b) }

func uninflected(term string) string {
	term = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(term, "s"), "ed"), "ing")
	term = strings.TrimRight(term, "eiy")
	if n := len(term); n > 1 && term[n-1] == term[n-2] {
		term = term[:n-1]
	}
	return term
}

// irregular lists verbs whose past a stemmer cannot find. Events are named in
// the past tense, and people ask in the present.
const irregular = `begin began begun,bind bound,break broke broken,bring brought,build built,buy bought,` +
	`choose chose chosen,find found,forget forgot forgotten,freeze froze frozen,give gave given,hide hid hidden,` +
	`hold held,keep kept,leave left,lend lent,lose lost,make made,meet met,pay paid,repay repaid,resend resent,` +
	`run ran,see saw seen,sell sold,send sent,spend spent,steal stole stolen,take took taken,win won,` +
	`withdraw withdrew withdrawn,withhold withheld,write wrote written`

// Irregular returns the forms of the irregular verb that a term is a form of, if any.
func Irregular(term string) []string {
	stem := Stem(term)
	for verb := range strings.SplitSeq(irregular, ",") {
		if !strings.Contains(verb, stem) {
			continue
		}
		if forms := strings.Fields(verb); slices.Contains(forms, term) || forms[0] == stem {
			return forms
		}
	}
	return nil
}

const stopWords = ` a about after all am an and any anyone anything are as at be been before being but by can could ` +
	`did do does event events find for from get gets got had happen happens has have he her his how i if in into ` +
	`is it its know listen me my need of on or our s she should so someone something t tell tells that the their ` +
	`them then there these they this those to us want was we were what when whenever where whether which who ` +
	`whom whose why will with would you your `

// IsStopWord reports whether a term says nothing of what a question is about.
func IsStopWord(term string) bool { return strings.Contains(stopWords, " "+term+" ") }

// StopWords returns all such terms.
func StopWords() []string { return strings.Fields(stopWords) }

// Synonyms returns other words for what a term means, where the portal's own
// word is not the one that people search for. A duplicate is called a repeat.
func Synonyms(term string) []string {
	switch Stem(term) {
	case "duplic", "dedupl", "dedup":
		return []string{"repeat", "repeats", "duplicate", "duplicates", "deduplication"}
	case "repeat":
		return []string{"duplicate", "duplicates", "deduplication"}
	}
	return nil
}
