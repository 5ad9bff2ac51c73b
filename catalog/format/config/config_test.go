package config_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"eventbook/catalog"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/format/config"
)

func read(text string) (*catalog.Config, catalog.Findings) {
	files := documenttest.Parse("-- eventbook.yaml --\n" + text)
	return config.Read(files, files.Open(catalog.ConfigFile))
}

func TestRead(t *testing.T) {
	got, findings := read(`
title: Freight
description: All events.
teams:
  depot: {name: Depot, email: depot@example.com, aliases: '@acme/depot', members: [Day shift]}
  billing: billing@example.com
  customs:
include: contracts\**
exclude: ['**/*.draft.yaml', old]
refs: {'https://example.com/': ./schemas/, 'https://example.com/v2/': .}
publish_means_send: legacy/**
schemas: {events: [a], types: [b]}
rules: {No-Owner: off, a: advice, b: Error, c: false}
recoveryTime: 2 days
editURL: https://git.example.com/edit/main/
`)
	want := &catalog.Config{
		Title: "Freight", Description: "All events.",
		Teams: []*catalog.TeamDefinition{
			{Key: "depot", Contact: catalog.Contact{Name: "Depot", Email: "depot@example.com"}, Aliases: []string{"@acme/depot"}, Members: []string{"Day shift"}},
			{Key: "billing", Contact: catalog.Contact{Email: "billing@example.com"}},
			{Key: "customs"},
		},
		Include: catalog.Patterns{"contracts/**"}, Exclude: catalog.Patterns{"**/*.draft.yaml", "old"},
		Refs:             []catalog.RefMapping{{Prefix: "https://example.com/v2/", Folder: "."}, {Prefix: "https://example.com/", Folder: "schemas"}},
		PublishMeansSend: catalog.Patterns{"legacy/**"}, EventSchemas: catalog.Patterns{"a"}, TypeSchemas: catalog.Patterns{"b"},
		Rules: map[catalog.Rule]catalog.Fact[catalog.Severity]{
			"no-owner": {Value: catalog.Off}, "a": {Value: catalog.Info}, "b": {Value: catalog.Error}, "c": {Value: catalog.Off},
		},
		RecoveryTime: 48 * time.Hour, EditURL: "https://git.example.com/edit/main/{path}",
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(catalog.Position{}, catalog.WrittenConfig{})); diff != "" || len(findings) > 0 {
		t.Errorf("%s%#v", diff, findings)
	}
}

func TestMentionsAreHandles(t *testing.T) {
	for written, want := range map[string]string{
		`'@acme/depot'`:                "@acme/depot",
		`acme/freight/night.shift`:     "@acme/freight/night.shift",
		`['@kim', lee_2]`:              "@kim @lee_2",
		`'@kim, @lee'`:                 "@kim @lee",
		`Depot Systems`:                "",
		`depot@example.com`:            "",
		`'@kim[a](https://a.example)'`: "",
	} {
		got, findings := read("teams: {depot: {mention: " + written + "}}")
		if mentions := strings.Join(got.Teams[0].Mentions, " "); mentions != want {
			t.Errorf("%s: got the mentions %q, want %q", written, mentions, want)
		}
		if refused := len(findings) > 0; refused != (want == "") {
			t.Errorf("%s: got the findings %v", written, findings)
		}
	}
}

func TestTeamsAsList(t *testing.T) {
	got, findings := read("teams: [{id: depot, name: The depot}, {name: Billing}, customs]")
	if len(findings) > 0 || len(got.Teams) != 3 || got.Teams[0].Key+got.Teams[1].Key+got.Teams[2].Key != "depotBillingcustoms" {
		t.Errorf("got %+v and %#v", got.Teams, findings)
	}
}

func TestNoFile(t *testing.T) {
	if got, findings := config.Read(nil, nil); !cmp.Equal(got, &catalog.Config{}) || findings != nil {
		t.Errorf("got %+v and %v", got, findings)
	}
}

func TestInvalidValueKeepsOtherSettings(t *testing.T) {
	for text, want := range map[string]string{
		"exlude: a":                         "Did you mean exclude?",
		"include: 'a/{b'":                   "not closed",
		"include: '!a'":                     "does not negate",
		"exclude: a/../../b":                "leads out",
		"refs: {'https://a.example/': ..}":  "outside",
		"refs: {'https://a.example/': [a]}": "must be text",
		"refs: {'https://a.example/': }":    "no folder",
		"refs: {schemas.example.com/: a}":   "not the start of a URL",
		"rules: [a]":                        "must be a mapping",
		"rules: {a: loud}":                  "must be one of",
		"teams: depot":                      "must be a mapping",
		"teams: [{email: a@example.com}]":   "no id",
		"teams: [Depot, depot]":             "already defined",
		"editUrl: 'javascript:go({path})'":  "not an http",
		"--- {title: second}":               "first YAML document",
	} {
		got, found := read("title: Kept\n" + text)
		if got.Title != "Kept" || len(found) != 1 || found[0].Line != 2 || !strings.Contains(found[0].Message, want) {
			t.Errorf("%s: got %#v, want %q", text, found, want)
		}
	}
}
