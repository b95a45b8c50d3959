package files

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// The descriptors that a process starts with. The last two go to the program's output.
const (
	StandardInput = iota
	StandardOutput
	StandardError
	firstDescriptor
)

// A Descriptor is an open file. It goes on working when the file is moved or removed.
type Descriptor struct {
	node          *Node
	offset        int
	reads, writes bool
	appends       bool // each write goes at the end
}

// Open opens a file that exists, and returns the lowest free number.
func Open(c *vm.Call, name string, reads, writes bool) (int, Errno) {
	switch {
	case reads && writes:
		return open(c, name, readAndWrite, 0)
	case writes:
		return open(c, name, writeOnly, 0)
	}
	return open(c, name, 0, 0)
}

// add gives a descriptor the lowest free number.
func (s *system) add(d *Descriptor) int {
	i := slices.Index(s.open, nil)
	if i < 0 {
		i, s.open = len(s.open), append(s.open, nil)
	}
	s.open[i] = d
	return firstDescriptor + i
}

// Opened is the scheduling point before a use of a descriptor. It returns nil if the number is not an open file's.
func Opened(c *vm.Call, number int) *Descriptor {
	s := enter(c, core.Write)
	if i := number - firstDescriptor; i >= 0 && i < len(s.open) && s.open[i] != nil {
		native.Model(c).Acquire(&s.open[i].node.changed)
		return s.open[i]
	}
	return nil
}

// Close closes a descriptor, and gives up its lock.
func Close(c *vm.Call, number int) Errno {
	d := Opened(c, number)
	if d == nil {
		return BadFile
	}
	vm.Shared[system](c).open[number-firstDescriptor] = nil
	d.unlock(c)
	return 0
}

// WriteTo writes at a descriptor's offset. The caller must not change the bytes afterwards.
func WriteTo(c *vm.Call, number int, bytes []byte) Errno {
	if number == StandardOutput || number == StandardError {
		native.Print(c, string(bytes))
		return 0
	}
	d := Opened(c, number)
	if d == nil {
		return BadFile
	}
	return d.write(c, bytes)
}

func (d *Descriptor) write(c *vm.Call, bytes []byte) Errno {
	switch {
	case !d.writes:
		return BadFile
	case len(bytes) == 0:
		return 0
	case d.appends:
		d.offset = d.Size()
	}
	events := uint64(writeEvent)
	if d.offset+len(bytes) > d.Size() {
		events |= extendEvent
	}
	d.node.overwrite(c, d.offset, bytes)
	d.offset += len(bytes)
	native.Model(c).Publish(&d.node.changed)
	d.node.notify(c, events)
	return 0
}

// ReadFrom returns up to length bytes from a descriptor's offset. They must not be changed.
func ReadFrom(c *vm.Call, number int, length uint64) ([]byte, Errno) {
	if number == StandardInput {
		return nil, 0
	}
	d := Opened(c, number)
	if d == nil {
		return nil, BadFile
	}
	return d.read(length)
}

func (d *Descriptor) read(length uint64) ([]byte, Errno) {
	switch {
	case !d.reads:
		return nil, BadFile
	case d.node.Kind == Folder:
		return nil, IsFolder
	}
	rest := d.node.snapshot()[min(d.offset, len(d.node.bytes)):]
	rest = slices.Clip(rest[:min(length, uint64(len(rest)))])
	d.offset += len(rest)
	return rest, 0
}

// Size returns the length of the file.
func (d *Descriptor) Size() int { return d.node.Size() }

// Offset returns where the next read or write starts.
func (d *Descriptor) Offset() int { return d.offset }

// MoveTo sets the offset.
func (d *Descriptor) MoveTo(offset uint64) Errno {
	const largest = 1 << 55 // as on APFS
	if offset > largest {
		return Invalid
	}
	d.offset = int(offset)
	return 0
}

// Truncate cuts or extends the file to its offset.
func (d *Descriptor) Truncate(c *vm.Call) Errno {
	if !d.writes {
		return Invalid
	}
	d.node.resize(c, d.offset)
	return 0
}
