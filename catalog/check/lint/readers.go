package lint

import "eventbook/catalog"

// readerRules describes what the readers report as they read.
func readerRules() []Rule {
	return []Rule{{
		ID: catalog.RuleSyntax, Severity: catalog.Error, Goal: "Its files can be parsed",
		Reason: "A file is not valid YAML, JSON, Protobuf or UTF-8, so what it says is missing from the portal.",
		Fix:    "Correct the line. An editor that knows the format will point at the same place.",
	}, {
		ID: catalog.RuleReference, Severity: catalog.Error, Goal: "Its references lead somewhere",
		Reason: "A `$ref`, an import or a type name leads nowhere, so part of the contract is unknown.",
		Fix:    "Correct the path or the name, or commit the file. Files that git ignores are never read.",
	}, {
		ID: catalog.RuleRemote, Severity: catalog.Warning, Goal: "Its references stay in the repository",
		Reason: "A `$ref` names a URL. Eventbook fetches nothing, so that part of the contract is not shown or checked.",
		Fix:    "Commit a copy, and map the URL to its folder under `refs` in `eventbook.yaml`.",
	}, {
		ID: catalog.RuleStructure, Severity: catalog.Error, Goal: "Its document follows its specification",
		Reason: "A document breaks its specification, so other tools may refuse it or read it differently.",
		Fix:    "Change the key that the message names.",
	}, {
		ID: catalog.RuleSchema, Severity: catalog.Error, Goal: "Its schemas are valid",
		Reason: "A schema breaks the rules of its format, so nothing can be validated against it.",
		Fix:    "Correct the keyword or type that the message names.",
		event:  compileSchemas, catalog: compileSharedTypes,
	}, {
		ID: catalog.RuleValue, Severity: catalog.Error, Goal: "The values in its contract can be read",
		Reason: "A value in `x-contract`, front matter or `eventbook.yaml` cannot be read, or can be read in two ways. It is ignored.",
		Fix:    "Write it in the form that the message shows.",
	}, {
		ID: catalog.RuleUnknownKey, Severity: catalog.Warning, Goal: "It has no unknown keys",
		Reason: "A key is not known. If it is a slip, a promise that its author believes to be made is not.",
		Fix:    "Correct the key, or start it with `x-` if it is meant for another tool.",
	}, {
		ID: catalog.RuleMetadataDrift, Severity: catalog.Warning, Goal: "It agrees with its Salesforce metadata",
		Reason: "A message on `/event/Name__e` has other fields than the platform event of that name. Salesforce sends what the metadata says.",
		Fix:    "Bring the document into line with the object and its fields, or deploy the change that it describes.",
	}, {
		ID: catalog.RuleIgnoredKey, Severity: catalog.Warning, Goal: "Every key has an effect",
		Reason: "A key has no effect where it stands.",
		Fix:    "Move it to where it counts, or remove it.",
	}, {
		ID: catalog.RuleUnsupported, Severity: catalog.Warning, Goal: "Its formats can be read",
		Reason: "A document or schema is in a format or version that Eventbook does not read, so its fields are not shown.",
		Fix:    "Describe the payload in JSON Schema, Avro or Protobuf.",
	}, {
		ID: catalog.RuleNoMessage, Severity: catalog.Warning, Goal: "Its operations name their messages",
		Reason: "A service sends or receives on a channel, but does not say what. It is then no event's publisher or subscriber, and is left out when a change is reviewed.",
		Fix:    "Add the message to the channel; in AsyncAPI 2, to the operation. Its name is enough to join it to the publisher's.",
	}, {
		ID: catalog.RuleLimit, Severity: catalog.Error, Goal: "It is within the limits",
		Reason: "A file is larger or more deeply nested than Eventbook reads.",
		Fix:    "Split the file, or leave it out with `exclude`.",
	}, {
		ID: catalog.RuleSource, Severity: catalog.Error, Goal: "Every source can be read",
		Reason: "A source cannot be read, so its contracts are missing. It is only a warning while an earlier copy serves.",
		Fix:    "Correct the entry in `sources`, or give git access to the repository.",
	}, {
		ID: catalog.RuleCollision, Severity: catalog.Warning, Goal: "Its id is its own",
		Reason: "Different things claim one id, so a link to it cannot say which is meant.",
		Fix:    "Rename one of them, or set `id` under its `x-contract`.",
	}, {
		ID: catalog.RuleConflict, Severity: catalog.Warning, Goal: "Its senders agree on its definition",
		Reason: "Two services send a message of one name on one address, and define it differently. Each has a page of its own, and subscribers receive both.",
		Fix:    "Keep one definition and refer to it with `$ref`, or give one of the messages another name or address.",
	}}
}
