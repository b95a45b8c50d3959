package files

import (
	"math"

	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

const callsHeader = `enum {
	O_RDONLY, O_WRONLY, O_RDWR, O_ACCMODE, O_NONBLOCK, O_APPEND = 8, O_SYNC = 0x80, O_CREAT = 0x200, O_TRUNC = 0x400, O_EXCL = 0x800,
	O_EVTONLY = 0x8000, O_CLOEXEC = 0x1000000,
};
enum { SEEK_SET, SEEK_CUR, SEEK_END };
enum {
	S_IFMT = 0170000, S_IFDIR = 040000, S_IFREG = 0100000, S_IFLNK = 0120000, S_IRWXU = 0700, S_IRUSR = 0400, S_IWUSR = 0200, S_IXUSR = 0100,
	S_IRWXG = 070, S_IRGRP = 040, S_IWGRP = 020, S_IXGRP = 010, S_IRWXO = 7, S_IROTH = 4, S_IWOTH = 2, S_IXOTH = 1,
};
struct stat {
	int32_t st_dev; mode_t st_mode; uint16_t st_nlink; uint64_t st_ino; uid_t st_uid; gid_t st_gid; int32_t st_rdev;
	struct timespec st_atimespec, st_mtimespec, st_ctimespec, st_birthtimespec;
	off_t st_size, st_blocks; int32_t st_blksize; uint32_t st_flags, st_gen; int32_t st_lspare; int64_t st_qspare[2];
};
#define st_atime st_atimespec.tv_sec
#define st_mtime st_mtimespec.tv_sec
#define st_ctime st_ctimespec.tv_sec
#define st_birthtime st_birthtimespec.tv_sec
#define S_ISDIR(m) (((m) & S_IFMT) == S_IFDIR)
#define S_ISREG(m) (((m) & S_IFMT) == S_IFREG)
#define S_ISLNK(m) (((m) & S_IFMT) == S_IFLNK)`

// The flags of open.
const (
	writeOnly, readAndWrite, accessMode      = 1, 2, 3
	appending, creating, emptying, exclusive = 8, 0x200, 0x400, 0x800
	withoutEffect                            = 4 | 0x80 | 0x8000 | 0x1000000 // O_NONBLOCK, O_SYNC, O_EVTONLY and O_CLOEXEC
)

// declareCalls declares the system calls that open, read, write and describe a file.
func declareCalls(lib *vm.Library) {
	lib.Header(callsHeader)
	lib.Func("int open(const char *path, int flags, ...)", func(c *vm.Call) vm.Value {
		const umask = 0o022
		flags := c.Int(1)
		if flags&^(accessMode|appending|creating|emptying|exclusive|withoutEffect) != 0 {
			c.Lacks("these flags of open")
		}
		number, err := open(c, c.Str(0), int(flags), int(c.Int(2))&0o777&^umask)
		return result(c, number, err)
	})
	lib.Func("int close(int descriptor)", func(c *vm.Call) vm.Value { return result(c, 0, Close(c, fileArg(c))) })
	lib.Func("ssize_t read(int descriptor, void *buffer, size_t size)", func(c *vm.Call) vm.Value {
		bytes, err := ReadFrom(c, int(c.Int(0)), c.Uint(2))
		c.SetBytes(c.Arg(1), bytes)
		return result(c, len(bytes), err)
	})
	lib.Func("ssize_t write(int descriptor, const void *buffer, size_t size)", func(c *vm.Call) vm.Value {
		bytes := c.Bytes(c.Arg(1), c.Uint(2))
		return result(c, len(bytes), WriteTo(c, int(c.Int(0)), bytes))
	})
	lib.Func("ssize_t pread(int descriptor, void *buffer, size_t size, off_t offset)", func(c *vm.Call) vm.Value {
		return atOffset(c, 3, func(d *Descriptor) (int, Errno) {
			bytes, err := d.read(c.Uint(2))
			c.SetBytes(c.Arg(1), bytes)
			return len(bytes), err
		})
	})
	lib.Func("ssize_t pwrite(int descriptor, const void *buffer, size_t size, off_t offset)", func(c *vm.Call) vm.Value {
		bytes := c.Bytes(c.Arg(1), c.Uint(2))
		return atOffset(c, 3, func(d *Descriptor) (int, Errno) { return len(bytes), d.write(c, bytes) })
	})
	lib.Func("int ftruncate(int descriptor, off_t length)", func(c *vm.Call) vm.Value {
		return atOffset(c, 1, func(d *Descriptor) (int, Errno) { return 0, d.Truncate(c) })
	})
	lib.Func("off_t lseek(int descriptor, off_t offset, int whence)", func(c *vm.Call) vm.Value {
		return onFile(c, func(d *Descriptor) (int, Errno) {
			origins := [...]int{0, d.offset, d.Size()}
			if c.Uint(2) >= uint64(len(origins)) {
				return 0, Invalid
			}
			err := d.MoveTo(uint64(origins[c.Uint(2)]) + c.Uint(1))
			return d.offset, err
		})
	})
	lib.Func("int fstat(int descriptor, struct stat *status)", func(c *vm.Call) vm.Value {
		return onFile(c, func(d *Descriptor) (int, Errno) { return 0, d.node.describe(c, c.Arg(1)) })
	})
	for _, name := range []string{"stat", "lstat"} {
		lib.Func("int "+name+"(const char *path, struct stat *status)", func(c *vm.Call) vm.Value {
			n, err := Find(c, c.Str(0), name == "stat")
			if err == 0 {
				err = n.describe(c, c.Arg(1))
			}
			return result(c, 0, err)
		})
	}
	lib.Func("int utimes(const char *path, const struct timeval *times)", func(c *vm.Call) vm.Value {
		name, date := c.Str(0), native.Now(c)
		if c.Bool(1) {
			modified := c.Arg(1).Add(2 * native.WordSize)
			date = float64(c.Load(modified, vm.Word).Int()-native.SecondsTo2001) + float64(c.Load(modified.Add(native.WordSize), vm.Int32).Int())/1e6
		}
		return result(c, 0, SetAttributes(c, name, func(a *Attributes) { a.Modified = date }))
	})
	lib.Func("int unlink(const char *path)", func(c *vm.Call) vm.Value { return result(c, 0, remove(c, c.Str(0), false)) })
}

// fileArg returns the first argument, a descriptor, for a call that hotpage has only for files.
func fileArg(c *vm.Call) int {
	number := int(c.Int(0))
	if number >= StandardInput && number < firstDescriptor {
		c.Lacks("this use of a standard stream")
	}
	return number
}

// onFile makes a call on the file whose descriptor is the first argument.
func onFile(c *vm.Call, call func(*Descriptor) (int, Errno)) vm.Value {
	d := Opened(c, fileArg(c))
	if d == nil {
		return result(c, 0, BadFile)
	}
	n, err := call(d)
	return result(c, n, err)
}

// atOffset is onFile with a copy of the descriptor, whose offset is an argument.
func atOffset(c *vm.Call, argument int, call func(*Descriptor) (int, Errno)) vm.Value {
	return onFile(c, func(d *Descriptor) (int, Errno) {
		moved := Descriptor{node: d.node, reads: d.reads, writes: d.writes}
		if err := moved.MoveTo(c.Uint(argument)); err != 0 {
			return 0, err
		}
		return call(&moved)
	})
}

// open opens a file, and returns the lowest free number. A file that it creates gets the permissions.
func open(c *vm.Call, name string, flags, permissions int) (int, Errno) {
	s, mode := enter(c, core.Write), flags&accessMode
	d := &Descriptor{reads: mode != writeOnly, writes: mode == writeOnly || mode == readAndWrite, appends: flags&appending != 0}
	onlyNew := flags&creating != 0 && flags&exclusive != 0
	at, err := s.locate(c, name, !onlyNew)
	creates := err == 0 && at.node == nil && flags&creating != 0
	if !creates {
		at, err = s.existing(c, name, !onlyNew)
	}
	d.node = at.node
	switch {
	case mode == accessMode:
		return -1, Invalid
	case err != 0:
		return -1, err
	case creates && at.folder.Permissions&0o200 == 0:
		return -1, Denied
	case creates:
		d.node = create(c, File)
		d.node.Permissions = permissions
		at.put(c, d.node)
	case onlyNew:
		return -1, Exists
	case d.node.Kind == Folder && (d.writes || flags&emptying != 0):
		return -1, IsFolder
	case (d.writes || flags&emptying != 0) && d.node.Permissions&0o200 == 0, d.reads && d.node.Permissions&0o400 == 0:
		return -1, Denied
	}
	number := s.add(d)
	if creates {
		at.folder.notify(c, writeEvent)
	} else if flags&emptying != 0 {
		d.node.resize(c, 0)
	}
	return number, 0
}

// describe fills in a struct stat. Its times of access and of change are that of the last modification.
func (n *Node) describe(c *vm.Call, status vm.Value) Errno {
	if !status.Bool() {
		return BadAddress
	}
	const device, user, sector = 1, 501, 512
	mode := [...]int{File: 0o100000, Folder: 0o040000, Link: 0o120000}[n.Kind] | n.Permissions
	words := []vm.Value{vm.Int(device | int64(mode)<<32 | 1<<48), vm.Int(n.number), vm.Int(int64(user | user<<32)), vm.Nil}
	for _, date := range [...]float64{n.Modified, n.Modified, n.Modified, n.Created} {
		seconds := math.Floor(date)
		words = append(words, vm.Int(int64(seconds)+native.SecondsTo2001), vm.Int(int64((date-seconds)*1e9)))
	}
	blocks := (len(n.bytes) + BlockSize - 1) / BlockSize
	words = append(words, vm.Int(n.Size()), vm.Int(blocks*(BlockSize/sector)), vm.Int(BlockSize), vm.Nil, vm.Nil, vm.Nil)
	c.StoreStruct(status, len(words)*native.WordSize, vm.Struct(words...), false)
	return 0
}
