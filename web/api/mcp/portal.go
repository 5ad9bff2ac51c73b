package mcp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"eventbook/web/api"
)

// maxCandidateNames is how many events are named when a name stands for several.
const maxCandidateNames = 20

// request returns the body of an answer, or what the portal has against the request.
func (t *tools) request(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	status, answer := t.Request(ctx, method, t.Base+path, body)
	if status == http.StatusOK {
		return answer, nil
	}
	refusal := api.Error{Error: http.StatusText(status)}
	if json.Unmarshal(answer, &refusal) == nil && len(refusal.Candidates) > 0 {
		refusal.Error += " Try: " + strings.Join(refusal.Candidates, ", ")
	}
	for _, notice := range refusal.Notices {
		refusal.Error += " " + notice.Message
	}
	return nil, errors.New(refusal.Error)
}

// requestJSON asks for JSON, and spares the model its indentation.
func (t *tools) requestJSON(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	answer, err := t.request(ctx, method, "/api/v1"+path, body)
	if err != nil {
		return nil, err
	}
	return jsontext.AppendFormat(nil, answer, api.Lenient(), jsontext.PreserveRawStrings(true))
}

// eventPath returns the path for an id or a name, either of which may have a version.
func (t *tools) eventPath(ctx context.Context, reference string) (string, error) {
	reference = strings.TrimSpace(reference)
	name, _, _ := strings.Cut(reference, "@")
	id, err := t.eventID(ctx, name)
	service, event, _ := strings.Cut(id, "/")
	return "/events/" + url.PathEscape(service) + "/" + url.PathEscape(event) + escapeVersion(reference[len(name):]), err
}

// escapeVersion escapes what follows an event's name, but for the @ that starts it.
func escapeVersion(tail string) string { return strings.Replace(url.PathEscape(tail), "%40", "@", 1) }

func (t *tools) eventID(ctx context.Context, name string) (string, error) {
	if name == "" {
		return "", errors.New("name an event")
	}
	answer, err := t.requestJSON(ctx, http.MethodGet, fmt.Sprintf("/events?limit=%d&name=%s", maxCandidateNames, url.QueryEscape(name)), nil)
	if err != nil {
		return "", err
	}
	var found api.List[api.EventSummary]
	if err := json.Unmarshal(answer, &found); err != nil {
		return "", err
	}
	var ids []string
	for _, event := range found.Items {
		ids = append(ids, event.ID)
	}
	switch {
	case len(ids) == 1:
		return ids[0], nil
	case len(ids) > 1:
		return "", fmt.Errorf("%d events are called %s; name one by its id: %s", found.Total, name, strings.Join(ids, ", "))
	case strings.Contains(name, "/"):
		// History may still know the id.
		return name, nil
	}
	refusal := []string{"no event is called " + name + "; try search"}
	for _, notice := range found.Notices {
		refusal = append(refusal, notice.Message)
	}
	return "", errors.New(strings.Join(refusal, "\n"))
}
