package auth

import (
	"crypto/hkdf"
	"crypto/sha256"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// maxSealedBytes is more than anything that is sealed here, so longer text is not even parsed.
const maxSealedBytes = 4096

// sealer encrypts and authenticates values of one purpose, as JWE with AES-GCM.
type sealer struct {
	keys     [][]byte
	lifetime time.Duration
	now      func() time.Time
}

// newSealer derives keys of their own for each purpose and portal, so that a
// feed token is no session, even where two portals share a secret.
func (g *Guard) newSealer(purpose string, lifetime time.Duration) *sealer {
	s := &sealer{lifetime: lifetime, now: g.config.Now}
	if lifetime <= 0 {
		return s
	}
	for _, secret := range g.config.Secrets {
		// Only a key too long for the hash is an error.
		key, _ := hkdf.Key(sha256.New, []byte(secret), nil, "eventbook "+purpose+" "+g.origin+g.root, 32)
		s.keys = append(s.keys, key)
	}
	return s
}

func (s *sealer) enabled() bool { return len(s.keys) > 0 }

// seal takes a struct, and stamps it with the time.
func (s *sealer) seal(value any) (string, error) {
	encrypter, err := jose.NewEncrypter(jose.A256GCM, jose.Recipient{Algorithm: jose.DIRECT, Key: s.keys[0]}, nil)
	if err != nil {
		return "", err
	}
	return jwt.Encrypted(encrypter).Claims(value).Claims(jwt.Claims{IssuedAt: jwt.NewNumericDate(s.now())}).Serialize()
}

// open fills in a value, and reports whether the text is genuine and still valid.
func (s *sealer) open(text string, value any) bool {
	if text == "" || len(text) > maxSealedBytes {
		return false
	}
	sealed, err := jwt.ParseEncrypted(text, []jose.KeyAlgorithm{jose.DIRECT}, []jose.ContentEncryption{jose.A256GCM})
	if err != nil {
		return false
	}
	for _, key := range s.keys {
		var stamp jwt.Claims
		if sealed.Claims(key, &stamp, value) == nil {
			return s.now().Sub(stamp.IssuedAt.Time()) < s.lifetime
		}
	}
	return false
}
