package mdx

import (
	"regexp"
	"strings"
)

var diagramHeading = regexp.MustCompile(`(?i)\b(diagram|graph|visuali[sz]ation)s?\b`)

// maxCaptionLength is the length of the longest line that is taken for a caption.
const maxCaptionLength = 120

// section counts what lies between a heading and the next that is not deeper.
type section struct {
	lines   int
	omitted bool
	// caption is its only line, when that stands before what was omitted.
	caption *outputLine
}

// dropEmptySections blanks the headings that introduced nothing but omitted
// components. The one-line caption of an omitted picture goes with them.
func dropEmptySections(lines []outputLine) {
	// below holds, for each level, the section that a heading here would have.
	var below [7]section
	for i := len(lines) - 1; i >= 0; i-- {
		l, level := &lines[i], 0
		if heading := headingLine.FindStringSubmatch(strings.TrimLeft(l.text, " ")); heading != nil && !l.code {
			level = len(heading[1])
			dropIfEmpty(l, below[level])
			clear(below[level:])
		}
		for depth := range below {
			if level > 0 && depth >= level {
				break
			}
			s := &below[depth]
			if s.omitted = s.omitted || l.omitted; l.text != "" {
				s.lines++
				s.caption = nil
				if s.lines == 1 && s.omitted && level == 0 && len(l.text) <= maxCaptionLength && !strings.ContainsAny(l.text, "[`") {
					s.caption = l
				}
			}
		}
	}
}

func dropIfEmpty(heading *outputLine, s section) {
	if s.caption != nil && diagramHeading.MatchString(heading.text) {
		s.caption.text, s.lines = "", 0
	}
	if s.omitted && s.lines == 0 {
		heading.text = ""
	}
}
