package ci_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// account is who writes a comment.
type account struct {
	ID   int    `json:"id"`
	Type string `json:"type"`
}

// comment has its writer under GitHub's name and under GitLab's.
type comment struct {
	ID     int     `json:"id"`
	Body   string  `json:"body"`
	User   account `json:"user"`
	Author account `json:"author"`
}

// The tokens that the stand-in knows. A fork's may only read.
const (
	workflowToken = "ghs_workflow"
	forkToken     = "ghs_fork"
	personalToken = "personal-t0ken"
)

var (
	bot      = account{ID: 1, Type: "Bot"}
	person   = account{ID: 2, Type: "User"}
	stranger = account{ID: 3, Type: "User"}
	accounts = map[string]account{workflowToken: bot, forkToken: bot, personalToken: person}
)

// forge stands in for the comments on pull request 7, in the REST APIs of GitHub and of GitLab.
type forge struct {
	url string

	mu       sync.Mutex
	comments []comment
}

func startForge(t *testing.T) *forge {
	t.Helper()
	f, routes := new(forge), http.NewServeMux()
	for pattern, handle := range map[string]func(http.ResponseWriter, *http.Request, string){
		"GET /user": f.whoAmI,
		"GET /repos/pottery/kilns/issues/7/comments":      f.list,
		"POST /repos/pottery/kilns/issues/7/comments":     f.write,
		"PATCH /repos/pottery/kilns/issues/comments/{id}": f.write,
		"GET /api/v4/user": f.whoAmI,
		"GET /api/v4/projects/42/merge_requests/7/notes":      f.list,
		"POST /api/v4/projects/42/merge_requests/7/notes":     f.write,
		"PUT /api/v4/projects/42/merge_requests/7/notes/{id}": f.write,
	} {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
			if strings.HasPrefix(r.URL.Path, "/api/v4/") {
				token = r.Header.Get("PRIVATE-TOKEN")
			}
			if _, known := accounts[token]; !known {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			f.mu.Lock()
			defer f.mu.Unlock()
			handle(w, r, token)
		})
	}
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	f.url = server.URL
	return f
}

func (f *forge) whoAmI(w http.ResponseWriter, _ *http.Request, token string) {
	if accounts[token] == bot {
		http.Error(w, `{"message": "Resource not accessible by integration"}`, http.StatusForbidden)
		return
	}
	_ = json.NewEncoder(w).Encode(accounts[token])
}

func (f *forge) list(w http.ResponseWriter, r *http.Request, _ string) {
	size, _ := strconv.Atoi(r.FormValue("per_page"))
	page, _ := strconv.Atoi(r.FormValue("page"))
	from := min((page-1)*size, len(f.comments))
	_ = json.NewEncoder(w).Encode(append([]comment{}, f.comments[from:min(from+size, len(f.comments))]...))
}

// write creates or edits. As on GitHub, whoever may write may edit anybody's comment.
func (f *forge) write(w http.ResponseWriter, r *http.Request, token string) {
	var sent struct{ Body string }
	switch {
	case token == forkToken:
		w.WriteHeader(http.StatusForbidden)
	case r.Header.Get("Content-Type") != "application/json" || json.NewDecoder(r.Body).Decode(&sent) != nil || sent.Body == "":
		w.WriteHeader(http.StatusUnprocessableEntity)
	case r.Method == http.MethodPost:
		f.add(accounts[token], sent.Body)
		w.WriteHeader(http.StatusCreated)
	default:
		id, _ := strconv.Atoi(r.PathValue("id"))
		f.comments[id-1].Body = sent.Body
	}
}

func (f *forge) add(writer account, body string) {
	f.comments = append(f.comments, comment{ID: len(f.comments) + 1, Body: body, User: writer, Author: writer})
}

// expect fails unless there is one comment for each text, which holds it.
func (f *forge) expect(t *testing.T, texts ...string) {
	t.Helper()
	if len(f.comments) != len(texts) {
		t.Fatalf("got %d comments, want %d: %v", len(f.comments), len(texts), f.comments)
	}
	for i, text := range texts {
		if !strings.Contains(f.comments[i].Body, text) {
			t.Errorf("comment %d lacks %q:\n%s", i+1, text, f.comments[i].Body)
		}
	}
}
