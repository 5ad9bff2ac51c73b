package auth

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
)

func (c *ProxyConfig) ranges() ([]netip.Prefix, error) {
	if len(c.Trusted) == 0 || c.Header == "" {
		return nil, errors.New("--auth proxy needs --trusted-proxy, the address from which the --proxy-header is believed")
	}
	var ranges []netip.Prefix
	for _, text := range c.Trusted {
		prefix, err := netip.ParsePrefix(text)
		if addr, notOne := netip.ParseAddr(text); notOne == nil {
			prefix, err = addr.Unmap().Prefix(addr.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxy must be an IP address or a range such as 10.0.8.0/24, not %q", text)
		}
		ranges = append(ranges, prefix)
	}
	return ranges, nil
}

// callerFromProxy goes by the connection's own address: X-Forwarded-For is anyone's to write.
func (g *Guard) callerFromProxy(r *http.Request) Caller {
	// With two values, one of them is the client's.
	names := r.Header.Values(g.config.Proxy.Header)
	if len(names) != 1 || names[0] == "" {
		return Caller{}
	}
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	addr := peer.Addr().Unmap().WithZone("")
	if err != nil || !slices.ContainsFunc(g.proxies, func(p netip.Prefix) bool { return p.Contains(addr) }) {
		return Caller{}
	}
	return Caller{Name: names[0], Level: Account}
}
