package lint

import (
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"eventbook/catalog"
)

const versionHeader = "x-api-version"

func versionRules() []Rule {
	return []Rule{{
		ID: "version-not-semver", Severity: catalog.Warning, Goal: "Its version is SemVer",
		Reason: "The version is not three numbers, so a subscriber cannot tell a breaking change by it or state a range.",
		Fix:    "Write it as major.minor.patch, as in 1.4.0.",
		event:  checkSemanticVersion,
	}, {
		ID: "version-header", Severity: catalog.Warning, Goal: "Its version header is right",
		Reason: "The `x-api-version` header, in its schema or in an example, differs from the event's version.",
		Fix:    "Raise the header and the version together.",
		event:  checkHeaderVersion,
	}}
}

func checkSemanticVersion(r *eventCheck) {
	version := r.Contract.Version
	// The v1 in the name of a bare schema is no attempt at a full version.
	named := r.Message.FileFormat.Kind == catalog.BareDefinition && version != nil && version.From != ""
	if !r.appliesIf(version != nil && !named && r.isCurrent()) {
		return
	}
	if _, err := semver.StrictNewVersion(version.Value); err == nil {
		return
	}
	better := "1.0.0"
	if lenient, err := semver.NewVersion(version.Value); err == nil {
		better = lenient.String()
	}
	n := r.report(version.At, "The version %q is not SemVer.", version.Value).withFix("Write it as major.minor.patch, as in %s.", better)
	if version.From == "" || version.From == "info.version" {
		r.offerValue(n, version.At, version.Value, better)
	} else {
		r.offerKey(n, "version", better)
	}
}

func checkHeaderVersion(r *eventCheck) {
	version := r.Version()
	if version == "" {
		return
	}
	differs := func(stated string) bool {
		a, errA := semver.NewVersion(stated)
		b, errB := semver.NewVersion(version)
		return stated != version && (errA != nil || errB != nil || !a.Equal(b))
	}
	report := func(at catalog.Position, stated string) {
		n := r.report(at, "%s is %s here, but the version of %s is %s.", versionHeader, stated, r.Name(), version).withCause(stated)
		r.offerValue(n, at, stated, version)
	}
	if spot := r.layout.Locate("headers." + versionHeader); spot.Header {
		allowed := slices.Clone(spot.Row.Type.Enum)
		if len(allowed) == 0 && spot.Row.Default != "" {
			allowed = append(allowed, catalog.Value{JSON: spot.Row.Default})
		}
		if len(allowed) > 0 && !slices.ContainsFunc(allowed, func(v catalog.Value) bool { return !differs(v.JSON.Plain()) }) {
			// The examples agree with the schema or fail it, so they are no second cause.
			report(r.rowAt(spot.Row), allowed[len(allowed)-1].JSON.Plain())
			return
		}
	}
	for _, example := range r.Examples {
		for header := range parseJSON(example.Headers).Members() {
			if strings.EqualFold(header.Key, versionHeader) && differs(header.Str()) {
				report(example.At, header.Str())
			}
		}
	}
}
