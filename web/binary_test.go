package web_test

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/twmb/avro"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

const (
	firstPot = `-- kiln/Pot.avsc --
{"type": "record", "name": "Pot", "namespace": "kiln", "x-contract": {"version": "1.0.0"}, "fields": [{"name": "size", "type": "int"}]}
`
	secondPot = `-- kiln/Pot.avsc --
{"type": "record", "name": "Pot", "namespace": "kiln", "x-contract": {"version": "2.0.0"}, "fields": [{"name": "glaze", "type": "string"}]}
`
	// ashPot is a message of the second version.
	ashPot = "\x06ash"
)

// servePots serves an Avro event whose first version only git still has.
func servePots(t *testing.T) *webtest.Portal {
	t.Helper()
	repository := gittest.New(t, firstPot)
	repository.Write(secondPot)
	repository.Commit("Describe a pot by its glaze")
	return webtest.Start(t, live.Options{Dir: repository.Dir}, web.Options{})
}

func multipartBody(t *testing.T, file string) (body, contentType string) {
	t.Helper()
	var out bytes.Buffer
	form := multipart.NewWriter(&out)
	part, err := form.CreateFormFile("file", "pot.bin")
	if err == nil {
		_, err = part.Write([]byte(file))
	}
	if err != nil || form.Close() != nil {
		t.Fatal(err)
	}
	return out.String(), "Content-Type: " + form.FormDataContentType()
}

func TestTheAPITakesBinaryMessages(t *testing.T) {
	portal := servePots(t)
	upload, uploadType := multipartBody(t, ashPot)
	for _, c := range []struct {
		name, query, body, header string
		status                    int
		want                      string
	}{
		{"bytes", "encoding=binary", ashPot, "", 200, `"valid":true`},
		{"an upload", "encoding=binary", upload, uploadType, 200, `"valid":true`},
		{"Base64", "encoding=binary&base64=true", "BmFz\r\naA", "", 200, `"valid":true`},
		{"a registry's id", "encoding=confluent", "\x00\x00\x00\x00\x01" + ashPot[:2], "", 200, `"path":"glaze","rule":"encoding"`},
		{"a version from git", "", string(singleObjectOf(t, `{"type":"record","name":"kiln.Pot","fields":[{"name":"size","type":"int"}]}`)), "", 200, `"named":[{"version":"1.0.0","by":"fingerprint","count":1}]`},
		{"bad Base64", "encoding=binary&base64=true", "#secret", "", 400, "not Base64"},
		{"an unknown encoding", "encoding=avro", ashPot, "", 400, "confluent"},
		{"a broken form", "encoding=binary", upload[:len(upload)-20], uploadType, 400, "cannot be read"},
	} {
		res := portal.Do(http.MethodPost, "/api/v1/events/kiln/pot/validate?"+c.query, c.body, cmp.Or(c.header, "Content-Type: application/octet-stream"))
		if res.Status != c.status || !strings.Contains(strings.Join(strings.Fields(res.Body), ""), strings.ReplaceAll(c.want, " ", "")) {
			t.Errorf("%s: status %d, want %d with %s: %s", c.name, res.Status, c.status, c.want, res.Body)
		}
	}
}

func singleObjectOf(t *testing.T, schema string) []byte {
	t.Helper()
	message, err := avro.MustParse(schema).AppendSingleObject(nil, map[string]any{"size": 3})
	if err != nil {
		t.Fatal(err)
	}
	return message
}

func TestThePasteBoxTakesBase64AndFiles(t *testing.T) {
	tab := chromium.Open(t, servePots(t).URL+"/events/kiln/pot")
	outcomeSays := func(words string) {
		tab.MustElement(".paste .button").MustClick()
		tab.Until(`document.querySelector("[data-outcome]").textContent.includes("` + words + `")`)
	}
	tab.MustElement(".paste select").MustSelect("Avro binary")
	tab.MustElement(".paste textarea").MustInput(base64.StdEncoding.EncodeToString([]byte(ashPot)))
	outcomeSays("The payload is valid as kiln/pot@2.0.0.")

	file := filepath.Join(t.TempDir(), "pot.bin")
	if err := os.WriteFile(file, []byte(ashPot+"\xff\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	tab.MustElement(`.paste [type="file"]`).MustSetFiles(file)
	tab.Until(`document.querySelector(".paste textarea").value === ""`)
	outcomeSays("3 bytes left over")
	tab.CheckAccessibility()
}

func TestTickingAFieldChangesTheLinesOfASubscription(t *testing.T) {
	tab := chromium.Open(t, webtest.Sample(t).URL+"/events/depot/parcel-scanned")
	tab.MustElement(`.build-links [href$="#subscribe"]`).MustClick()
	tab.Until(`document.readyState === "complete" && location.pathname.endsWith("/build")`)
	linesSay := func(words string) {
		tab.Until(`document.querySelector("[data-subscription-lines] code").textContent.includes("` + words + `")`)
	}
	tab.MustElement(`[value="location.depot"]`).MustClick()
	tab.MustElement(`[value="scanId"]`).MustClick()
	linesSay("uses: [scanId, location.depot]")
	tab.MustElement(`[name="file"]`).MustSelect("AsyncAPI 3")
	linesSay("address: depot.scans.v2")
	tab.CheckAccessibility()
	tab.MustSetViewport(390, 844, 1, false)
	tab.CheckWidth()
}
