package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"eventbook/catalog"
	"eventbook/catalog/format/config"
	"eventbook/catalog/source/git"
	"eventbook/contracts"
	"eventbook/web"
	"eventbook/web/auth"
	"eventbook/web/external"
	"eventbook/web/live"
)

type serveFlags struct {
	scanFlags
	addr, baseURL string
	access        accessFlags
	log           logFlags
	running       externalFlags
	embedOrigins  []string
	// remote says how a git URL in place of DIR is read.
	remote        catalog.Source
	webhookSecret string
	// liveReload is "on", "off" or "auto".
	liveReload string
}

func serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve [DIR | GIT-URL]",
		Short: "Serve the portal for a folder, a git repository or the built-in sample",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			source, err := flags.root(args)
			if err != nil {
				return err
			}
			return flags.serve(cmd.Context(), source, cmd.ErrOrStderr())
		},
	}
	flags.register(cmd)
	flags.access.register(cmd)
	flags.log.register(cmd)
	flags.running.register(cmd)
	cmd.Flags().StringVar(&flags.addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`")
	cmd.Flags().StringVar(&flags.baseURL, "base-url", "", "the `URL` at which people reach the portal, which may have a path")
	cmd.Flags().StringArrayVar(&flags.embedOrigins, "embed-origin", nil, "let the site at `URL` show event cards in a frame (may be repeated)")
	cmd.Flags().StringVar(&flags.webhookSecret, "webhook-secret", "", "accept GitHub's and GitLab's webhooks at /webhook that prove `SECRET` (better set in the environment)")
	cmd.Flags().StringVar(&flags.liveReload, "live-reload", "auto", "refresh open pages when a file changes: `WHEN` is on, off, or auto for a portal that only you read")
	cmd.Flags().StringVar(&flags.remote.Ref, "ref", "", "with GIT-URL, serve the branch, tag or commit `REF` (default: the default branch)")
	cmd.Flags().StringVar(&flags.remote.Dir, "subdir", "", "with GIT-URL, serve its folder `PATH`")
	cmd.Flags().DurationVar(&flags.remote.Poll, "poll", 0, "with GIT-URL, look for changes every `PERIOD` (default 3m)")
	return cmd
}

// root returns what the arguments name. A folder wins over a URL of the same name.
func (f *serveFlags) root(args []string) (live.Options, error) {
	root := live.Options{FS: contracts.FS(), Sources: f.sources, HistoryCache: f.historyCache()}
	if len(args) == 1 {
		root.FS, root.Dir = nil, args[0]
	}
	if _, err := os.Stat(root.Dir); err != nil && git.IsURL(root.Dir) {
		root.Remote = f.remote
		root.Remote.URL, root.Dir = root.Dir, ""
	}
	switch {
	case root.Remote.URL == "" && f.remote != catalog.Source{}:
		return root, errors.New("--ref, --subdir and --poll need a git URL in place of DIR")
	case f.remote.Poll != 0 && f.remote.Poll < config.MinPollInterval:
		return root, fmt.Errorf("--poll must be at least %s", config.MinPollInterval)
	}
	return root, nil
}

func (f *serveFlags) serve(ctx context.Context, source live.Options, terminal io.Writer) error {
	addr, err := net.ResolveTCPAddr("tcp", f.addr)
	if err != nil {
		return fmt.Errorf("--addr must look like 127.0.0.1:8080: %w", err)
	}
	if source.Load, err = f.options(); err != nil {
		return err
	}
	if source.Logger, terminal, err = f.log.logger(terminal); err != nil {
		return err
	}
	portal, err := f.portal(addr)
	if err != nil {
		return err
	}
	followed, err := f.running.options()
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	site, err := live.Start(ctx, source)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	portal.Logger, portal.Running = source.Logger, external.Start(ctx, site, followed, source.Logger)
	server := newHTTPServer(web.New(site, portal), source.Logger)
	local := url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/"}
	if portal.BaseURL != nil {
		local = *local.JoinPath(portal.BaseURL.Path, "/")
	}
	fmt.Fprintf(terminal, "Eventbook is at %s\n", &local)
	group.Go(func() error {
		defer setHeapGrowth(runningGrowth)
		return reportProgress(ctx, site, terminal)
	})
	group.Go(func() error { return listen(ctx, listener, server) })
	go discoverProvider(ctx, portal.Guard, source.Logger)
	if err := group.Wait(); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// portal returns what the flags say of the portal at an address.
func (f *serveFlags) portal(addr *net.TCPAddr) (options web.Options, err error) {
	options = web.Options{Today: catalog.Today, WebhookSecret: strings.TrimSpace(f.webhookSecret)}
	if options.BaseURL, err = parseBaseURL(f.baseURL); err != nil {
		return options, err
	}
	if options.EmbedOrigins, err = web.ParseEmbedOrigins(f.embedOrigins); err != nil {
		return options, fmt.Errorf("--embed-origin: %w", err)
	}
	if options.Guard, err = f.access.guard(addr, options.BaseURL); err != nil {
		return options, err
	}
	switch f.liveReload {
	case "on", "off":
		options.LiveReload = f.liveReload == "on"
	case "auto":
		// With neither a sign-in nor a public URL, this is a container or a virtual machine on a laptop.
		options.LiveReload = addr.IP.IsLoopback() || !options.Guard.Restricted() && options.BaseURL == nil
	default:
		return options, fmt.Errorf("--live-reload must be on, off or auto, not %q", f.liveReload)
	}
	// On a laptop, a line for each request would bury the ones that matter.
	options.LogRequests = options.Guard.Mode() != auth.Local || f.log.level != ""
	return options, nil
}

func parseBaseURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	base, err := url.Parse(text)
	if err != nil || base.RawQuery != "" || base.Fragment != "" || base.User != nil ||
		(base.Host == "" || base.Scheme != "http" && base.Scheme != "https") && (text[0] != '/' || base.Host != "") {
		return nil, errors.New("--base-url must look like https://example.com/events/ or /events/")
	}
	return base, nil
}
