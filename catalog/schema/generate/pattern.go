package generate

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"eventbook/catalog"
)

// patternTries is how many texts are drawn from a pattern in search of one
// that also fits the other constraints.
const patternTries = 24

// matchPatterns returns a text that matches the patterns: wish, if that does.
// Shortfall says by how much a text is too short, or too long if negative.
func matchPatterns(patterns []string, wish string, at target, shortfall func(string) int) string {
	compiled := compilePatterns(patterns)
	matches := matcherOf(compiled)
	if len(compiled) == 0 || at.retry == 0 && matches(wish) {
		return wish
	}
	text, stretch := wish, 3
	for try := range patternTries {
		// The pattern has compiled, so it parses.
		tree, _ := syntax.Parse(compiled[try%len(compiled)].String(), syntax.Perl)
		w := patternWriter{at: at, repeatCount: stretch, anyCharacter: try > patternTries/2 || at.retry > 0}
		w.write(tree)
		text = w.out.String()
		missing := shortfall(text)
		if padded := text + strings.Repeat("x", max(0, missing)); missing >= 0 && matches(padded) {
			return padded
		}
		stretch = max(0, stretch+missing/max(1, w.repeats))
	}
	return text
}

func patternsOf(t *catalog.Type) (patterns []string) {
	for _, c := range t.Constraints {
		if c.Name == "pattern" {
			patterns = append(patterns, c.Value)
		}
	}
	return patterns
}

// compilePatterns leaves out those that Go cannot read.
func compilePatterns(patterns []string) (compiled []*regexp.Regexp) {
	for _, pattern := range patterns {
		if re, err := regexp.Compile(toGoRegexp(pattern)); err == nil {
			compiled = append(compiled, re)
		}
	}
	return compiled
}

func matcherOf(all []*regexp.Regexp) func(string) bool {
	return func(text string) bool {
		return !slices.ContainsFunc(all, func(re *regexp.Regexp) bool { return !re.MatchString(text) })
	}
}

// toGoRegexp respells what ECMAScript's patterns have and Go's lack. It drops
// lookarounds, and leaves it to the validator whether the result will do.
func toGoRegexp(pattern string) string {
	var out strings.Builder
	skipping := 0
	for rest := pattern; rest != ""; {
		token := rest[:1]
		if token == `\` && len(rest) > 1 {
			token = rest[:2]
		}
		looksAround := slices.ContainsFunc([]string{"(?=", "(?!", "(?<=", "(?<!"}, func(start string) bool { return strings.HasPrefix(rest, start) })
		rest = rest[len(token):]
		switch {
		case looksAround || skipping > 0 && token == "(":
			skipping++
		case skipping > 0 && token == ")":
			skipping--
		case skipping > 0:
		case token == `\u` && len(rest) >= 4:
			out.WriteString(`\x{` + rest[:4] + `}`)
			rest = rest[4:]
		default:
			out.WriteString(token)
		}
	}
	return out.String()
}

type patternWriter struct {
	out strings.Builder
	at  target
	// repeatCount is how often a part is repeated, where the pattern leaves that open.
	repeatCount int
	// anyCharacter draws from whole character classes, and not only their plain members.
	anyCharacter   bool
	repeats, steps int
}

func (w *patternWriter) write(re *syntax.Regexp) {
	if w.steps++; w.steps > MaxSize/16 {
		return
	}
	switch re.Op {
	case syntax.OpLiteral:
		w.out.WriteString(string(re.Rune))
	case syntax.OpCharClass:
		w.out.WriteRune(w.member(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		w.out.WriteRune(w.member([]rune{' ', '~'}))
	case syntax.OpAlternate:
		w.write(re.Sub[w.at.rng.IntN(len(re.Sub))])
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		for range w.count(re) {
			w.write(re.Sub[0])
		}
	default:
		for _, sub := range re.Sub {
			w.write(sub)
		}
	}
}

func (w *patternWriter) count(re *syntax.Regexp) int {
	least, most := re.Min, re.Max
	switch re.Op {
	case syntax.OpStar:
		least, most = 0, -1
	case syntax.OpPlus:
		least, most = 1, -1
	case syntax.OpQuest:
		least, most = 0, 1
	}
	if least == most {
		return least
	}
	count := w.repeatCount
	if len(re.Sub[0].Sub) > 0 || most == 1 {
		// Repeating whole groups makes long and unlikely texts.
		count = min(count, 1)
	} else {
		w.repeats++
	}
	if w.anyCharacter {
		count = w.at.rng.IntN(w.repeatCount + 2)
	}
	if most >= 0 {
		count = min(count, most)
	}
	return max(count, least)
}

// member picks from a class, given as pairs of first and last characters.
func (w *patternWriter) member(class []rune) rune {
	preferred := []string{"abcdefghijklmnopqrstuvwxyz123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ0"}
	if w.anyCharacter {
		preferred = []string{preferred[0] + preferred[1] + "-_.!@#"}
	}
	for _, characters := range preferred {
		members := slices.DeleteFunc([]rune(characters), func(r rune) bool { return !inClass(class, r) })
		if len(members) > 0 {
			return members[w.at.rng.IntN(len(members))]
		}
	}
	for _, r := range class {
		if unicode.IsPrint(r) {
			return r
		}
	}
	return append(class, ' ')[0]
}

func inClass(class []rune, r rune) bool {
	for pair := range slices.Chunk(class, 2) {
		if pair[0] <= r && r <= pair[1] {
			return true
		}
	}
	return false
}
