package lint

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// firstField returns the path of the shallowest single value that passes a test, or "".
func (r *eventCheck) firstField(test func(row *catalog.Row, words []string) bool) string {
	var best *catalog.Row
	rows := r.rows()
	if r.words == nil {
		for _, row := range rows {
			r.words = append(r.words, catalog.LowerWords(row.Name))
		}
	}
	for i, row := range rows {
		single := !strings.ContainsAny(row.Path, "[{") && len(row.Type.Fields) == 0 && row.Type.Elem == nil
		if single && (best == nil || row.Depth < best.Depth) && !row.Personal() && test(row, r.words[i]) {
			best = row
		}
	}
	if best == nil {
		return ""
	}
	return best.Path
}

func isID(words []string) bool {
	return len(words) > 0 && slices.Contains([]string{"id", "uuid", "guid"}, words[len(words)-1])
}

// namesEntity reports whether a field is the id of what the event is named
// after, as orderId is in OrderShipped.
func (r *eventCheck) namesEntity(path string) bool {
	words, name := catalog.LowerWords(path[strings.LastIndex(path, ".")+1:]), catalog.LowerWords(r.Name())
	entity := len(words) - 1
	return isID(words) && entity > 0 && entity < len(name) && slices.Equal(words[:entity], name[:entity]) && !namesOccurrence(words)
}

func namesOccurrence(words []string) bool {
	if len(words) > 0 && words[0] == "x" {
		words = words[1:]
	}
	return len(words) == 2 && (isID(words) && slices.Contains([]string{"event", "message", "msg", "notification"}, words[0]) || words[0] == "idempotency")
}

// guessSubject returns the field that most likely names the entity, or "".
func (r *eventCheck) guessSubject() string {
	if stated := r.Contract.Subject.Field; stated != nil {
		return stated.Value
	}
	if path := r.firstField(func(row *catalog.Row, words []string) bool { return isID(words) && r.namesEntity(row.Name) }); path != "" {
		return path
	}
	return r.firstField(func(_ *catalog.Row, words []string) bool { return isID(words) && !namesOccurrence(words) })
}

// guessTime returns the field that most likely holds the event's time, or "".
func (r *eventCheck) guessTime() string {
	if stated := r.Contract.EventTime; stated != nil {
		return stated.Value
	}
	return r.firstField(func(row *catalog.Row, words []string) bool {
		return isInstant(row.Type) || slices.Contains(words, "timestamp")
	})
}

// guessIdentity returns the fields that most likely tell occurrences apart, or nil.
func (r *eventCheck) guessIdentity() []string {
	if path := r.firstField(func(_ *catalog.Row, words []string) bool { return namesOccurrence(words) }); path != "" {
		return []string{path}
	}
	if subject, time := r.guessSubject(), r.guessTime(); subject != "" && time != "" {
		return []string{subject, time}
	}
	return nil
}
