package catalog

import (
	"testing"
	"time"
)

func TestStatusOnDate(t *testing.T) {
	dated := Deprecation{Since: &Fact[Date]{Value: "2030-02-01"}, Sunset: &Fact[Date]{Value: "2030-06-30"}}
	for _, c := range []struct {
		declared Status
		today    Date
		want     Status
	}{
		{"", "2030-01-31", Active},
		{"", "2030-02-01", Deprecated},
		{Active, "2030-06-30", Deprecated},
		{Deprecated, "2030-01-31", Deprecated},
		{Deprecated, "2030-07-01", Retired},
		{Draft, "2030-07-01", Draft},
		{Retired, "2030-01-01", Retired},
	} {
		contract := Contract{Status: &Fact[Status]{Value: c.declared}, Deprecation: dated}
		if got := contract.StatusOn(c.today); got != c.want {
			t.Errorf("declared %q on %s: %s, want %s", c.declared, c.today, got, c.want)
		}
	}
	if days := Date("2030-06-30").DaysAfter("2030-02-01"); days != 149 {
		t.Errorf("days left: %d", days)
	}
}

func TestPeriodText(t *testing.T) {
	for period, want := range map[time.Duration]string{
		72 * time.Hour: "72 hours", 7 * 24 * time.Hour: "7 days", 365 * 24 * time.Hour: "1 year", 90 * time.Minute: "90 minutes", Forever: "forever",
	} {
		if got := PeriodText(period); got != want {
			t.Errorf("PeriodText(%s) = %q, want %q", period, got, want)
		}
	}
}

func TestVersionsCompareAsNumbers(t *testing.T) {
	ordered := []string{"draft", "1.2.0", "1.9", "1.10.0-rc.1", "1.10.0", "2alpha1", "v2beta1", "v2",
		"2026-10", "2027-01", "2027-01-09-preview", "2027-01-09", "2027-10-01"}
	for i := 1; i < len(ordered); i++ {
		if CompareVersions(ordered[i-1], ordered[i]) >= 0 {
			t.Errorf("%s is not before %s", ordered[i-1], ordered[i])
		}
	}
}
