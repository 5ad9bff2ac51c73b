package asyncapi

import "eventbook/catalog/document"

var documentSpec = objectSpec{name: "the document", required: []string{"info"}, keys: keySpecs{
	"asyncapi": anyValue, "id": absoluteURL, "defaultContentType": text,
	"info":         objectOf(&infoSpec),
	"servers":      mapOf(&serverSpec),
	"channels":     mapOf(&channelSpec),
	"operations":   mapOf(&operationSpec).only3("Write publish or subscribe under each channel."),
	"components":   objectOf(&componentsSpec),
	"tags":         listOf(&tagSpec).only2("Move it under info."),
	"externalDocs": objectOf(&externalDocsSpec).only2("Move it under info."),
}}

var infoSpec = objectSpec{name: "info", contract: true, required: []string{"title", "version"}, keys: keySpecs{
	"title": text, "version": text, "description": text, "termsOfService": absoluteURL,
	"contact":      objectOf(&objectSpec{name: "the contact", keys: keySpecs{"name": text, "url": absoluteURL, "email": emailAddress}}),
	"license":      objectOf(&objectSpec{name: "the license", required: []string{"name"}, keys: keySpecs{"name": text, "url": absoluteURL}}),
	"tags":         listOf(&tagSpec).only3("Move it to the top level."),
	"externalDocs": objectOf(&externalDocsSpec).only3("Move it to the top level."),
}}

var externalDocsSpec = objectSpec{name: "externalDocs", required: []string{"url"}, keys: keySpecs{"url": absoluteURL, "description": text}}

var tagSpec = objectSpec{name: "a tag", required: []string{"name"}, keys: keySpecs{
	"name": text, "description": text, "externalDocs": objectOf(&externalDocsSpec),
}}

var serverSpec = objectSpec{name: "a server", required: []string{"url", "host", "protocol"}, keys: keySpecs{
	"url":      text.only2("Write host, and pathname for a path.").withCounterpart("host"),
	"host":     text.only3("Write url.").withCounterpart("url"),
	"pathname": text.only3("Add the path to url."),
	"protocol": text, "protocolVersion": text, "description": text, "security": listOfMappings,
	"title": text.from(30), "summary": text.from(30), "externalDocs": objectOf(&externalDocsSpec).from(30),
	"tags":      listOf(&tagSpec).from(25),
	"variables": mapOf(&variableSpec),
	"bindings":  objectOf(&serverBindingsSpec),
}}

var variableSpec = objectSpec{name: "a server variable", keys: keySpecs{"enum": listOfTexts, "default": text, "description": text, "examples": listOfTexts}}

var channelSpec = objectSpec{name: "a channel", contract: true, keys: keySpecs{
	"address":     keySpec{kind: document.String, nullable: true}.only3("Make the address the channel's key."),
	"messages":    mapOf(&messageSpec).only3("Put each message under publish or subscribe."),
	"publish":     objectOf(&channelOperationSpec).only2("Write an operation with action: receive under operations."),
	"subscribe":   objectOf(&channelOperationSpec).only2("Write an operation with action: send under operations."),
	"deprecated":  flag.only2("Write x-contract: {status: deprecated}."),
	"description": text, "servers": list.from(22),
	"title": text.from(30), "summary": text.from(30),
	"tags": listOf(&tagSpec).from(30), "externalDocs": objectOf(&externalDocsSpec).from(30),
	"parameters": mapOf(&parameterSpec),
	"bindings":   objectOf(&channelBindingsSpec),
}}

var parameterSpec = objectSpec{name: "a parameter", keys: keySpecs{
	"description": text, "location": runtimeExpression,
	"schema":   anyValue.only2("Write enum, default and examples on the parameter itself."),
	"enum":     listOfTexts.only3("Move it under schema."),
	"default":  text.only3("Move it under schema."),
	"examples": listOfTexts.only3("Move it under schema."),
}}

var operationTraitSpec = objectSpec{name: "an operation trait", contract: true, keys: keySpecs{
	"operationId": text.only2("Remove it: the operation's key is its id."),
	"title":       text.from(30), "summary": text, "description": text, "security": listOfMappings.from(24),
	"tags": listOf(&tagSpec), "externalDocs": objectOf(&externalDocsSpec),
	"bindings": objectOf(&operationBindingsSpec),
}}

var channelOperationSpec = objectSpec{name: "an operation", contract: true, keys: operationTraitSpec.keys.with(keySpecs{
	"traits":   listOf(&operationTraitSpec),
	"message":  anyValue,
	"messages": anyValue.only3("Write message, with oneOf for several."),
})}

var operationSpec = objectSpec{name: "an operation", contract: true, required: []string{"action", "channel"}, keys: operationTraitSpec.keys.with(keySpecs{
	"action": text, "channel": anyValue, "messages": list,
	"message": anyValue.only2("List the message under the channel's messages, and refer to it under messages."),
	"traits":  listOf(&operationTraitSpec),
	"reply":   objectOf(&replySpec),
})}

var replySpec = objectSpec{name: "a reply", keys: keySpecs{"address": objectOf(&replyAddressSpec), "channel": anyValue, "messages": list}}

var replyAddressSpec = objectSpec{name: "a reply address", required: []string{"location"}, keys: correlationSpec.keys}

var correlationSpec = objectSpec{name: "a correlation id", required: []string{"location"}, keys: keySpecs{"location": runtimeExpression, "description": text}}

var messageTraitSpec = objectSpec{name: "a message trait", contract: true, keys: keySpecs{
	"messageId":    text.from(24).only2("Write name instead."),
	"schemaFormat": text.only2("Write payload: {schemaFormat: …, schema: …}."),
	"name":         text, "title": text, "summary": text, "description": text, "contentType": text,
	"headers": anyValue, "deprecated": flag, "examples": {kind: document.Array, examples: true},
	"correlationId": objectOf(&correlationSpec),
	"tags":          listOf(&tagSpec), "externalDocs": objectOf(&externalDocsSpec),
	"bindings": objectOf(&messageBindingsSpec),
}}

var messageSpec = objectSpec{name: "a message", contract: true, keys: messageTraitSpec.keys.with(keySpecs{
	"payload": anyValue,
	"traits":  listOf(&messageTraitSpec),
	"oneOf":   list.only2("List each message under the channel's messages."),
})}

var exampleSpec = objectSpec{name: "an example", lenient: true, keys: keySpecs{"name": text, "summary": text, "headers": anyValue, "payload": anyValue}}

var componentsSpec = objectSpec{name: "components", keys: keySpecs{
	"schemas":           mapping,
	"messages":          mapOf(&messageSpec),
	"securitySchemes":   mapOf(&securitySchemeSpec),
	"parameters":        mapOf(&parameterSpec),
	"correlationIds":    mapOf(&correlationSpec),
	"operationTraits":   mapOf(&operationTraitSpec),
	"messageTraits":     mapOf(&messageTraitSpec),
	"serverBindings":    mapOf(&serverBindingsSpec),
	"channelBindings":   mapOf(&channelBindingsSpec),
	"operationBindings": mapOf(&operationBindingsSpec),
	"messageBindings":   mapOf(&messageBindingsSpec),
	"servers":           mapOf(&serverSpec).from(23),
	"channels":          mapOf(&channelSpec).from(23),
	"serverVariables":   mapOf(&variableSpec).from(24),
	"operations":        mapOf(&operationSpec).from(30),
	"replies":           mapOf(&replySpec).from(30),
	"replyAddresses":    mapOf(&replyAddressSpec).from(30),
	"tags":              mapOf(&tagSpec).from(30),
	"externalDocs":      mapOf(&externalDocsSpec).from(30),
}}
