package design

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"eventbook/catalog"
)

// actions lists what can happen to a thing. The words of a line mean the same in
// an event's name, and two lines never do.
const actions = `create add added new insert register registration open generate make made place raise record produce issue provision establish
update change modify edit amend alter revise adjust upsert correct transition
delete remove erase purge destroy drop discard lift wipe
cancel abort void revoke withdraw withdrawn annul retract abandon rescind
start begin began begun launch initiate commence
finish complete end done conclude close fulfil fulfill resolve
succeed success successful pass
fail failure error unsuccessful
approve accept grant authorize authorise allow permit award
reject decline deny refuse
send sent dispatch emit transmit ship
deliver
refund reimburse
archive
receive arrive
enable activate
disable deactivate suspend
pause hold held
resume unpause reopen restore reactivate undelete recover
request ask
expire lapse
move transfer relocate
confirm verify validate acknowledge ack
assign allocate
pay paid settle
queue enqueue schedule
publish release
subscribe join enrol enroll
unsubscribe leave left
get fetch read retrieve download
select choose chosen pick elect
swap trade exchange
copy duplicate clone
postpone defer delay
skip ignore omit bypass
reach hit exceed
reverse revert undo
upgrade promote
downgrade demote`

// things lists other words that mean the same.
const things = `customer client buyer shopper
user account
order purchase
shipment consignment
parcel package
product article sku
invoice bill
vehicle van truck
location position place
amount sum total
quantity qty count
identifier id uuid guid
timestamp time date at datetime
status state
description desc
organization organisation org company
repository repo
message msg
configuration config settings
number num no nr
address addr
email mail
phone telephone mobile
type kind category
url uri link
reason cause
reply response respond answer
cart basket
inventory stock
center centre
artifact artefact
program programme
catalog catalogue
license licence
defense defence
notification notify alert
calculate compute
employee worker staff
note comment memo remark
application app
incoming inbound
outgoing outbound
coupon voucher
student learner pupil
level tier
limit cap quota threshold
transaction txn
information info detail metadata
document doc
result outcome verdict
job task
define declare describe
submit upload
available ready
specification spec
partial partly
price cost
fee charge
supplier vendor
appointment reservation booking
password credential
image picture photo`

// fillers say nothing of what an event is about.
const fillers = `a an and are as be been by can event events for from has have in is it its of on or that the this to was were when which will with`

// irregularPasts are the words in the past tense that do not end in "ed", and are rarely anything else.
const irregularPasts = `begun bought built chosen done found given held left lost made paid sent sold taken withdrawn written`

// versionWord matches a word such as v2 or v1beta1.
var versionWord = regexp.MustCompile(`^v?\d+$|^v\d+(alpha|beta)\d*$`)

// britishEndings makes British spellings stem as American ones do.
var britishEndings = strings.NewReplacer("isation", "ization", "ised", "ized")

// vocabulary says which stems mean the same, and which name an action.
type vocabulary struct {
	synonyms map[string]string
	actions  map[string]bool
	fillers  map[string]bool
	pasts    map[string]bool
}

var knownWords = sync.OnceValue(func() vocabulary {
	v := vocabulary{synonyms: map[string]string{}, actions: map[string]bool{}, fillers: wordSet(fillers), pasts: wordSet(irregularPasts)}
	// Where a word is in both lists, the action wins.
	for _, list := range []string{things, actions} {
		for line := range strings.Lines(list) {
			words := strings.Fields(line)
			for _, word := range words {
				v.synonyms[stem(word)] = stem(words[0])
			}
			v.actions[stem(words[0])] = list == actions
		}
	}
	return v
})

// differ reports whether two verbs are known to say different things: both are actions, or one undoes the other.
func (v vocabulary) differ(a, b string) bool {
	undoes := func(a, b string) bool { return b != "" && (a == "un"+b || a == "dis"+b || a == "de"+b) }
	return a != b && v.actions[a] && v.actions[b] || undoes(a, b) || undoes(b, a)
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func stem(word string) string {
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// term is what a word has in common with its other forms and its synonyms. The empty term is a filler.
type term struct {
	text string
	// stem is the word's own, which text may have given up for that of a synonym.
	stem string
	// isAction marks a known action, and isPast a word in the past tense.
	isAction, isPast bool
}

// termReader turns texts into terms, and stems each word only once. It is for one goroutine.
type termReader map[string]term

func (known termReader) read(text string) (terms []term) {
	for _, word := range catalog.LowerWords(text) {
		t, seen := known[word]
		if !seen {
			t = termOf(word)
			known[word] = t
		}
		if t.text != "" {
			terms = append(terms, t)
		}
	}
	return terms
}

func termOf(word string) term {
	v := knownWords()
	if v.fillers[word] || versionWord.MatchString(word) {
		return term{}
	}
	t := term{stem: stem(britishEndings.Replace(word)), isPast: len(word) > 4 && strings.HasSuffix(word, "ed") || v.pasts[word]}
	t.text = cmp.Or(v.synonyms[t.stem], t.stem)
	t.isAction = v.actions[t.text]
	return t
}
