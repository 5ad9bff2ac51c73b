package contract

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

const day = 24 * time.Hour

var (
	durationTerm = regexp.MustCompile(`^(\d+(?:\.\d+)?)\s*([a-z]+)[\s,]*(?:and\s+)?`)
	capitalM     = regexp.MustCompile(`^[\d.]+\s*M$`)
	isoDuration  = regexp.MustCompile(`^p((?:[\d.]+[ymwd])*)(?:t((?:[\d.]+[hms])+))?$`)
)

var units = map[string]time.Duration{
	"ms": time.Millisecond, "millisecond": time.Millisecond,
	"s": time.Second, "sec": time.Second, "second": time.Second,
	"m": time.Minute, "min": time.Minute, "minute": time.Minute,
	"h": time.Hour, "hr": time.Hour, "hour": time.Hour,
	"d": day, "day": day, "w": 7 * day, "week": 7 * day,
	"mo": 30 * day, "month": 30 * day, "y": 365 * day, "yr": 365 * day, "year": 365 * day,
}

// Duration reads a period as 72h, 7 days, P7D or forever. A month is 30 days and a year 365.
func (r Reader) Duration(n *document.Node) *catalog.Fact[time.Duration] {
	text := r.Text(n)
	if text == nil {
		return nil
	}
	if capitalM.MatchString(text.Value) {
		r.invalid(n, "%s is %q, which is ambiguous: M may be minutes or months. Write the unit out.", keyLabel(n), text.Value)
		return nil
	}
	period, ok := parseDuration(strings.Join(strings.Fields(strings.ToLower(text.Value)), " "))
	if !ok {
		r.invalid(n, "%s is %q, which is not a period such as 72h, 7 days or forever.", keyLabel(n), text.Value)
		return nil
	}
	return withValue(text, period)
}

func parseDuration(text string) (time.Duration, bool) {
	switch text {
	case "forever", "infinite", "indefinite", "indefinitely", "unlimited", "-1":
		return catalog.Forever, true
	}
	if parts := isoDuration.FindStringSubmatch(text); parts != nil {
		text = strings.ReplaceAll(parts[1], "m", "mo") + parts[2]
	}
	total := 0.0
	for {
		term := durationTerm.FindStringSubmatch(text)
		if term == nil {
			return 0, false
		}
		unit, known := units[term[2]]
		if !known {
			unit, known = units[strings.TrimSuffix(term[2], "s")]
		}
		amount, _ := strconv.ParseFloat(term[1], 64)
		if total += amount * float64(unit); !known || total >= float64(catalog.Forever) {
			return 0, false
		}
		if text = text[len(term[0]):]; text == "" {
			return time.Duration(total), true
		}
	}
}
