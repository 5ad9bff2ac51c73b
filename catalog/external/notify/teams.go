package notify

import (
	"net/http"
	"regexp"
	"strconv"

	"github.com/go-json-experiment/json"

	"eventbook/catalog/external/remote"
)

// teamsFormat is an Adaptive Card, which both a Workflows webhook and an older
// connector take. Teams allows 28 KB, but may count two bytes for each character.
var teamsFormat = format{
	scheme: "teams", title: "Microsoft Teams", hosts: []string{"webhook.office.com", "logic.azure.com", "api.powerplatform.com"},
	maxBytes: 13_500, perSecond: 1, payload: teamsPayload, outcome: teamsOutcome,
}

type teamsMessage struct {
	Type        string            `json:"type"`
	Attachments []teamsAttachment `json:"attachments"`
}

type teamsAttachment struct {
	ContentType string       `json:"contentType"`
	ContentURL  *string      `json:"contentUrl"`
	Content     adaptiveCard `json:"content"`
}

type adaptiveCard struct {
	Schema  string       `json:"$schema"`
	Type    string       `json:"type"`
	Version string       `json:"version"`
	Body    []cardBlock  `json:"body"`
	Actions []cardAction `json:"actions,omitempty"`
	Teams   struct {
		Width string `json:"width"`
	} `json:"msteams"`
}

// cardBlock is a RichTextBlock. Unlike a TextBlock, it does not read its text as Markdown.
type cardBlock struct {
	Type      string    `json:"type"`
	Inlines   []textRun `json:"inlines"`
	Spacing   string    `json:"spacing,omitempty"`
	Separator bool      `json:"separator,omitzero"`
}

type textRun struct {
	Type   string      `json:"type"`
	Text   string      `json:"text"`
	Weight string      `json:"weight,omitempty"`
	Size   string      `json:"size,omitempty"`
	Action *cardAction `json:"selectAction,omitzero"`
}

type cardAction struct {
	Type  string `json:"type"`
	Title string `json:"title,omitempty"`
	URL   string `json:"url"`
}

func teamsPayload(m *Message, count int) (any, bool) {
	l := m.layout(count)
	card := adaptiveCard{Schema: "http://adaptivecards.io/schemas/adaptive-card.json", Type: "AdaptiveCard", Version: "1.2"}
	card.Teams.Width = "Full"
	card.Body = []cardBlock{cardLine(textRun{Text: l.title, Weight: "Bolder", Size: "Large"}), cardLine(textRun{Text: l.summary})}
	for _, s := range l.sections {
		card.Body = append(card.Body, cardHeading(s))
		for _, line := range append(s.lines, s.todo) {
			card.Body = append(card.Body, cardLine(textRun{Text: line}))
		}
	}
	if l.omitted != "" {
		card.Body = append(card.Body, cardLine(textRun{Text: l.omitted}))
	}
	if l.url != "" {
		card.Actions = []cardAction{{Type: "Action.OpenUrl", Title: wholeListLabel, URL: l.url}}
	}
	attachment := teamsAttachment{ContentType: "application/vnd.microsoft.card.adaptive", Content: card}
	return teamsMessage{Type: "message", Attachments: []teamsAttachment{attachment}}, true
}

func cardLine(run textRun) cardBlock {
	run.Type = "TextRun"
	return cardBlock{Type: "RichTextBlock", Inlines: []textRun{run}}
}

func cardHeading(s section) cardBlock {
	run := textRun{Text: s.heading, Weight: "Bolder"}
	if s.url != "" {
		run.Action = &cardAction{Type: "Action.OpenUrl", URL: s.url}
	}
	block := cardLine(run)
	block.Spacing, block.Separator = "Medium", true
	return block
}

var (
	// A connector answers 200 even when it fails, and gives the real status in the body.
	connectorFailure = regexp.MustCompile(`Microsoft Teams endpoint returned HTTP error|Webhook message delivery failed`)
	connectorStatus  = regexp.MustCompile(`HTTP error ([45]\d\d)`)
	workflowCode     = regexp.MustCompile(`^[A-Za-z]{1,60}$`)
)

func teamsOutcome(status int, body []byte) remote.Outcome {
	if connectorFailure.Match(body) {
		status = http.StatusBadGateway
		if match := connectorStatus.FindSubmatch(body); match != nil {
			status, _ = strconv.Atoi(string(match[1]))
		}
		return remote.Outcome{Status: status}
	}
	var reply struct {
		Error struct {
			Code string `json:"code"`
		} `json:"error"`
	}
	if json.Unmarshal(body, &reply) != nil {
		return remote.Outcome{Status: status}
	}
	return remote.Outcome{Status: status, Code: workflowCode.FindString(reply.Error.Code)}
}
