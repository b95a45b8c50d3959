package files

import (
	"path"
	"slices"
	"time"

	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// A file's bytes are shared with those who wrote or read them, and with every run if it is a resource.
// So they are never changed where they lie. A file only grows into room that no snapshot reaches.

func (n *Node) snapshot() []byte { return slices.Clip(n.bytes) }

// Read returns the contents of a file, which must not be changed.
func Read(c *vm.Call, name string) ([]byte, Errno) {
	at, err := enter(c, core.Read).existing(c, name, true)
	switch {
	case err != 0:
		return nil, err
	case at.node.Kind == Folder:
		return nil, IsFolder
	case at.node.Permissions&0o400 == 0:
		return nil, Denied
	}
	contents := at.node.snapshot()
	at.report(c, native.Model(c).Load(&at.node.contents))
	return contents, 0
}

func (at place) report(c *vm.Call, race *core.Race) {
	if race != nil {
		native.Model(c).ReportRace(race, path.Base(at.path), "the file "+at.path, "A file that is not written atomically is empty, or half written, for a moment.")
	}
}

// A Writing is a way to write a whole file.
type Writing uint8

// The ways.
const (
	InPlace    Writing = iota
	Atomically         // a new file takes the old one's name in one step
	IfAbsent           // in place, but only if nothing has the name
)

// Write gives a file its contents, which the caller must not change afterwards.
func Write(c *vm.Call, name string, contents []byte, how Writing) Errno {
	native.TakeTime(c, time.Millisecond)
	at, err := enter(c, core.Write).writable(c, name, how == InPlace)
	n := at.node
	switch {
	case err != 0:
		return err
	case n != nil && how == IfAbsent:
		return Exists
	case n != nil && n.Kind == Folder:
		return IsFolder
	case n != nil && how == InPlace && n.Permissions&0o200 == 0:
		return Denied
	case how == Atomically:
		n = create(c, File)
		n.bytes = slices.Clip(contents)
		at.put(c, n)
		at.node.notify(c, deleteEvent)
		at.folder.notify(c, writeEvent)
		return 0
	case n == nil:
		n = create(c, File)
		at.put(c, n)
		at.folder.notify(c, writeEvent)
	case len(contents) == 0:
		n.resize(c, 0)
	default:
		n.bytes, n.Modified = nil, now(c)
	}
	if len(contents) > 0 {
		at.report(c, native.Model(c).Store(&n.contents))
		at.node.notify(c, attributesEvent) // of the file that was emptied, if there was one
		enter(c, core.Write)
		n.overwrite(c, 0, contents)
		n.notify(c, writeEvent|extendEvent)
	}
	return 0
}

// resize cuts a file, or extends it with zeros.
func (n *Node) resize(c *vm.Call, size int) {
	n.bytes = slices.Clip(n.bytes[:min(size, len(n.bytes))])
	n.overwrite(c, size, nil)
	native.Model(c).Publish(&n.changed)
	n.notify(c, attributesEvent)
}

// overwrite puts bytes at an offset, and fills any hole before them with zeros.
func (n *Node) overwrite(c *vm.Call, offset int, bytes []byte) {
	n.Modified = now(c)
	switch end := offset + len(bytes); {
	case offset == 0 && len(n.bytes) == 0:
		n.bytes = slices.Clip(bytes)
	case offset >= len(n.bytes):
		c.Need(end - len(n.bytes))
		n.bytes = append(append(n.bytes, make([]byte, offset-len(n.bytes))...), bytes...)
	default:
		c.Need(max(end, len(n.bytes)))
		n.bytes = slices.Concat(n.bytes[:offset], bytes, n.bytes[min(end, len(n.bytes)):])
	}
}
