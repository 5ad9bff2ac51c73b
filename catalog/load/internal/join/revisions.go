package join

import (
	"strconv"

	"eventbook/catalog"
)

// setRevisions gives each event and service the key under which others may
// cache what they make of it.
func (j *joiner) setRevisions() {
	for _, s := range j.services {
		s.Revision = revision(s.inputs, s.Owner, s.Domain, s.Contract.Owner, s.ID, s.Title)
	}
	texts := make([]string, 0, 32)
	for _, ev := range j.builders {
		at := ev.Message.At
		texts = append(texts[:0], ev.ID, ev.Service.Title, at.File, strconv.Itoa(at.Line), strconv.Itoa(at.Column), strconv.Itoa(len(ev.Findings)))
		for _, version := range ev.Versions {
			texts = append(texts, version.Version())
		}
		for _, channel := range ev.Channels {
			if channel.Channel != nil {
				texts = append(texts, channel.Channel.ID)
			}
		}
		ev.Revision = revision(ev.inputs, ev.Owner, ev.Domain, ev.Contract.Owner, texts...)
	}
}

func revision(inputs []catalog.Digest, team *catalog.Team, domain *catalog.Domain, owner *catalog.Fact[catalog.Owner], texts ...string) catalog.Digest {
	read := make([]byte, 0, len(inputs)*len(catalog.Digest{}))
	for _, input := range inputs {
		read = append(read, input[:]...)
	}
	texts = append(texts, string(read))
	if team != nil {
		texts = append(texts, team.ID, team.Name, team.Email, team.URL, team.Chat, strconv.FormatBool(team.Declared),
			owner.At.File, strconv.Itoa(owner.At.Line))
	}
	if domain != nil {
		texts = append(texts, domain.ID, domain.Title)
	}
	return catalog.DigestOf(texts...)
}
