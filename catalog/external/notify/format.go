package notify

import (
	"sort"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog/external/remote"
)

// format is what one kind of webhook takes and answers.
type format struct {
	// scheme selects the format in a URL, as slack does in slack+https://. Title is for people.
	scheme, title string
	// hosts select the format where no scheme does. Each stands for its subdomains too.
	hosts []string
	// maxBytes is the size of the largest body, and perSecond the rate of posts to one URL.
	maxBytes, perSecond int
	// payload returns the first so many items of a message as a value to encode, and
	// reports whether it keeps to the service's limits other than maxBytes.
	payload func(m *Message, count int) (value any, fits bool)
	outcome func(status int, body []byte) remote.Outcome
}

func formats() []*format { return []*format{&slackFormat, &teamsFormat, &jsonFormat} }

// minItemBytes is less than any item takes in any format. It bounds the search for how many fit.
const minItemBytes = 32

// encode returns a body with as many of a message's items as the service takes.
func (f *format) encode(m *Message) []byte {
	bodyWith := func(count int) (body []byte, fits bool) {
		value, fits := f.payload(m, count)
		// Nothing in a payload can fail to encode, once invalid UTF-8 is replaced.
		body, _ = json.Marshal(value, jsontext.AllowInvalidUTF8(true))
		return body, fits && len(body) <= f.maxBytes
	}
	count := min(len(m.Items), f.maxBytes/minItemBytes)
	if body, fits := bodyWith(count); fits {
		return body
	}
	count = sort.Search(count, func(count int) bool {
		_, fits := bodyWith(count + 1)
		return !fits
	})
	body, _ := bodyWith(count)
	return body
}
