package durable

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	mostLinks = 40 // as Linux allows in one path
	// longestName leaves room for what beside adds, within the usual 255 bytes.
	longestName = 230
)

// resolve follows the symbolic links of a path, even to a file that is yet to be made.
func resolve(path string) (string, error) {
	for range mostLinks {
		// Split does not clean: after a link, ".." is not the folder that the text suggests.
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if err != nil { // it is no link
			return path, nil
		}
		path = target
		if !filepath.IsAbs(target) {
			path = folder + string(filepath.Separator) + target
		}
	}
	return "", &fs.PathError{Op: "open", Path: path, Err: errors.New("too many levels of symbolic links")}
}

// beside names a hidden file that serves the one at path, and that no user would choose.
func beside(path, ending string) string {
	folder, name := filepath.Split(path)
	if len(name) > longestName {
		name = fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	}
	return folder + "." + name + ".sprague-" + ending
}

// Same reports whether two paths lead to one file, or will once it is made.
func Same(a, b string) bool {
	if existAsOne(a, b) {
		return true
	}
	a, errA := resolve(a)
	b, errB := resolve(b)
	if errA != nil || errB != nil {
		return false
	}
	return sameName(filepath.Base(a), filepath.Base(b)) && existAsOne(filepath.Dir(a), filepath.Dir(b))
}

func existAsOne(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// sameName ignores case on the systems whose disks usually do.
func sameName(a, b string) bool {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return strings.EqualFold(a, b)
	}
	return a == b
}
