package asyncapi

import "eventbook/catalog/document"

var documentShape = shape{name: "the document", required: []string{"info"}, keys: keys{
	"asyncapi": anything, "id": text, "defaultContentType": text,
	"info":         one(&infoShape),
	"servers":      mapOf(&serverShape),
	"channels":     mapOf(&channelShape),
	"operations":   mapOf(&operationShape).only3("Write publish or subscribe under each channel."),
	"components":   one(&componentsShape),
	"tags":         listOf(&tagShape).only2("Move it under info."),
	"externalDocs": one(&externalDocsShape).only2("Move it under info."),
}}

var infoShape = shape{name: "info", contract: true, required: []string{"title", "version"}, keys: keys{
	"title": text, "version": text, "description": text, "termsOfService": text,
	"contact":      one(&shape{name: "the contact", keys: keys{"name": text, "url": text, "email": text}}),
	"license":      one(&shape{name: "the license", required: []string{"name"}, keys: keys{"name": text, "url": text}}),
	"tags":         listOf(&tagShape).only3("Move it to the top level."),
	"externalDocs": one(&externalDocsShape).only3("Move it to the top level."),
}}

var externalDocsShape = shape{name: "externalDocs", required: []string{"url"}, keys: keys{"url": text, "description": text}}

var tagShape = shape{name: "a tag", required: []string{"name"}, keys: keys{
	"name": text, "description": text, "externalDocs": one(&externalDocsShape),
}}

var serverShape = shape{name: "a server", required: []string{"url", "host", "protocol"}, keys: keys{
	"url":      text.only2("Write host, and pathname for a path.").instead("host"),
	"host":     text.only3("Write url.").instead("url"),
	"pathname": text.only3("Add the path to url."),
	"protocol": text, "protocolVersion": text, "description": text, "security": list,
	"title": text.from(30), "summary": text.from(30), "externalDocs": one(&externalDocsShape).from(30),
	"tags":      listOf(&tagShape).from(25),
	"variables": mapOf(&variableShape),
	"bindings":  one(&serverBindingsShape),
}}

var variableShape = shape{name: "a server variable", keys: keys{"enum": list, "default": text, "description": text, "examples": list}}

var securitySchemeShape = shape{name: "a security scheme", open: true, required: []string{"type"}, keys: keys{"type": text}}

var channelShape = shape{name: "a channel", contract: true, keys: keys{
	"address":     rule{kind: document.String, nullable: true}.only3("Make the address the channel's key."),
	"messages":    mapOf(&messageShape).only3("Put each message under publish or subscribe."),
	"publish":     one(&channelOperationShape).only2("Write an operation with action: receive under operations."),
	"subscribe":   one(&channelOperationShape).only2("Write an operation with action: send under operations."),
	"deprecated":  flag.only2("Write x-contract: {status: deprecated}."),
	"description": text, "servers": list.from(22),
	"title": text.from(30), "summary": text.from(30),
	"tags": listOf(&tagShape).from(30), "externalDocs": one(&externalDocsShape).from(30),
	"parameters": mapOf(&parameterShape),
	"bindings":   one(&channelBindingsShape),
}}

var parameterShape = shape{name: "a parameter", keys: keys{
	"description": text, "location": text,
	"schema":   anything.only2("Write enum, default and examples on the parameter itself."),
	"enum":     list.only3("Move it under schema."),
	"default":  text.only3("Move it under schema."),
	"examples": list.only3("Move it under schema."),
}}

var operationTraitShape = shape{name: "an operation trait", contract: true, keys: keys{
	"operationId": text.only2("Remove it: the operation's key is its id."),
	"title":       text.from(30), "summary": text, "description": text, "security": list.from(24),
	"tags": listOf(&tagShape), "externalDocs": one(&externalDocsShape),
	"bindings": one(&operationBindingsShape),
}}

var channelOperationShape = shape{name: "an operation", contract: true, keys: operationTraitShape.keys.with(keys{
	"traits":   listOf(&operationTraitShape),
	"message":  anything,
	"messages": anything.only3("Write message, with oneOf for several."),
})}

var operationShape = shape{name: "an operation", contract: true, required: []string{"action", "channel"}, keys: operationTraitShape.keys.with(keys{
	"action": text, "channel": anything, "messages": list,
	"message": anything.only2("List the message under the channel's messages, and refer to it under messages."),
	"traits":  listOf(&operationTraitShape),
	"reply":   one(&replyShape),
})}

var replyShape = shape{name: "a reply", keys: keys{"address": one(&replyAddressShape), "channel": anything, "messages": list}}

var replyAddressShape = shape{name: "a reply address", required: []string{"location"}, keys: correlationShape.keys}

var correlationShape = shape{name: "a correlation id", required: []string{"location"}, keys: keys{"location": text, "description": text}}

var messageTraitShape = shape{name: "a message trait", contract: true, keys: keys{
	"messageId":    text.from(24).only2("Write name instead."),
	"schemaFormat": text.only2("Write payload: {schemaFormat: …, schema: …}."),
	"name":         text, "title": text, "summary": text, "description": text, "contentType": text,
	"headers": anything, "deprecated": flag, "examples": {kind: document.Array, examples: true},
	"correlationId": one(&correlationShape),
	"tags":          listOf(&tagShape), "externalDocs": one(&externalDocsShape),
	"bindings": one(&messageBindingsShape),
}}

var messageShape = shape{name: "a message", contract: true, keys: messageTraitShape.keys.with(keys{
	"payload": anything,
	"traits":  listOf(&messageTraitShape),
	"oneOf":   list.only2("List each message under the channel's messages."),
})}

var exampleShape = shape{name: "an example", lenient: true, keys: keys{"name": text, "summary": text, "headers": anything, "payload": anything}}

var componentsShape = shape{name: "components", keys: keys{
	"schemas":           mapping,
	"messages":          mapOf(&messageShape),
	"securitySchemes":   mapOf(&securitySchemeShape),
	"parameters":        mapOf(&parameterShape),
	"correlationIds":    mapOf(&correlationShape),
	"operationTraits":   mapOf(&operationTraitShape),
	"messageTraits":     mapOf(&messageTraitShape),
	"serverBindings":    mapOf(&serverBindingsShape),
	"channelBindings":   mapOf(&channelBindingsShape),
	"operationBindings": mapOf(&operationBindingsShape),
	"messageBindings":   mapOf(&messageBindingsShape),
	"servers":           mapOf(&serverShape).from(23),
	"channels":          mapOf(&channelShape).from(23),
	"serverVariables":   mapOf(&variableShape).from(24),
	"operations":        mapOf(&operationShape).from(30),
	"replies":           mapOf(&replyShape).from(30),
	"replyAddresses":    mapOf(&replyAddressShape).from(30),
	"tags":              mapOf(&tagShape).from(30),
	"externalDocs":      mapOf(&externalDocsShape).from(30),
}}
