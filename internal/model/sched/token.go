package sched

import (
	"encoding/base32"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"strings"
)

// A token is its version, a dash, and these bytes in lower-case base 32:
//
//	program hash (2), profile hash (1), edition and flags (1), body, checksum (1)
//
// The body is empty for the usual schedule. Otherwise it is one of these, in uvarints:
//
//	a seed, and the number of decisions
//	a seed, the two sizes of a [PCT], and the number of decisions
//	for each deviation, the distance from the last and the option
//
// and then two bytes of the digest of all decisions and landmarks up to there. The [Edition]
// lets a token outlive the addition of scheduling points, and the digest shows
// when a replay has taken another course all the same.
//
// Version 1 has no edition, number of decisions or digest. Each of its
// deviations is followed by one byte of the picked task's ID.
const (
	version1, version2 = "v1", "v2"
	tokenHeader        = 4
	digestSize         = 2

	flagAnyTiming = 1
	flagSeed      = 2
	flagPCT       = 4
	flagsSparing  = flagSeed | flagPCT // the seed of [Random.ResetSparing]
	editionShift  = 3
)

var (
	tokenEncoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)
	errDamaged    = errors.New("the token is damaged or incomplete; copy all of it")
)

// An Identity is what a token holds for.
type Identity struct{ Program, Profile string }

func (id Identity) header() []byte {
	program := crc32.ChecksumIEEE([]byte(id.Program))
	return []byte{byte(program), byte(program >> 8), byte(crc32.ChecksumIEEE([]byte(id.Profile)))}
}

// Token returns the token that replays the run.
func (s *Sim) Token(id Identity) string {
	if s.config.token != "" && s.config.Fork == nil {
		return s.config.token
	}
	flags := byte(s.config.edition) << editionShift
	if s.config.AnyTiming {
		flags |= flagAnyTiming
	}
	var numbers []uint64
	covered := s.course
	if r, ok := s.config.Strategy.(*Random); ok && len(s.deviations) > 0 {
		flags |= flagSeed
		if r.sparing {
			flags |= flagsSparing
		}
		numbers = []uint64{r.seed, uint64(s.decisions)}
	} else if p, ok := s.config.Strategy.(*PCT); ok && len(s.deviations) > 1 {
		flags |= flagPCT
		numbers = []uint64{p.seed, uint64(p.size.all), uint64(p.size.plain), uint64(s.decisions)}
	} else {
		covered = s.deviated
		last := 0
		for _, d := range s.deviations {
			numbers = append(numbers, uint64(d.Index-last), uint64(d.Option))
			last = d.Index
		}
	}
	data := append(id.header(), flags)
	for _, n := range numbers {
		data = binary.AppendUvarint(data, n)
	}
	if numbers != nil {
		data = binary.LittleEndian.AppendUint16(data, covered.short())
	}
	return version2 + "-" + tokenEncoding.EncodeToString(append(data, byte(crc32.ChecksumIEEE(data))))
}

// UseToken sets the strategy, timing and edition of config to those of a token.
func (config *Config) UseToken(token string, id Identity) error {
	version, data, err := openToken(token, id)
	if err != nil {
		return err
	}
	flags, body := data[tokenHeader-1], &tokenBody{rest: data[tokenHeader:]}
	config.token, config.edition, config.AnyTiming = token, Edition1, flags&flagAnyTiming != 0
	if version == version2 {
		config.edition = Edition(flags >> editionShift)
		if config.edition > Latest {
			return errors.New("the token was made by a later version of hotpage")
		}
		config.expected.digest = body.takeDigest()
	}
	switch {
	case flags&flagsSparing == flagsSparing:
		random := new(Random)
		random.ResetSparing(body.number())
		config.Strategy = random
	case flags&flagSeed != 0:
		random := new(Random)
		random.Reset(body.number())
		config.Strategy = random
	case flags&flagPCT != 0:
		pct := new(PCT)
		pct.Reset(body.number(), RunSize{body.count(), body.count()})
		config.Strategy = pct
	default:
		script := body.deviations(version == version1)
		config.Strategy = script
		if n := len(script.rest); n > 0 && version == version2 {
			config.expected.decisions = script.rest[n-1].Index + 1
		}
	}
	if version == version2 && flags&(flagSeed|flagPCT) != 0 {
		config.expected.decisions = body.count()
	}
	if body.damaged || config.edition == 0 {
		return errDamaged
	}
	return nil
}

// openToken checks a token's version, checksum and identity, and returns its bytes without the checksum.
func openToken(token string, id Identity) (version string, data []byte, err error) {
	version, text, found := strings.Cut(token, "-")
	if !found || !strings.HasPrefix(version, "v") {
		return "", nil, fmt.Errorf("%q is not a schedule token", token)
	}
	if version != version1 && version != version2 {
		return "", nil, fmt.Errorf("the token is of version %s, and this hotpage reads %s and %s", version, version1, version2)
	}
	data, err = tokenEncoding.DecodeString(text)
	last := len(data) - 1
	if err != nil || last < tokenHeader || data[last] != byte(crc32.ChecksumIEEE(data[:last])) {
		return "", nil, errDamaged
	}
	want := id.header()
	if data[0] != want[0] || data[1] != want[1] {
		return "", nil, errors.New("the token was made for another program, or for another version of this one")
	}
	if data[2] != want[2] {
		return "", nil, fmt.Errorf("the token was made under another profile than %s", id.Profile)
	}
	return version, data[:last], nil
}

// A tokenBody is what is left to read of a token. Reading past its end gives zeros, and marks it as damaged.
type tokenBody struct {
	rest    []byte
	damaged bool
}

func (b *tokenBody) fail() { b.rest, b.damaged = nil, true }

func (b *tokenBody) number() uint64 {
	v, n := binary.Uvarint(b.rest)
	if n <= 0 {
		b.fail()
		return 0
	}
	b.rest = b.rest[n:]
	return v
}

func (b *tokenBody) count() int { return int(b.number() & math.MaxInt32) }

// takeDigest removes the digest from the end of a body that is not empty.
func (b *tokenBody) takeDigest() uint16 {
	n := len(b.rest) - digestSize
	if n <= 0 {
		b.damaged = len(b.rest) > 0
		return 0
	}
	digest := binary.LittleEndian.Uint16(b.rest[n:])
	b.rest = b.rest[:n]
	return digest
}

func (b *tokenBody) deviations(withTasks bool) *replay {
	script := &replay{checksTasks: withTasks}
	for index := 0; len(b.rest) > 0; {
		index += b.count()
		d := Deviation{Index: index, Option: b.count()}
		if withTasks && len(b.rest) == 0 {
			b.fail()
		} else if withTasks {
			d.Task, b.rest = TaskID(b.rest[0]), b.rest[1:]
		}
		script.rest = append(script.rest, d)
	}
	return script
}
