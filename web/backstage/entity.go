// Package backstage describes a snapshot as entities of Backstage's software catalog.
//
// Each service is a Component, and the events that it offers are one API. Whatever
// Backstage's own files describe is referred to and not repeated, since Backstage
// refuses two entities with one name.
package backstage

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"eventbook/catalog"
	"eventbook/search/words"
)

// MediaType is that of a file of entities.
const MediaType = "application/yaml; charset=utf-8"

const (
	apiVersion = "backstage.io/v1alpha1"
	// maxNameLength is Backstage's limit for a name and for a tag.
	maxNameLength = 63
)

// Entity is one document of a file of entities.
type Entity struct {
	APIVersion string   `yaml:"apiVersion"`
	Kind       string   `yaml:"kind"`
	Metadata   metadata `yaml:"metadata"`
	Spec       spec     `yaml:"spec"`
}

type metadata struct {
	Name        string            `yaml:"name"`
	Title       string            `yaml:"title,omitempty"`
	Description string            `yaml:"description,omitempty"`
	Annotations map[string]string `yaml:"annotations,omitempty"`
	Tags        []string          `yaml:"tags,omitempty"`
	Links       []link            `yaml:"links,omitempty"`
}

type link struct {
	URL   string `yaml:"url"`
	Title string `yaml:"title"`
	Icon  string `yaml:"icon"`
}

// spec has the fields of a Component, an API and a Group.
type spec struct {
	Type         string   `yaml:"type"`
	Lifecycle    string   `yaml:"lifecycle,omitempty"`
	Owner        string   `yaml:"owner,omitempty"`
	ProvidesAPIs []string `yaml:"providesApis,omitempty"`
	ConsumesAPIs []string `yaml:"consumesApis,omitempty"`
	Definition   string   `yaml:"definition,omitempty"`
	Profile      *profile `yaml:"profile,omitempty"`
	// Children is a pointer because a group must state it, even when it is empty.
	Children *[]string `yaml:"children,omitempty"`
}

type profile struct {
	DisplayName string `yaml:"displayName"`
	Email       string `yaml:"email,omitempty"`
}

// Marshal returns entities as one file.
func Marshal(entities []Entity) ([]byte, error) {
	if len(entities) == 0 {
		return []byte("# Nothing here is new to Backstage.\n"), nil
	}
	return marshal(entities...)
}

func marshal[T any](documents ...T) ([]byte, error) {
	var file bytes.Buffer
	encoder := yaml.NewEncoder(&file)
	encoder.SetIndent(2)
	var err error
	for _, document := range documents {
		err = errors.Join(err, encoder.Encode(document))
	}
	err = errors.Join(err, encoder.Close())
	return file.Bytes(), err
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// plainName returns a text in the letters that Backstage allows.
func plainName(text string) string {
	return strings.Trim(notInName.ReplaceAllString(words.Fold(text), "-"), "-")
}

// nameFor returns the name of an entity. That is its id, unless Backstage would refuse it or the name is
// taken. Then it ends in a hash of the id, so that it is the same whatever else comes and goes.
func nameFor(id string, taken bool) string {
	plain := plainName(id)
	if plain == id && len(id) <= maxNameLength && !taken {
		return id
	}
	sum := sha256.Sum256([]byte(id))
	ending := fmt.Sprintf("-%x", sum[:4])
	start := strings.TrimRight(plain[:min(len(plain), maxNameLength-len(ending))], "-")
	return strings.TrimLeft(start+ending, "-")
}

// lifecycleOf returns Backstage's word for a status.
func lifecycleOf(status catalog.Status) string {
	switch status {
	case catalog.Draft:
		return "experimental"
	case catalog.Deprecated, catalog.Retired:
		return "deprecated"
	}
	return "production"
}
