package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/web"
)

func TestJSON(t *testing.T) {
	portal := harbour(t, web.Options{BaseURL: &url.URL{Path: "/port"}})
	for _, c := range []struct {
		path   string
		status int
		parts  []string
	}{
		{"catalog", http.StatusOK, []string{
			`"id":"berths","title":"Berths","url":"/port/services/berths","file":"berths/asyncapi.yaml"`,
			`"deprecation":{"since":"2026-12-01","sunset":"2027-06-30","replacedBy":"ShipMoored"}`,
			`"schemaFormat":"avro"`, `"valid":true,"generated":true`, `"subscribers":[]`, `"fields":[]`,
			`"usedBy":["berths/ship-moored"]`, `"rule":"unknown-key"`,
		}},
		{"events/berths/ship-moored", http.StatusOK, []string{
			`"version":"1.10"`, `"owner":{"id":"quay","name":"Quay crew"`, `"address":"port/{dock}/ships"`,
			`"publishers":["berths"],"subscribers":["dues"]`, `"purpose":"Start the clock.","uses":["serial"]`,
			`"period":"7 days","seconds":604800`, `"default":0`, `"path":"length.metres","name":"metres","depth":1`,
			`"valid":true,"generated":false,"payload":{"serial":9007199254740993,"feet":1.10}`, `"name":"Wrong","valid":false`,
		}},
		{"events/dues/ShipMoored@1.10", http.StatusOK, []string{`"id":"berths/ship-moored"`}},
		{"events/berths/ship-moored@9", http.StatusNotFound, []string{`"candidates":["berths/ship-moored@1.10"]`}},
		{"events/berths/ship-morred", http.StatusNotFound, []string{`"error":`, `"candidates":["berths/ship-moored"`}},
		{"search?q=bollard", http.StatusOK, []string{
			`"total":1`, `"url":"/port/events/berths/ship-moored#field-serial"`, `{"text":"bollard","match":true}`, `Counts bollard visits.`,
		}},
		{"search", http.StatusOK, []string{`{"total":0,"hits":[]}`}},
		{"search?q=ship&offset=500", http.StatusOK, []string{`"hits":[]`}},
		{"search?q=ship&limit=-1", http.StatusBadRequest, []string{`"error":"The parameter limit`}},
		{"nothing", http.StatusNotFound, []string{`"error":`}},
	} {
		res := portal.Get("/port/api/v1/" + c.path)
		body := jsontext.Value(res.Body)
		if err := body.Compact(); err != nil || res.Status != c.status {
			t.Errorf("%s: status %d, %v", c.path, res.Status, err)
		}
		for _, part := range c.parts {
			if !strings.Contains(string(body), part) {
				t.Errorf("%s lacks %s", c.path, part)
			}
		}
	}
}
