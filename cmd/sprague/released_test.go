package main

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The places in a checkpoint, as docs/checkpoints.md gives them.
const (
	fingerprintStart = len("SPRAGUE\n") + 4 // the version has four bytes
	tablesStart      = fingerprintStart + sha256.Size
)

// TestReleased runs the scripts that open what the releases stored. Users
// have such files, so the kept ones must never be written again.
func TestReleased(t *testing.T) {
	folder, err := filepath.Abs(filepath.Join("testdata", "released"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: folder,
		Setup: func(env *testscript.Env) error {
			env.Setenv("KEPT", folder)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"copytables":  copyTables,
			"fingerprint": checkFingerprint,
		},
	})
}

// copyTables is the command "copytables FROM TO". It replaces the tables of
// the checkpoint TO by those of FROM, and leaves TO its own fingerprint.
func copyTables(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: copytables FROM TO")
	}
	from := []byte(ts.ReadFile(args[0]))
	to := []byte(ts.ReadFile(args[1]))
	body := slices.Concat(to[:tablesStart], from[tablesStart:len(from)-sha256.Size])
	checksum := sha256.Sum256(body)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), append(body, checksum[:]...), 0o644))
}

// checkFingerprint is the command "fingerprint FILE HEX". It requires that the
// checkpoint has that fingerprint, and then removes it for the next rule.
func checkFingerprint(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: fingerprint FILE HEX")
	}
	data := []byte(ts.ReadFile(args[0]))
	got := hex.EncodeToString(data[fingerprintStart:tablesStart])
	if got != args[1] {
		ts.Fatalf("the fingerprint is %s, and was released as %s", got, args[1])
	}
	ts.Check(os.Remove(ts.MkAbs(args[0])))
}
