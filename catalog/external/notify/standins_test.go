package notify_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

// secretPath is the part of a stand-in's URL that must never be shown.
const secretPath = "/services/T000/B000/s3cr3tT0k3n?sig=s1gn4tur3v4lu3"

// standIn is a webhook on loopback.
type standIn struct {
	url string

	mu       sync.Mutex
	attempts int
	// accepted holds the bodies that the service has taken.
	accepted []string
}

// service answers a post as the real one would, and reports whether it takes it.
type service func(w http.ResponseWriter, body []byte) bool

// serve starts a stand-in. The first requests go to the mishaps, one each.
func serve(t testing.TB, answer service, mishaps ...http.HandlerFunc) *standIn {
	t.Helper()
	s := new(standIn)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if r.Method != http.MethodPost || r.RequestURI != secretPath || r.Header.Get("Content-Type") != "application/json; charset=utf-8" {
			t.Errorf("got %s %s as %s", r.Method, r.RequestURI, r.Header.Get("Content-Type"))
		}
		body, _ := io.ReadAll(r.Body)
		if s.attempts++; s.attempts <= len(mishaps) {
			mishaps[s.attempts-1](w, r)
		} else if answer(w, body) {
			s.accepted = append(s.accepted, string(body))
		}
	}))
	t.Cleanup(server.Close)
	s.url = server.URL + secretPath
	return s
}

// reply is a mishap. It asks for no pause, so that the tests need not wait.
func reply(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// slack keeps to the references of incoming webhooks, of blocks and of the text object.
func slack(w http.ResponseWriter, body []byte) bool {
	var message struct {
		Text   string
		Blocks []struct {
			Type string
			Text struct {
				Type, Text      string
				Emoji, Verbatim *bool
			}
		}
	}
	if json.Unmarshal(body, &message) != nil || message.Text == "" {
		http.Error(w, "invalid_payload", http.StatusBadRequest)
		return false
	}
	valid := len(message.Blocks) <= 50
	for _, block := range message.Blocks {
		text, length := block.Text, utf8.RuneCountInString(block.Text.Text)
		plain, markup := text.Type == "plain_text" && text.Verbatim == nil, text.Type == "mrkdwn" && text.Emoji == nil
		header, section := block.Type == "header" && plain && length <= 150, block.Type == "section" && (plain || markup) && length <= 3000
		valid = valid && length > 0 && (header || section)
	}
	if !valid {
		http.Error(w, "invalid_blocks", http.StatusBadRequest)
		return false
	}
	_, _ = io.WriteString(w, "ok")
	return true
}

// teams is a connector, which answers 200 to a card that is too large.
func teams(w http.ResponseWriter, body []byte) bool {
	var message struct {
		Type        string
		Attachments []struct {
			ContentType string
			Content     struct {
				Type, Version string
				Body          []struct{ Type string }
			}
		}
	}
	if json.Unmarshal(body, &message) != nil || message.Type != "message" || len(message.Attachments) != 1 {
		http.Error(w, "Bad payload received by generic incoming webhook.", http.StatusBadRequest)
		return false
	}
	attachment := message.Attachments[0]
	card := attachment.Content
	if attachment.ContentType != "application/vnd.microsoft.card.adaptive" || card.Type != "AdaptiveCard" || len(card.Body) == 0 ||
		!slices.Contains([]string{"1.2", "1.3", "1.4", "1.5"}, card.Version) {
		http.Error(w, "Bad payload received by generic incoming webhook.", http.StatusBadRequest)
		return false
	}
	if 2*len(utf16.Encode([]rune(string(body)))) > 28_000 {
		_, _ = io.WriteString(w, "Webhook message delivery failed with error: Microsoft Teams endpoint returned HTTP error 413 with ContextId tcid=0")
		return false
	}
	_, _ = io.WriteString(w, "1")
	return true
}

func anyJSON(w http.ResponseWriter, body []byte) bool {
	if !json.Valid(body) {
		w.WriteHeader(http.StatusBadRequest)
		return false
	}
	w.WriteHeader(http.StatusNoContent)
	return true
}

// services gives the stand-in for each prefix of a URL.
var services = map[string]service{"slack+": slack, "teams+": teams, "": anyJSON}
