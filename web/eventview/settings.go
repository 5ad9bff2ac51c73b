package eventview

import (
	"strings"

	"eventbook/catalog"
	"eventbook/web/wording"
)

// SettingsOf returns a binding's settings. One that sums up a schema, such as the query of a
// WebSocket, is followed by its fields. Their values are left out, since they may be credentials.
func SettingsOf(binding catalog.Binding) (settings []catalog.Setting) {
	for _, setting := range binding.Settings {
		settings = append(settings, setting)
		for _, row := range catalog.Rows(binding.Sources[setting.Key].Schema, nil).Rows {
			text := row.Type.Label()
			if row.Required {
				text += ", required"
			}
			description := strings.Join(strings.Fields(row.Description), " ")
			settings = append(settings, catalog.Setting{Key: setting.Key + "." + row.Path, Value: wording.Join(": ", text, description)})
		}
	}
	return settings
}
