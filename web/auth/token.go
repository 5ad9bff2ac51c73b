package auth

import (
	"crypto/subtle"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// FeedParameter is the query parameter that holds a feed token.
const FeedParameter = "token"

// identity is what a session and a personal token hold. Its keys are short
// because some calendar programs cut long URLs.
type identity struct {
	Name  string `json:"n"`
	Grant grant  `json:"g,omitempty"`
}

// Token is a personal credential. The zero value stands for a kind that is turned off.
type Token struct {
	Text    string
	Expires time.Time
}

// FeedToken returns a token that opens only feeds, for a person's calendar or reader.
func (g *Guard) FeedToken(person Caller) (Token, error) { return issueToken(g.feedTokens, person) }

// APIToken returns a bearer token for a person's own programs.
func (g *Guard) APIToken(person Caller) (Token, error) { return issueToken(g.apiTokens, person) }

// OffersAPITokens reports whether people can make bearer tokens of their own.
func (g *Guard) OffersAPITokens() bool { return g.apiTokens.enabled() }

func issueToken(s *sealer, person Caller) (Token, error) {
	if !s.enabled() || person.Level < Account {
		return Token{}, nil
	}
	text, err := s.seal(identity{person.Name, person.grant})
	return Token{Text: text, Expires: s.now().Add(s.lifetime)}, err
}

// callerFromToken returns the holder of a ticket, if the rule that admitted them still stands.
func (g *Guard) callerFromToken(s *sealer, text string, reach Level) Caller {
	var t identity
	if !s.open(text, &t) || !g.config.grantIsValid(t.Grant) {
		return Caller{}
	}
	return Caller{Name: t.Name, Level: reach, grant: t.Grant}
}

func (g *Guard) callerFromBearer(r *http.Request) Caller {
	scheme, text, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return Caller{}
	}
	text = strings.TrimSpace(text)
	for i, token := range g.config.Tokens {
		if subtle.ConstantTimeCompare([]byte(text), []byte(token)) == 1 {
			return Caller{Name: "api-token-" + strconv.Itoa(i+1), Level: Catalog}
		}
	}
	return g.callerFromToken(g.apiTokens, text, Catalog)
}

func (g *Guard) callerFromFeedToken(r *http.Request) Caller {
	return g.callerFromToken(g.feedTokens, r.URL.Query().Get(FeedParameter), Feeds)
}
