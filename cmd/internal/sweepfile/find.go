package sweepfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// sparesSearched is more sweeps than anyone leaves unfinished for one file.
const sparesSearched = 16

// A Shard says which rows a file should hold: of the games 1 to Games, those
// numbered Index, Index+Count, and so on. A whole sweep is shard 1 of 1.
type Shard struct {
	Index, Count int64
	Games        int64
	Fingerprint  string
	Columns      []string
}

func (s Shard) has(game int64) bool { return (game-1)%s.Count == s.Index-1 }

// rowsBefore is the number of the shard's games before one that it has.
func (s Shard) rowsBefore(game int64) int64 { return (game - 1) / s.Count }

// CanResume reports whether path is a regular file, or could become one.
func CanResume(path string) bool {
	if path == "" || isDevice(path) {
		return false
	}
	info, err := os.Stat(path)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return info.Mode().IsRegular()
}

// isDevice is true of a descriptor too, though it may lead to a regular file. /dev/shm is a plain folder.
func isDevice(path string) bool {
	return strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/dev/shm/")
}

// errTaken says that a file holds something other than rows of the shard.
var errTaken = errors.New("the file holds something else")

// find surveys the file in which a shard might go on. One that is absent or
// empty has no rows. It fails with errTaken, or with the reason why rows of this
// sweep cannot be read.
func (s Shard) find(path string) (survey, error) {
	blank := survey{path: path, columns: s.Columns, inOrder: true}
	info, err := os.Stat(path)
	if err != nil { // any cause but absence will show when the file is written
		return blank, nil
	}
	if !info.Mode().IsRegular() {
		return survey{}, errTaken
	}
	r, err := open(path)
	if err != nil {
		return survey{}, err
	}
	defer r.close()
	if r.opening == "" {
		return blank, nil
	}
	otherShard := false
	found, err := r.survey(s.Columns, func(game int64) { otherShard = otherShard || !s.has(game) })
	if err != nil && mentions(r.opening, s.Fingerprint) {
		return survey{}, fmt.Errorf("%w\nthe file has rows of this sweep, so it is left as it is: "+
			"mend it, or remove it to start afresh", err)
	}
	otherSweep := found.rows > 0 && found.sweep != identity{games: s.Games, fingerprint: s.Fingerprint}
	if err != nil || otherSweep || otherShard {
		return survey{}, errTaken
	}
	return found, nil
}

// spareName is the nth name under which a sweep is written while its own file holds something else.
func spareName(path string, n int) string {
	if n == 1 {
		return path + ".part"
	}
	return fmt.Sprintf("%s.%d.part", path, n)
}

// place chooses where the rows go: on in a file that has some, else to path if
// that is free, else to the first spare name that is.
func (s Shard) place(path string) (survey, error) {
	own, err := s.find(path)
	taken := errors.Is(err, errTaken)
	if !taken && (err != nil || own.rows > 0) {
		return own, err
	}
	var free []survey
	if !taken {
		free = append(free, own)
	}
	// A spare name becomes free when its sweep ends, so a later one may be in use beyond it.
	for n := 1; n <= sparesSearched || len(free) == 0; n++ {
		spare, err := s.find(spareName(path, n))
		if errors.Is(err, errTaken) {
			continue
		}
		if err != nil || spare.rows > 0 {
			return spare, err
		}
		free = append(free, spare)
	}
	return free[0], nil
}
