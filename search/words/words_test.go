package words_test

import (
	"slices"
	"strings"
	"testing"

	"eventbook/search/words"
)

func TestSplit(t *testing.T) {
	// A joined term has a plus, and each term is followed by the text that it stands for.
	for text, want := range map[string]string{
		"the order.":          "the=the order=order",
		"(orderId)":           "order=order id=Id +orderid=orderId",
		"HTTPCall v2 line2":   "http=HTTP call=Call +httpcall=HTTPCall v2=v2 line=line 2=2 +line2=line2",
		"Due_Date__c":         "due=Due date=Date c=c +duedate=Due_Date +duedatec=Due_Date__c",
		"a.b-c":               "a=a b=b c=c +bc=b-c +abc=a.b-c",
		"Größe Øl":            "grosse=Größe ol=Øl",
		"cafe\u0301Noir":      "cafe=cafe\u0301Noir noir=cafe\u0301Noir +cafenoir=cafe\u0301Noir",
		"配達id":                "配=配 達=達 id=id +配達id=配達id",
		"ガ カ":                 "ガ=ガ カ=カ",
		`{"a":"b","c":[1.5]}`: "a=a b=b c=c 1=1 5=5 +15=1.5",
		"--- \xff":            "",
	} {
		var got []string
		for _, token := range new(words.Splitter).Append(nil, text) {
			if token.Joined {
				token.Term = "+" + token.Term
			}
			got = append(got, token.Term+"="+text[token.Start:token.End])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %s", text, got, want)
		}
	}
}

func TestInflected(t *testing.T) {
	for pair, want := range map[string]bool{
		"delivery deliveries": true, "scan scanned": true, "canceled cancelling": true, "address addresses": true, "invoice invoiced": true,
		"customs customer": false, "organ organization": false,
	} {
		if a, b, _ := strings.Cut(pair, " "); words.Inflected(a, b) != want {
			t.Errorf("%s: want %v", pair, want)
		}
	}
}

func TestFormsShareARoot(t *testing.T) {
	for _, forms := range [][]string{{"delivery", "deliveries"}, {"make", "making"}, {"cancel", "cancelled", "cancellation"}} {
		stem := words.Stem(forms[0])
		for _, form := range forms {
			if words.Stem(form) != stem || !strings.HasPrefix(form, words.StemPrefix(stem)) {
				t.Errorf("%s does not go with %s", form, stem)
			}
		}
	}
	if !slices.Contains(words.Irregular("paying"), "paid") || !slices.Contains(words.Irregular("held"), "hold") || words.Irregular("end") != nil {
		t.Error("irregular verbs are not related as they should be")
	}
}
