// Package web serves the workbench: one page, and the questions that it asks.
//
// The page's files are embedded, and hold no secret. Each question is a POST to /api/NAME that brings the whole
// game with it, and is put to package request. The answer is a stream of lines of JSON (stream.go), and the work
// ends when the page hangs up. Numbers that may pass 2^53 travel as text.
//
// Only the page may ask. The server listens on loopback, takes no other Host or Origin, and wants the token that
// is part of the address which it gives out. Rule text is never taken for a path, and the only file that is ever
// read or written is the one that the command named (file.go).
package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/sprague/sprague/cmd/internal/request"
)

//go:embed page
var page embed.FS

const (
	loopback    = "127.0.0.1"
	tokenHeader = "X-Token"
	// headerPatience keeps a connection that sends nothing from staying open.
	headerPatience = 10 * time.Second
	// The page may load only its own files, and pictures that it has made itself.
	contentPolicy = "default-src 'self'; img-src 'self' blob: data:; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// A Server is a workbench that is listening.
type Server struct {
	listener net.Listener
	token    string
	// limits has the limits and the engine of every question.
	limits  request.Request
	opening opening
	file    *ruleFile // nil if the command named none
	players *playerCache
}

// Listen opens a port on loopback; 0 is any free one. The rule is as the commands take it, or empty for an
// example. The request gives the limits, and the settings with which the page opens.
func Listen(port int, rule string, r request.Request) (*Server, error) {
	s := &Server{token: rand.Text(), players: newPlayerCache()}
	s.limits = request.Request{Reference: r.Reference, Memory: r.Memory, Steps: r.Steps}
	if err := s.open(rule, r); err != nil {
		return nil, err
	}
	var err error
	s.listener, err = net.Listen("tcp", net.JoinHostPort(loopback, strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("%w; --port 0 takes any free port", err)
	}
	return s, nil
}

// Address is what to open in a browser.
func (s *Server) Address() string {
	return fmt.Sprintf("http://%v/?token=%s", s.listener.Addr(), s.token)
}

// Serve answers until ctx ends, which also cancels all work.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler:           s.guarded(s.routes()),
		ReadHeaderTimeout: headerPatience,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	stop := context.AfterFunc(ctx, func() { _ = server.Close() }) // there is nothing to do if that fails
	defer stop()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	files, _ := fs.Sub(page, "page") // it is embedded, so it is there
	mux.Handle("GET /", typed(http.FileServerFS(files)))
	for name, handler := range map[string]http.Handler{
		"opening":  answering(s.answerOpening),
		"catalog":  answering(answerCatalog),
		"file":     answering(s.answerFile),
		"save":     answering(s.answerSave),
		"describe": answering(s.answerDescription),
		"table":    answering(s.answerTable),
		"analyze":  answering(s.answerAnalysis),
		"prove":    answering(s.answerProof),
		"say":      answering(s.answerInWords),
		"turn":     answering(s.answerTurn),
		"offer":    answering(s.answerOffer),
		"export":   answering(s.answerExport),
	} {
		mux.Handle("POST /api/"+name, s.withToken(handler))
	}
	return mux
}

// typed sets the type of a script itself, as the registry of Windows may have one that browsers refuse for a module.
func typed(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Ext(r.URL.Path) == ".js" {
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		}
		next.ServeHTTP(w, r)
	})
}

// guarded refuses a name that another site has pointed at this machine, and a request from another site's page.
func (s *Server) guarded(next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isOwnHost := r.Host == loopback+":"+port || r.Host == "localhost:"+port
		origins := r.Header.Values("Origin")
		if !isOwnHost || len(origins) > 0 && origins[0] != "http://"+r.Host {
			http.Error(w, "The workbench answers only its own page: open the address that sprague explore printed.",
				http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

func (s *Server) withToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get(tokenHeader)), []byte(s.token)) != 1 {
			http.Error(w, "This page lacks the token of the running workbench. Open the address that sprague explore "+
				"printed; to keep this rule and view, add the part of this address from # on.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
