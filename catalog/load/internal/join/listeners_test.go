package join_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

// onServer gives a document one server with a protocol, or none for "".
func onServer(document, protocol string) string {
	if protocol == "" {
		return document
	}
	return document + "servers: {main: {host: example.com, protocol: " + protocol + "}}\n"
}

func listenersOf(snapshot *catalog.Snapshot, id string) string {
	var ids []string
	for _, service := range catalog.ServicesOf(snapshot.Event(id).Listeners) {
		ids = append(ids, service.ID)
	}
	return strings.Join(ids, ",")
}

func TestAListenerIsOnTheEventsBroker(t *testing.T) {
	for name, c := range map[string]struct{ address, sender, receiver, want string }{
		"no servers":                 {"ships", "", "", "crew"},
		"one protocol":               {"ships", "kafka", "kafka-secure", "crew"},
		"servers on one side":        {"ships", "kafka", "", "crew"},
		"an unknown protocol":        {"ships", "kafka", "carrier-pigeon", "crew"},
		"protocols of one broker":    {"ships", "amqp", "secure-mqtt", "crew"},
		"different brokers":          {"ships", "kafka", "amqp", ""},
		"two WebSocket servers":      {"updates", "wss", "ws", ""},
		"two HTTP servers":           {"/v1/events", "https", "https", ""},
		"a WebSocket that sends":     {"updates", "ws", "", ""},
		"a WebSocket that receives":  {"updates", "", "ws", ""},
		"a path with no server":      {"/ws", "", "", ""},
		"the root with no server":    {"/", "", "", ""},
		"a topic that is like one":   {"/ships", "mqtt", "mqtt", "crew"},
		"levels after a first slash": {"/topic/ships", "", "", "crew"},
	} {
		snapshot := loadtest.Snapshot(t, onServer(document("port.yaml", "Port", "", "send "+c.address+" "+message("Docked", "a")), c.sender)+
			onServer(document("crew.yaml", "Crew", "", "receive "+c.address+" "+message("Arrival", "b")), c.receiver))
		if got := listenersOf(snapshot, "port/docked"); got != c.want {
			t.Errorf("%s: the listeners are %q, want %q", name, got, c.want)
		}
	}
}

func TestListenersWithFilters(t *testing.T) {
	const exchange = "amqp: {exchange: {name: port, type: topic}}"
	for filter, want := range map[endpoint]string{
		{address: "ships.*.docked"}:       "crew",
		{address: "#.docked"}:             "crew",
		{address: "ships.>"}:              "crew",
		{address: "sh*.{p}.docked"}:       "crew",
		{address: `^ships\..*`}:           "crew",
		{address: `^boats\..*|ships\..*`}: "crew",
		{address: `^(?i)SHIPS\..*`}:       "crew",
		{address: "#", channel: exchange}: "crew",
		{address: "#"}:                    "",
		{address: "ships.*"}:              "",
		{address: "docked.*.ships"}:       "",
		{address: "ships.rtm.*"}:          "",
		{address: `^boats\..*`}:           "",
		{address: `^ships(`}:              "",
	} {
		snapshot := loadtest.Snapshot(t, endpoint{"ships.{port}.docked", exchange, ""}.document("Port", "send", "a")+
			strings.Replace(filter.document("Crew", "receive", "b"), "Docked", "Arrival", 1))
		if got := listenersOf(snapshot, "port/docked"); got != want {
			t.Errorf("%v: the listeners are %q, want %q", filter, got, want)
		}
	}
}

// Four times the events and filters should take about four times as long.
func BenchmarkListenersWithFilters(b *testing.B) {
	for _, size := range []int{1000, 4000} {
		files := fstest.MapFS{}
		for i := range size {
			filter := []string{"port.b%d.*", "#.b%d.docked", "port.none%d.*", `^port\.b%d\..*`}[i%4]
			for title, use := range map[string]string{
				fmt.Sprint("Port", i): fmt.Sprintf("send port.b%d.docked %s", i, message("Docked", "a")),
				fmt.Sprint("Crew", i): fmt.Sprintf("receive "+filter+" %s", i, message(fmt.Sprint("Arrival", i), "b")),
			} {
				_, text, _ := strings.Cut(document("", title, "", use), "\n")
				files[title+".yaml"] = &fstest.MapFile{Data: []byte(text)}
			}
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				loadtest.FS(b, files)
			}
		})
	}
}
