package catalog

import (
	"testing"

	"pgregory.net/rapid"
)

func TestSlug(t *testing.T) {
	for name, want := range map[string]string{
		"HTTPCallMade":       "http-call-made",
		"Delivery_Update__e": "delivery-update-e",
		"parcelScannedV3":    "parcel-scanned-v3",
		"S3ObjectCreated":    "s3-object-created",
		"B2BOrderPlaced":     "b2b-order-placed",
		"orders.v1.Placed":   "orders-v1-placed",
		"StraßeGeändert":     "straße-geändert",
		"Gea\u0308ndert":     "geändert",
		"配達 Event":           "配達-event",
		"DropOff":            "drop-off",
		"Dropoff":            "dropoff",
		" /?# ":              "",
	} {
		if got := Slug(name); got != want {
			t.Errorf("Slug(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestSlugIsIdempotent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		slug := Slug(rapid.StringMatching(`[a-zA-Z0-9äÖß配達 _./-]{0,20}`).Draw(t, "name"))
		if again := Slug(slug); again != slug {
			t.Fatalf("Slug(%q) = %q", slug, again)
		}
	})
}

func TestNearestName(t *testing.T) {
	known := []string{"retention", "replay", "owner"}
	for name, want := range map[string]string{"retension": "retention", "Ownr": "owner", "colour": ""} {
		if got := NearestName(name, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, file string
		want          bool
	}{
		{"drafts", "drafts/a/b.yaml", true},
		{"drafts/", "drafts/b.yaml", true},
		{"./drafts", "drafts/b.yaml", true},
		{"a.yaml", "sub/a.yaml", false},
		{"*.avsc", "sub/a.avsc", true},
		{"**/test/**", "x/test/y/a.json", true},
		{"x/*.yaml", "x/y/a.yaml", false},
		{"[id]/a.yaml", "[id]/a.yaml", true},
	} {
		if got := (Patterns{c.pattern}).Match(c.file); got != c.want {
			t.Errorf("%q matches %q: %v", c.pattern, c.file, got)
		}
	}
}
