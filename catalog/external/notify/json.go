package notify

import (
	"eventbook/catalog"
	"eventbook/catalog/external/remote"
)

// jsonFormat is for any other program.
var jsonFormat = format{
	scheme: "json", title: "JSON", maxBytes: 1 << 20, perSecond: 10, payload: jsonPayload,
	outcome: func(status int, _ []byte) remote.Outcome { return remote.Outcome{Status: status} },
}

type jsonMessage struct {
	// ID is the same whenever the same message is sent, so that a receiver can drop repeats.
	ID   string `json:"id"`
	Team struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	} `json:"team"`
	Date   catalog.Date `json:"date"`
	Since  string       `json:"since,omitempty"`
	Commit string       `json:"commit,omitempty"`
	// Text is the message for people.
	Text    string `json:"text"`
	URL     string `json:"url,omitempty"`
	Items   []Item `json:"items"`
	Omitted int    `json:"omitted"`
}

func jsonPayload(m *Message, count int) (any, bool) {
	view := jsonMessage{
		Date: m.Today, Since: m.Since, Commit: m.Commit, URL: m.URL,
		Text: m.layout(count).text(), Items: m.Items[:count], Omitted: len(m.Items) - count,
	}
	view.Team.ID, view.Team.Name = m.Team, m.TeamName
	view.ID = catalog.DigestOf(m.Team, string(m.Today), view.Text).String()
	return view, true
}
