package files

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// The folders of the simulated app.
const (
	Home      = "/var/mobile/app"
	Temporary = Home + "/tmp"
	Bundle    = "/var/containers/app.app"
)

// Darwin's limits on a name, a path and a chain of symbolic links.
const maxName, maxPath, maxLinks = 255, 1024, 32

// An Errno is why an operation failed. It is zero if it did not.
type Errno int

// The failures.
const (
	NotPermitted Errno = 1
	NoEntry      Errno = 2
	BadFile      Errno = 9
	Denied       Errno = 13
	BadAddress   Errno = 14
	Exists       Errno = 17
	NotFolder    Errno = 20
	IsFolder     Errno = 21
	Invalid      Errno = 22
	TooSmall     Errno = 34
	WouldBlock   Errno = 35
	TooManyLinks Errno = 62
	NameTooLong  Errno = 63
	NoAttribute  Errno = 93
)

// A Kind is what a [Node] is.
type Kind uint8

// The kinds.
const (
	File Kind = iota
	Folder
	Link
)

// A Node is a file, a folder or a symbolic link.
type Node struct {
	Kind Kind
	Attributes

	number   int    // of its inode
	bytes    []byte // a file's contents, or a link's destination
	children map[string]*Node
	extended map[string]string
	watchers []*watcher
	lock     advisoryLock
	// changed orders those who find the node after those who changed it, and removed does so for the names that a folder has lost.
	changed, removed core.Clock
	contents         core.Cell
}

// Attributes are those that a program can set. The dates are as NSDate has them.
type Attributes struct {
	Created, Modified float64
	Permissions       int
	Protection        string
}

// Size returns the length of a file.
func (n *Node) Size() int {
	if n.Kind == Folder {
		const perEntry = 32 // as on APFS, which counts . and .. too
		return perEntry * (len(n.children) + 2)
	}
	return len(n.bytes)
}

// Destination returns where a link leads.
func (n *Node) Destination() string { return string(n.bytes) }

// system is the file system of one run.
type system struct {
	vm.Unordered
	resource core.Resource
	root     *Node
	nodes    int           // how many have been made
	date     float64       // of the latest change
	open     []*Descriptor // by number, from firstDescriptor; nil where one was closed
}

// enter is the scheduling point before an operation.
func enter(c *vm.Call, access core.Access) *system {
	s := vm.Shared[system](c)
	if s.root == nil {
		s.root = s.newNode(Folder, native.LaunchDate)
		for _, folder := range []string{Temporary, Home + "/Documents", Home + "/Library/Caches", Home + "/Library/Preferences", "/tmp", Bundle} {
			s.plant(folder, Folder)
		}
		for _, resource := range c.Settings().Resources {
			s.plant(Bundle+"/"+resource.Name, File).bytes = slices.Clip(resource.Bytes)
		}
	}
	if access == core.Read {
		native.Model(c).Point(&s.resource, access)
		return s
	}
	date := native.Now(c) // other tasks may run, so it cannot be read within the step
	native.Model(c).Point(&s.resource, access)
	s.date = date
	return s
}

// now returns the date of the change that is being made.
func now(c *vm.Call) float64 { return vm.Shared[system](c).date }

func (s *system) newNode(kind Kind, date float64) *Node {
	s.nodes++
	n := &Node{Kind: kind, number: s.nodes, Attributes: Attributes{Created: date, Modified: date, Permissions: 0o644}}
	if kind == Folder {
		n.children, n.Permissions = map[string]*Node{}, 0o755
	}
	return n
}

// plant makes something that is there when the run starts.
func (s *system) plant(name string, kind Kind) *Node {
	if name == "/" {
		return s.root
	}
	folder, base := s.plant(path.Dir(name), Folder), path.Base(name)
	if folder.children[base] == nil {
		folder.children[base] = s.newNode(kind, native.LaunchDate)
	}
	return folder.children[base]
}

// A place is a name in a folder. Its node is nil if nothing has that name.
type place struct {
	folder, node *Node
	path         string // with no link in it
}

// Clean returns the absolute form of a path. The current folder is the root, as an app's is.
func Clean(name string) string { return path.Join("/", name) }

// locate walks to a path. It follows a link at the end only if asked to.
func (s *system) locate(c *vm.Call, name string, follow bool) (place, Errno) {
	switch {
	case name == "":
		return place{}, NoEntry
	case len(name) >= maxPath:
		return place{}, NameTooLong
	}
	at, rest := place{node: s.root, path: "/"}, Clean(name)[1:]
	for links := 0; rest != ""; {
		var base string
		base, rest, _ = strings.Cut(rest, "/")
		switch {
		case at.node == nil:
			return place{}, NoEntry
		case at.node.Kind != Folder:
			return place{}, NotFolder
		case len(base) > maxName:
			return place{}, NameTooLong
		}
		next := place{at.node, at.node.children[base], path.Join(at.path, base)}
		if next.node == nil {
			native.Model(c).Acquire(&at.node.removed)
		} else {
			native.Model(c).Acquire(&next.node.changed)
		}
		if next.node != nil && next.node.Kind == Link && (follow || rest != "") {
			links++
			if links > maxLinks {
				return place{}, TooManyLinks
			}
			destination := next.node.Destination()
			if !path.IsAbs(destination) {
				destination = path.Join(at.path, destination)
			}
			next, rest = place{node: s.root, path: "/"}, path.Join(destination, rest)[1:]
		}
		at = next
	}
	return at, 0
}

// existing is locate for a path that must lead somewhere.
func (s *system) existing(c *vm.Call, name string, follow bool) (place, Errno) {
	at, err := s.locate(c, name, follow)
	if err == 0 && at.node == nil {
		err = NoEntry
	}
	if err == NoEntry && name != "" && !isOwn(Clean(name)) {
		native.NoteGap(c, "no real file is reached, and the run's own file system has no "+Clean(name))
	}
	return at, err
}

// isOwn reports whether a path is in the app's own folders, where a new app has nothing on a device either.
func isOwn(name string) bool {
	return strings.HasPrefix(name, Home+"/") || strings.HasPrefix(name, "/tmp/")
}

// writable is locate for a path whose entry is about to change.
func (s *system) writable(c *vm.Call, name string, follow bool) (place, Errno) {
	at, err := s.locate(c, name, follow)
	if err == 0 && (at.folder == nil || at.folder.Permissions&0o200 == 0) {
		err = Denied
	}
	return at, err
}

// put gives a place another node, or none.
func (at place) put(c *vm.Call, n *Node) {
	t := native.Model(c)
	if n == nil {
		delete(at.folder.children, path.Base(at.path))
		t.Publish(&at.folder.removed)
	} else {
		at.folder.children[path.Base(at.path)] = n
		t.Publish(&n.changed)
	}
	at.folder.Modified = now(c)
}

func create(c *vm.Call, kind Kind) *Node {
	const size = 512 // about what a node takes
	c.Need(size)
	return vm.Shared[system](c).newNode(kind, now(c))
}

// Find returns the node at a path, for a look at it in the same step.
func Find(c *vm.Call, name string, follow bool) (*Node, Errno) {
	at, err := enter(c, core.Read).existing(c, name, follow)
	return at.node, err
}

// SetAttributes changes the attributes of what is at a path.
func SetAttributes(c *vm.Call, name string, change func(*Attributes)) Errno {
	at, err := enter(c, core.Write).existing(c, name, true)
	if err == 0 {
		change(&at.node.Attributes)
		native.Model(c).Publish(&at.node.changed)
		at.node.notify(c, attributesEvent)
	}
	return err
}

// List returns the sorted names in a folder, and with deep the paths of all that is beneath it.
func List(c *vm.Call, name string, deep bool) (names []string, err Errno) {
	at, err := enter(c, core.Read).existing(c, name, true)
	switch {
	case err != 0:
		return nil, err
	case at.node.Kind != Folder:
		return nil, NotFolder
	}
	var visit func(folder *Node, prefix string)
	visit = func(folder *Node, prefix string) {
		native.Model(c).Acquire(&folder.removed)
		for _, base := range slices.Sorted(maps.Keys(folder.children)) {
			child := folder.children[base]
			native.Model(c).Acquire(&child.changed)
			names = append(names, prefix+base)
			if deep && child.Kind == Folder {
				visit(child, prefix+base+"/")
			}
		}
	}
	visit(at.node, "")
	c.Spend(len(names))
	return names, 0
}

// MakeFolder makes a folder. With parents it makes those too, and accepts one that exists.
func MakeFolder(c *vm.Call, name string, parents bool) Errno {
	return enter(c, core.Write).makeFolder(c, name, parents)
}

func (s *system) makeFolder(c *vm.Call, name string, parents bool) Errno {
	at, err := s.locate(c, name, true)
	if err == NoEntry && parents && name != "" {
		err = s.makeFolder(c, path.Dir(Clean(name)), true)
		if err == 0 {
			at, err = s.locate(c, name, true)
		}
	}
	switch {
	case err != 0:
		return err
	case at.node != nil && parents && at.node.Kind == Folder:
		return 0
	case at.node != nil:
		return Exists
	case at.folder.Permissions&0o200 == 0:
		return Denied
	}
	at.put(c, create(c, Folder))
	at.folder.notify(c, writeEvent)
	return 0
}

// MakeLink makes a symbolic link.
func MakeLink(c *vm.Call, name, destination string) Errno {
	at, err := enter(c, core.Write).vacant(c, name)
	if err == 0 {
		link := create(c, Link)
		link.bytes = []byte(destination)
		at.put(c, link)
		at.folder.notify(c, writeEvent)
	}
	return err
}

// vacant is writable for a path that must not be taken.
func (s *system) vacant(c *vm.Call, name string) (place, Errno) {
	at, err := s.writable(c, name, false)
	if err == 0 && at.node != nil {
		err = Exists
	}
	return at, err
}

// Remove removes what is at a path, with all that is in it.
func Remove(c *vm.Call, name string) Errno { return remove(c, name, true) }

func remove(c *vm.Call, name string, folders bool) Errno {
	at, err := enter(c, core.Write).writable(c, name, false)
	switch {
	case err != 0:
		return err
	case at.node == nil:
		return NoEntry
	case at.node.Kind == Folder && !folders:
		return NotPermitted
	}
	at.put(c, nil)
	for _, n := range at.node.withDescendants(nil) {
		n.notify(c, deleteEvent)
	}
	at.folder.notify(c, writeEvent)
	return 0
}

func (n *Node) withDescendants(all []*Node) []*Node {
	for _, base := range slices.Sorted(maps.Keys(n.children)) {
		all = n.children[base].withDescendants(all)
	}
	return append(all, n)
}

// ends returns the two places of a move or a copy.
func (s *system) ends(c *vm.Call, source, destination string) (from, to place, err Errno) {
	from, err = s.existing(c, source, false)
	if err == 0 {
		to, err = s.vacant(c, destination)
	}
	if err == 0 && (from.folder == nil || strings.HasPrefix(to.path, from.path+"/")) {
		err = Invalid
	}
	return from, to, err
}

// Move gives something another path, which must not be taken.
func Move(c *vm.Call, source, destination string) Errno {
	from, to, err := enter(c, core.Write).ends(c, source, destination)
	if err == 0 {
		from.put(c, nil)
		to.put(c, from.node)
		from.node.notify(c, renameEvent)
		from.folder.notify(c, writeEvent)
		to.folder.notify(c, writeEvent)
	}
	return err
}

// Copy copies something to a path that must not be taken.
func Copy(c *vm.Call, source, destination string) Errno {
	from, to, err := enter(c, core.Write).ends(c, source, destination)
	if err == 0 {
		to.put(c, from.node.clone(c))
		to.folder.notify(c, writeEvent)
	}
	return err
}

func (n *Node) clone(c *vm.Call) *Node {
	twin := create(c, n.Kind)
	c.Need(len(n.bytes))
	twin.Attributes, twin.bytes, twin.extended = n.Attributes, n.snapshot(), maps.Clone(n.extended)
	for _, base := range slices.Sorted(maps.Keys(n.children)) {
		twin.children[base] = n.children[base].clone(c)
	}
	return twin
}
