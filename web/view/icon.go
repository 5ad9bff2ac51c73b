package view

const circle = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5"

// IconPath returns the strokes of an icon on a grid of 16 by 16.
func IconPath(name string) string {
	switch name {
	case "event":
		return "M4 7a1 1 0 1 0 0 2a1 1 0 0 0 0-2M7.5 5a4.2 4.2 0 0 1 0 6M10.5 2.5a7.8 7.8 0 0 1 0 11"
	case "service":
		return "M8 1.75l5.5 3v6.5l-5.5 3l-5.5-3v-6.5zM2.5 4.75l5.5 3l5.5-3M8 7.75v6.5"
	case "team":
		return "M6 2.75a2.25 2.25 0 1 0 0 4.5a2.25 2.25 0 0 0 0-4.5M1.75 13.25a4.25 3.75 0 0 1 8.5 0M10.75 3a2.25 2.25 0 0 1 0 4M12 9.9a3.7 3.7 0 0 1 2.25 3.35"
	case "person":
		return "M8 2.25a2.75 2.75 0 1 0 0 5.5a2.75 2.75 0 0 0 0-5.5M2.75 13.75a5.25 4 0 0 1 10.5 0"
	case "domain":
		return "M8 2l6 3l-6 3l-6-3zM2 8l6 3l6-3M2 11l6 3l6-3"
	case "map":
		return "M2 4l4-1.5l4 1.5l4-1.5v9.5l-4 1.5l-4-1.5l-4 1.5zM6 2.5v9.5M10 4v9.5"
	case "field":
		return "M2.25 3h11.5v10h-11.5zM2.25 6.5h11.5M6.25 6.5v6.5"
	case "shield":
		return "M8 1.75l5.25 2v4c0 3-2.25 5.25-5.25 6.5c-3-1.25-5.25-3.5-5.25-6.5v-4z"
	case "channel":
		return "M2 5h11M10.5 2.5l2.5 2.5l-2.5 2.5M14 11h-11M5.5 8.5l-2.5 2.5l2.5 2.5"
	case "server":
		return "M2.25 2.75h11.5v4.25h-11.5zM2.25 9h11.5v4.25h-11.5zM4.75 4.9h.1M4.75 11.1h.1"
	case "file":
		return "M3.5 1.75h5.5l3.5 3.5v9h-9zM9 1.75v3.5h3.5"
	case "home":
		return "M2.5 7l5.5-4.75l5.5 4.75v6.75h-3.75v-4h-3.5v4h-3.75z"
	case "braces":
		return "M6 2.5c-3.5 0-.5 5.5-3.75 5.5c3.25 0 .25 5.5 3.75 5.5M10 2.5c3.5 0 .5 5.5 3.75 5.5c-3.25 0-.25 5.5-3.75 5.5"
	case "search":
		return "M7 2.25a4.75 4.75 0 1 0 0 9.5a4.75 4.75 0 0 0 0-9.5M10.5 10.5l3.5 3.5"
	case "menu":
		return "M2.5 4h11M2.5 8h11M2.5 12h11"
	case "theme":
		return circle + "v12.5M8 5.5l3-2.9M8 9l5.2-4.4M8 12.5l6.2-5"
	case "copy":
		return "M5.75 5.75h8v8h-8zM10.25 3.5v-1.25h-8v8h1.25"
	case "link":
		return "M6.75 9.25a2.8 2.8 0 0 0 4 0l2.4-2.4a2.8 2.8 0 0 0-4-4l-.9.9M9.25 6.75a2.8 2.8 0 0 0-4 0l-2.4 2.4a2.8 2.8 0 0 0 4 4l.9-.9"
	case "open":
		return circle
	case "check":
		return "M3 8.5l3.25 3.25l6.75-7.5"
	case "mail":
		return "M2 3.5h12v9h-12zM2 4.5l6 4.25l6-4.25"
	case "chat":
		return "M2.25 3h11.5v8h-6l-3 2.5v-2.5h-2.5z"
	case "external":
		return "M7 3.25h-4.25v10h10v-4.25M9.75 2.25h4v4M13.75 2.25l-6 6"
	case "download":
		return "M8 2.25v8M4.75 7l3.25 3.25l3.25-3.25M2.75 13.5h10.5"
	case "edit":
		return "M11 2.25l2.75 2.75l-8 8l-3.5.75l.75-3.5zM9.25 4l2.75 2.75"
	case "clock":
		return circle + "M8 4.5v3.5l2.25 1.5"
	case "calendar":
		return "M2.25 3.5h11.5v10.25h-11.5zM2.25 6.75h11.5M5.25 2v2.5M10.75 2v2.5"
	case "feed":
		return "M3.25 12.75h.1M2.75 7.75a5.5 5.5 0 0 1 5.5 5.5M2.75 3a10.25 10.25 0 0 1 10.25 10.25"
	case "branch":
		return "M4.5 2v8.5a1.75 1.75 0 1 0 0 3.5a1.75 1.75 0 0 0 0-3.5M11.5 6a1.75 1.75 0 1 0 0-3.5a1.75 1.75 0 0 0 0 3.5c0 3.5-7 1.5-7 4.5"
	case "tag":
		return "M2.25 2.25h5.5l6 6l-5.5 5.5l-6-6zM5.25 5.25h.1"
	case "compare":
		return "M8 2v6M5 5h6M5 12h6"
	case "chevron":
		return "M4.5 6.25l3.5 3.5l3.5-3.5"
	case "arrow":
		return "M2.75 8h10.5M9.25 4l4 4l-4 4"
	case "error":
		return circle + "M5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2"
	case "warning":
		return "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1"
	}
	return circle + "M8 7.5v3.5M8 5.1v.1"
}
