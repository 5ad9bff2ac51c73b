// Package salesforcetest is a stand-in for a Salesforce org, written from the
// references of the client credentials flow and of the REST API's eventSchema.
package salesforcetest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// The credentials that the stand-in takes, and the id of every schema.
const (
	ClientID     = "3MVG9-consumer-key"
	ClientSecret = "c0nsumer+s3cret"
	SchemaID     = "5E5OtZj5_Gm6Vax9XMXH9A"
	accessToken  = "00Dxx0000000001!AQEAQ-t0ken"
)

// Org is an org on loopback.
type Org struct {
	URL string

	mu      sync.Mutex
	replies map[string]reply
}

type reply struct {
	status int
	body   string
}

// Start returns an org that has no events.
func Start(t testing.TB) *Org {
	t.Helper()
	org := &Org{replies: map[string]reply{}}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /services/oauth2/token", org.grantToken)
	routes.HandleFunc("GET /services/data/{version}/sobjects/{name}/eventSchema", org.giveSchema)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	org.URL = server.URL
	return org
}

// Field returns a custom field of a schema. Its Avro type and its kind in the doc are, for example, long and DateOnly.
func Field(name, avroType, kind string) string {
	return fmt.Sprintf(`{"name": %q, "type": ["null", %q], "doc": "Data:%s:00Nxx0000000001", "default": null}`, name, avroType, kind)
}

// Define gives the org an event with the standard fields and some others.
func (o *Org) Define(name string, fields ...string) {
	standard := []string{
		`{"name": "CreatedDate", "type": "long", "doc": "CreatedDate:DateTime"}`,
		`{"name": "CreatedById", "type": "string", "doc": "CreatedBy:EntityId"}`,
	}
	o.Answer(name, http.StatusOK, fmt.Sprintf(`{"name": %q, "namespace": "com.sforce.eventbus", "type": "record", "fields": [%s], "uuid": %q}`,
		name, strings.Join(append(standard, fields...), ", "), SchemaID))
}

// Refuse makes the org answer with one of its errors when it is asked for an event.
func (o *Org) Refuse(name string, status int, code string) { o.Answer(name, status, failure(code)) }

// Answer sets the whole reply about an event.
func (o *Org) Answer(name string, status int, body string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.replies[strings.ToLower(name)] = reply{status, body}
}

func failure(code string) string {
	return fmt.Sprintf(`[{"errorCode": %q, "message": "See the reference."}]`, code)
}

func (r reply) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json;charset=UTF-8")
	w.WriteHeader(r.status)
	fmt.Fprint(w, r.body)
}

func (o *Org) grantToken(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.PostFormValue("grant_type") != "client_credentials":
		reply{http.StatusBadRequest, `{"error": "unsupported_grant_type", "error_description": "grant type not supported"}`}.write(w)
	case r.PostFormValue("client_id") != ClientID || r.PostFormValue("client_secret") != ClientSecret:
		reply{http.StatusBadRequest, `{"error": "invalid_client", "error_description": "invalid client credentials"}`}.write(w)
	default:
		reply{http.StatusOK, fmt.Sprintf(`{"access_token": %q, "instance_url": %q, "token_type": "Bearer", "scope": "api", "issued_at": "1893456000000"}`,
			accessToken, "http://"+r.Host)}.write(w)
	}
}

func (o *Org) giveSchema(w http.ResponseWriter, r *http.Request) {
	o.mu.Lock()
	answer, defined := o.replies[strings.ToLower(r.PathValue("name"))]
	o.mu.Unlock()
	switch {
	case r.Header.Get("Authorization") != "Bearer "+accessToken:
		answer = reply{http.StatusUnauthorized, failure("INVALID_SESSION_ID")}
	case !defined:
		answer = reply{http.StatusNotFound, failure("NOT_FOUND")}
	case r.FormValue("payloadFormat") != "COMPACT":
		// The default form is not Avro.
		answer = reply{http.StatusOK, `{"name": "Event__e", "type": "expanded-record", "fields": []}`}
	}
	answer.write(w)
}
