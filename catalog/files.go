package catalog

// Files returns those in which the message's definition stands.
func (m *Message) Files() []string {
	files := []string{m.At.File}
	for _, schema := range []Schema{m.Payload, m.Headers} {
		if schema != nil {
			files = append(files, schema.Files()...)
		}
	}
	for _, example := range m.Examples {
		files = append(files, example.At.File)
	}
	return files
}

// Files returns those that hold the event's definition, own channels, examples and manual.
func (e *Event) Files() []string {
	files := e.Message.Files()
	for _, channel := range e.Channels {
		if !channel.Foreign {
			files = append(files, channel.Route.At.File)
		}
	}
	for _, example := range e.Examples {
		files = append(files, example.At.File)
	}
	if e.Manual != nil {
		files = append(files, e.Manual.At.File)
	}
	return files
}
