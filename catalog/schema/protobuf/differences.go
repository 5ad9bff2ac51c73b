package protobuf

import (
	"cmp"

	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/internal/verdict"
)

// Differences returns the changes that leave the wire readable, but matter to
// readers: reservations, the presence of fields, oneofs, and the names of types.
func Differences(old, now *Schema) []*verdict.Difference {
	d := differ{old: old.graph, now: now.graph}
	if old.root != nil && now.root != nil {
		d.definitions("", old.root, now.root)
	}
	return d.Found
}

type differ struct {
	verdict.Differ[*definition]
	old, now *graph
}

func (d *differ) definitions(path string, old, now *definition) {
	if path != "" && old.source.broken && old.source.text == now.source.text && old.fullName == now.fullName {
		d.Add(path, verdict.Unread, false, "is in a file with a syntax error, which has not changed.")
	}
	if old.isEnum != now.isEnum || old.source.broken || now.source.broken {
		return
	}
	d.Visit(old, now, func() {
		d.reservations(path, old, now)
		oneofs := oneofSuccessors(old, now)
		for _, is := range now.fields {
			if was := old.byNumber[is.number]; was != nil {
				d.field(jsonvalue.JoinPath(path, was.name), was, is, oneofs)
			} else if predecessor := oneofs[is.oneof]; predecessor != "" && old.field(is.name) == nil {
				d.newMember(path, old, is, predecessor)
			}
		}
	})
}

// oneofSuccessors maps the name of each oneof that the old message had too to its
// name there. A oneof is known by its members, since its name is not on the wire.
func oneofSuccessors(old, now *definition) map[string]string {
	names := map[string]string{}
	for _, is := range now.fields {
		if was := old.byNumber[is.number]; was != nil && was.oneof != "" && is.oneof != "" {
			if names[is.oneof] == "" || was.oneof == is.oneof {
				names[is.oneof] = was.oneof
			}
		}
	}
	for _, was := range old.fields {
		// A oneof all of whose members are replaced is still that oneof.
		if was.oneof != "" && names[was.oneof] == "" {
			names[was.oneof] = was.oneof
		}
	}
	return names
}

func (d *differ) newMember(path string, old *definition, member *field, oneof string) {
	difference := d.Add(jsonvalue.JoinPath(path, member.name), verdict.NewMember, true,
		"is a new member of the oneof %s. Subscribers who do not know it see none of that oneof's members set.", member.oneof)
	difference.WithValues("", member.name)
	for _, sibling := range old.fields {
		if sibling.oneof == oneof {
			difference.Related = append(difference.Related, jsonvalue.JoinPath(path, sibling.name))
		}
	}
}

func (d *differ) field(path string, old, now *field, oneofs map[string]string) {
	d.membership(path, old, now, oneofs)
	d.presence(path, old, now)
	if was, is := d.old.mapEntryOf(old), d.now.mapEntryOf(now); was != nil && is != nil {
		path, old, now = path+"{}", was.fields[1], is.fields[1]
	} else if old.repeated {
		path += "[]"
	}
	was, is := d.old.targets[old], d.now.targets[now]
	if was == nil || is == nil || was.isEnum != is.isEnum || was.mapEntry || is.mapEntry || was.isWellKnown() || is.isWellKnown() {
		return
	}
	if was.nameInPackage() != is.nameInPackage() || was.source.pkg != is.source.pkg && !d.inRootPackages(was, is) {
		d.Add(path, verdict.TypeName, false, "has its type %s renamed to %s. The wire and JSON are the same.", was.fullName, is.fullName).
			WithValues(was.fullName, is.fullName)
	}
	d.definitions(path, was, is)
}

// inRootPackages reports whether two types only follow the package of their schemas' own files.
func (d *differ) inRootPackages(old, now *definition) bool {
	return old.source.pkg == d.old.sources[0].pkg && now.source.pkg == d.now.sources[0].pkg
}

// membership notes a field that changes its oneof. Whether fields can now be
// set together that could not before is for Compare to say.
func (d *differ) membership(path string, old, now *field, oneofs map[string]string) {
	var difference *verdict.Difference
	switch {
	case old.oneof == now.oneof:
		return
	case old.oneof == "":
		difference = d.Add(path, verdict.Membership, false, "joins the oneof %s.", now.oneof)
	case now.oneof == "" && !d.now.hasPresence(now):
		difference = d.Add(path, verdict.Membership, true, "leaves the oneof %s. Its zero value now stays off the wire, and subscribers take it for not set.", old.oneof)
	case now.oneof == "":
		difference = d.Add(path, verdict.Membership, false, "leaves the oneof %s.", old.oneof)
	case oneofs[now.oneof] == old.oneof:
		difference = d.Add(path, verdict.Membership, false, "has its oneof %s renamed to %s. The wire and JSON are the same.", old.oneof, now.oneof)
	default:
		difference = d.Add(path, verdict.Membership, false, "moves from the oneof %s to %s.", old.oneof, now.oneof)
	}
	difference.WithValues("oneof "+cmp.Or(old.oneof, "none"), "oneof "+cmp.Or(now.oneof, "none"))
}

func (d *differ) presence(path string, old, now *field) {
	const explicit, implicit = "explicit presence", "implicit presence"
	if old.repeated || now.repeated || old.oneof != now.oneof || d.old.kindOf(old) != d.now.kindOf(now) {
		return
	}
	switch was, is := d.old.hasPresence(old), d.now.hasPresence(now); {
	case was && !is:
		d.Add(path, verdict.Presence, true, "is no longer optional. Its zero value now stays off the wire, and subscribers take it for not set.").
			WithValues(explicit, implicit)
	case is && !was && !now.required:
		d.Add(path, verdict.Presence, false, "is now optional, so not being set can be told from its zero value.").WithValues(implicit, explicit)
	}
}
