package notify

import (
	"regexp"
	"strings"
	"unicode/utf16"

	"eventbook/catalog/external/remote"
)

// Slack's limits on a message in Block Kit.
const (
	maxSlackBlocks       = 50
	maxSlackTextLength   = 3000
	maxSlackHeaderLength = 150
)

// slackFormat is an incoming webhook, which takes one post a second. Slack documents
// no limit on the whole, so maxBytes is about what a person will read in a channel.
var slackFormat = format{
	scheme: "slack", title: "Slack", hosts: []string{"hooks.slack.com", "hooks.slack-gov.com"},
	maxBytes: 12_000, perSecond: 1, payload: slackPayload, outcome: slackOutcome,
}

type slackMessage struct {
	// Text is what a notification shows.
	Text        string       `json:"text"`
	Blocks      []slackBlock `json:"blocks"`
	UnfurlLinks bool         `json:"unfurl_links"`
	UnfurlMedia bool         `json:"unfurl_media"`
}

type slackBlock struct {
	Type string    `json:"type"`
	Text slackText `json:"text"`
}

type slackText struct {
	Type string `json:"type"`
	Text string `json:"text"`
	// Emoji is only allowed in plain text, and Verbatim only in markup.
	Emoji    *bool `json:"emoji,omitzero"`
	Verbatim bool  `json:"verbatim,omitzero"`
}

var (
	slackEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	// Slack has no escape for the characters that set a style.
	slackStyles = strings.NewReplacer("*", "∗", "~", "∼", "`", "'")
)

func slackPayload(m *Message, count int) (any, bool) {
	l := m.layout(count)
	blocks := []slackBlock{slackHeader(l.title), slackPlain(l.summary)}
	for _, s := range l.sections {
		blocks = append(blocks, slackMarkup("*"+slackLink(s.heading, s.url)+"*"))
		blocks = append(blocks, slackParagraphs(append(s.lines, s.todo))...)
	}
	if l.omitted != "" {
		blocks = append(blocks, slackPlain(l.omitted))
	}
	if l.url != "" {
		blocks = append(blocks, slackMarkup(slackLink(wholeListLabel, l.url)))
	}
	fits := len(blocks) <= maxSlackBlocks
	for _, block := range blocks {
		fits = fits && slackLength(block.Text.Text) <= maxSlackTextLength
	}
	return slackMessage{Text: slackEscapes.Replace(l.title + ": " + l.summary), Blocks: blocks}, fits
}

// slackLength counts as JavaScript does, which is never less than the number of characters.
func slackLength(text string) int { return len(utf16.Encode([]rune(text))) }

// slackHeader returns a header, or plain text for a title that is too long for one.
func slackHeader(title string) slackBlock {
	block := slackPlain(title)
	if slackLength(block.Text.Text) <= maxSlackHeaderLength {
		block.Type = "header"
	}
	return block
}

func slackPlain(text string) slackBlock {
	return slackBlock{"section", slackText{Type: "plain_text", Text: slackEscapes.Replace(text), Emoji: new(false)}}
}

// slackMarkup returns markup in which Slack looks for no names or addresses of its own accord.
func slackMarkup(markup string) slackBlock {
	return slackBlock{"section", slackText{Type: "mrkdwn", Text: markup, Verbatim: true}}
}

func slackLink(label, url string) string {
	label = slackEscapes.Replace(slackStyles.Replace(label))
	if url == "" {
		return label
	}
	return "<" + slackEscapes.Replace(url) + "|" + label + ">"
}

// slackParagraphs puts lines into as few blocks as hold them.
func slackParagraphs(lines []string) (blocks []slackBlock) {
	for _, line := range lines {
		block := slackPlain(line)
		if len(blocks) > 0 {
			last := &blocks[len(blocks)-1].Text
			if joined := last.Text + "\n" + block.Text.Text; slackLength(joined) <= maxSlackTextLength {
				last.Text = joined
				continue
			}
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// slackCode matches the whole body of a failure, such as channel_is_archived.
var slackCode = regexp.MustCompile(`^[a-z_]{1,60}$`)

func slackOutcome(status int, body []byte) remote.Outcome {
	return remote.Outcome{Status: status, Code: slackCode.FindString(strings.TrimSpace(string(body)))}
}
