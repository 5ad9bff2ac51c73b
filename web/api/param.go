package api

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/web/filter"
)

// maxOffset is far past the end of any list, and safe to add to.
const maxOffset = 1_000_000_000

// Param is a parameter of a query. The description is made from it, and
// requests are checked against it.
type Param struct {
	Name, Description string
	// Choices, unless nil, are the values that it may have.
	Choices []string
	// Least and Most bound a whole number. Most is 0 for a text.
	Least, Most int
}

// Params are all the parameters of one operation.
type Params []Param

// Check returns a sentence that says what is wrong with a query, or "". A
// mistyped filter is refused, since it would otherwise seem to match everything.
func (params Params) Check(rawQuery string) string {
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return "The query cannot be read: " + err.Error() + "."
	}
	names := mapSlice(params, func(p Param) string { return p.Name })
	for _, name := range slices.Sorted(maps.Keys(query)) {
		i := slices.Index(names, name)
		switch {
		case i < 0 && catalog.NearestName(name, names) != "":
			return fmt.Sprintf("There is no parameter %s. Did you mean %s?", name, catalog.NearestName(name, names))
		case i < 0:
			return fmt.Sprintf("There is no parameter %s. There are: %s.", name, strings.Join(names, ", "))
		case len(query[name]) > 1:
			return fmt.Sprintf("The parameter %s may be given only once.", name)
		}
		if wanted := params[i].wanted(query.Get(name)); wanted != "" {
			return fmt.Sprintf("The parameter %s must be %s.", name, wanted)
		}
	}
	return ""
}

// wanted says what a value should have been, or returns "" for a good one.
func (p Param) wanted(value string) string {
	n, err := strconv.Atoi(value)
	switch {
	case value == "":
	case p.Most > 0 && (err != nil || n < p.Least || n > p.Most):
		return fmt.Sprintf("a whole number from %d to %d", p.Least, p.Most)
	case p.Choices != nil && !slices.Contains(p.Choices, value):
		return "one of " + strings.Join(p.Choices, ", ")
	}
	return ""
}

func offsetParam() Param {
	return Param{Name: "offset", Description: "How many items to skip.", Most: maxOffset}
}

func limitParam(usual, most int) Param {
	return Param{Name: "limit", Description: fmt.Sprintf("The most items to return; by default %d.", usual), Least: 1, Most: most}
}

func paged(filters ...Param) Params {
	return append(filters, offsetParam(), limitParam(DefaultLimit, MaxLimit))
}

func wordsParam() Param {
	return Param{Name: "q", Description: "Words that must all occur in an item's names or summary."}
}

// filters describes the parameters that keep only what has a value.
func filters(keys ...string) Params {
	choices := map[string][]string{
		"status":   {string(catalog.Draft), string(catalog.Active), string(catalog.Deprecated), string(catalog.Retired)},
		"kind":     {string(catalog.KindEvent), string(catalog.KindCommand), string(catalog.KindQuery)},
		"format":   {string(catalog.JSONSchema), string(catalog.Avro), string(catalog.Protobuf)},
		"severity": {string(catalog.Error), string(catalog.Warning), string(catalog.Info), filter.Waived},
	}
	return mapSlice(keys, func(key string) Param {
		return Param{Name: key, Description: "Keeps only the items with this " + strings.ReplaceAll(key, "-", " ") + ".", Choices: choices[key]}
	})
}

// EventParams are those of the list of events.
func EventParams() Params {
	return paged(append(filters(filter.EventKeys()...), wordsParam(),
		Param{Name: "name", Description: "Keeps only the events that are called so, in any spelling."},
		Param{Name: "sort", Description: "The order; by default by name.", Choices: []string{"name", "service", "owner", "status"}},
	)...)
}

// ServiceParams are those of the list of services.
func ServiceParams() Params { return paged(append(filters("owner", "domain"), wordsParam())...) }

// DirectoryParams are those of the lists of teams, domains and channels.
func DirectoryParams() Params { return paged(wordsParam()) }

// FindingParams are those of the list of findings.
func FindingParams() Params { return paged(filters("severity", "rule", "team", "service")...) }

// DeprecationParams are those of the list of deprecations.
func DeprecationParams() Params { return paged(filters(filter.PlanKeys()...)...) }
