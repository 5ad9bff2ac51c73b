package change

import (
	"eventbook/catalog"
	"eventbook/catalog/schema"
	"eventbook/catalog/schema/jsonschema"
	"eventbook/catalog/support/memo"
)

// Verdict says whether a reader reads all that a writer can write.
type Verdict struct {
	catalog.Compatibility
	// Declared is the answer for a writer that sends only the fields that it
	// declares, which is what changes are judged by. It differs from Answer only
	// for open JSON objects. Unless it is Yes, the reasons and the witness are its own.
	Declared catalog.Answer
}

// Words returns the verdict in a few words.
func (v Verdict) Words() string {
	switch {
	case v.Answer == catalog.Yes:
		return "yes"
	case v.Declared == catalog.Yes:
		return "yes, if only declared fields are sent"
	case v.Answer == catalog.No:
		return "no"
	}
	return "unknown"
}

func verdictOf(answer catalog.Answer) Verdict {
	return Verdict{catalog.Compatibility{Answer: answer}, answer}
}

// and returns the verdict with answers that hold for another too.
func (v Verdict) and(other Verdict) Verdict {
	v.Answer, v.Declared = combineAnswers(v.Answer, other.Answer), combineAnswers(v.Declared, other.Declared)
	return v
}

func combineAnswers(a, b catalog.Answer) catalog.Answer {
	if a == catalog.Yes || b == catalog.No {
		return b
	}
	return a
}

// comparer compares each two schemas once, however many events share them. It is
// safe for concurrent use.
type comparer struct {
	// today is empty where dates do not count.
	today catalog.Date
	// declaredDetail is for a verdict that fails when only declared fields are sent, and strictDetail for one that fails only otherwise.
	declaredDetail, strictDetail jsonschema.Detail
	cache                        memo.Map[compatibilityKey, catalog.Compatibility]
}

// newReviewComparer returns the comparer for a review of some pairs.
func newReviewComparer(today catalog.Date, pairs []Pair) *comparer {
	if len(pairs) > MaxExplained {
		return &comparer{today: today, strictDetail: jsonschema.AnswerOnly}
	}
	return &comparer{today: today}
}

type compatibilityKey struct {
	reader, writer catalog.Digest
	strict         bool
}

func (j *comparer) cachedCompatibility(reader, writer catalog.Schema, strict bool) catalog.Compatibility {
	options := schema.CompareOptions{DeclaredOnly: !strict, Detail: j.declaredDetail}
	if strict {
		options.Detail = j.strictDetail
	}
	if reader == nil || writer == nil || reader.Format() != writer.Format() {
		return schema.Compare(reader, writer, options)
	}
	q := compatibilityKey{reader.Digest(), writer.Digest(), strict}
	if q.reader == q.writer {
		return catalog.Compatibility{Answer: catalog.Yes}
	}
	return j.cache.Get(q, func() catalog.Compatibility { return schema.Compare(reader, writer, options) })
}

func (j *comparer) declaredCompatibility(reader, writer catalog.Schema) catalog.Compatibility {
	return j.cachedCompatibility(reader, writer, false)
}

func (j *comparer) verdict(reader, writer catalog.Schema) Verdict {
	declared := j.declaredCompatibility(reader, writer)
	if declared.Answer != catalog.Yes || reader == nil || reader.Format() != catalog.JSONSchema {
		return Verdict{declared, declared.Answer}
	}
	return Verdict{j.cachedCompatibility(reader, writer, true), catalog.Yes}
}

// messageVerdict gives the verdict on a payload and its headers together.
func (j *comparer) messageVerdict(reader, writer *catalog.Message) Verdict {
	verdict := j.verdict(reader.Payload, writer.Payload)
	if reader.Headers == nil || writer.Headers == nil {
		return verdict
	}
	headers := j.verdict(reader.Headers, writer.Headers)
	if verdict.Declared == catalog.Yes && headers.Declared != catalog.Yes {
		verdict.Reasons, verdict.Counterexample = nil, ""
	}
	// The payload's reasons are shared with other events, and must not be appended to.
	verdict.Reasons = append([]catalog.Reason(nil), verdict.Reasons...)
	for _, reason := range headers.Reasons {
		reason.Path = joinPath(string(Headers), reason.Path)
		verdict.Reasons = append(verdict.Reasons, reason)
	}
	return verdict.and(headers)
}
