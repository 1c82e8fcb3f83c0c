package main

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/sprague/sprague/rules"
)

// A number is a flag that may be written as 1e6 or 2**20.
type number struct {
	value int64
	least int64
	given bool
}

func (*number) Type() string     { return "N" }
func (n *number) String() string { return strconv.FormatInt(n.value, 10) }

func (n *number) Set(text string) error {
	value, err := rules.ParseNumber("value", text)
	if err != nil {
		return err
	}
	if value < n.least {
		return fmt.Errorf("it must be at least %d", n.least)
	}
	n.value = value
	n.given = true
	return nil
}

// int is the value, cut down to what an int holds on every machine.
func (n *number) int() int { return int(min(n.value, math.MaxInt32)) }

// A size is a flag in bytes, which may have a unit: 4G is 4·1000³, and 4Gi is 4·1024³.
type size int64

const (
	unitPrefixes = "kmgt"  // each is a power higher than the one before
	largestSize  = 1 << 62 // a float64 up to this converts to an int64
)

func (*size) Type() string     { return "SIZE" }
func (s *size) String() string { return strconv.FormatInt(int64(*s), 10) }

func (s *size) Set(text string) error {
	withUnit := regexp.MustCompile(`(?i)^([0-9.]+) *([` + unitPrefixes + `])(i?)b?$`)
	match := withUnit.FindStringSubmatch(strings.TrimSpace(rules.Fold(text)))
	if match == nil {
		return s.setBytes(text)
	}
	amount, err := strconv.ParseFloat(match[1], 64)
	if err != nil {
		return err
	}
	power := 1 + strings.Index(unitPrefixes, strings.ToLower(match[2]))
	base := 1000.0
	if match[3] != "" {
		base = 1024
	}
	bytes := min(amount*math.Pow(base, float64(power)), largestSize)
	*s = max(size(bytes), 1)
	return nil
}

func (s *size) setBytes(text string) error {
	bytes, err := rules.ParseNumber("value", text)
	if err != nil || bytes < 1 {
		return errors.New("write a size as 500M, 4G or a number of bytes")
	}
	*s = size(bytes)
	return nil
}

// An interval is a flag such as 10m, or a number of seconds.
type interval time.Duration

func (*interval) Type() string     { return "TIME" }
func (i *interval) String() string { return time.Duration(*i).String() }

func (i *interval) Set(text string) error {
	text = strings.ReplaceAll(rules.Fold(text), " ", "")
	hasUnit := strings.Trim(text, "0123456789.") != ""
	if !hasUnit {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 {
		return errors.New("write a time as 30s, 10m or 2h")
	}
	*i = interval(duration)
	return nil
}
