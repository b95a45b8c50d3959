package files

import (
	"maps"
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lib/libc"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// BlockSize is the unit in which files take up space.
const BlockSize = 4096

const posixHeader = `
enum { STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO };
enum { LOCK_SH = 1, LOCK_EX = 2, LOCK_NB = 4, LOCK_UN = 8 };
enum { XATTR_NOFOLLOW = 1, XATTR_CREATE = 2, XATTR_REPLACE = 4 };
enum { ENOTDIR = 20, EISDIR = 21, ENOSPC = 28, EWOULDBLOCK = 35, ELOOP = 62, ENAMETOOLONG = 63, ENOATTR = 93 };
struct iovec { void *iov_base; size_t iov_len; };
struct statfs { uint32_t f_bsize; int32_t f_iosize; char f_mntonname[8]; };
`

// Declare adds the C functions that work on files.
func Declare(lib *vm.Library) {
	lib.Header(watchHeader)
	lib.Header(posixHeader)
	lib.Functions(vm.Modelled, declareDescriptors, declareCalls, declareExtendedAttributes)
}

// result returns n or, having set errno, -1.
func result(c *vm.Call, n int, err Errno) vm.Value {
	if err != 0 {
		libc.SetErrno(c, int(err))
		return vm.Int(-1)
	}
	return vm.Int(n)
}

func declareDescriptors(lib *vm.Library) {
	lib.Func("int flock(int descriptor, int operation)", func(c *vm.Call) vm.Value { return result(c, 0, flock(c)) })
	lib.Func("int fsync(int descriptor)", func(c *vm.Call) vm.Value {
		if Opened(c, int(c.Int(0))) == nil {
			return result(c, 0, BadFile)
		}
		return vm.Int(0)
	})
	lib.Func("ssize_t writev(int descriptor, const struct iovec *parts, int count)", func(c *vm.Call) vm.Value {
		var bytes []byte
		for i := range c.Int(2) {
			part := c.Arg(1).Add(2 * native.WordSize * i)
			bytes = append(bytes, c.Bytes(c.Load(part, vm.Word), c.Load(part.Add(native.WordSize), vm.Word).Uint())...)
		}
		return result(c, len(bytes), WriteTo(c, int(c.Int(0)), bytes))
	})
	lib.Func("int getmntinfo(struct statfs **mounts, int flags)", func(c *vm.Call) vm.Value {
		const bestTransfer = 1 << 20
		mount := c.Malloc(16)
		c.Store(mount, vm.Uint32, vm.Int(BlockSize))
		c.Store(mount.Add(4), vm.Int32, vm.Int(bestTransfer))
		c.SetBytes(mount.Add(8), []byte("/"))
		c.Store(c.Arg(0), vm.Word, mount)
		return vm.Int(1)
	})
}

// The options of the functions on extended attributes.
const noFollow, onlyCreate, onlyReplace = 1, 2, 4

// attributeAt finds the node and the attribute that the first two arguments name.
func attributeAt(c *vm.Call, access core.Access, options int64) (n *Node, key string, found bool, err Errno) {
	name, key := c.Str(0), c.Str(1)
	at, err := enter(c, access).existing(c, name, options&noFollow == 0)
	if err != 0 {
		return nil, key, false, err
	}
	_, found = at.node.extended[key]
	return at.node, key, found, 0
}

// give copies bytes to a buffer, unless that is NULL, and returns their length.
func give(c *vm.Call, bytes []byte, buffer vm.Value, size uint64) vm.Value {
	if !buffer.Bool() {
		return vm.Int(len(bytes))
	}
	if size < uint64(len(bytes)) {
		return result(c, 0, TooSmall)
	}
	c.SetBytes(buffer, bytes)
	return vm.Int(len(bytes))
}

func declareExtendedAttributes(lib *vm.Library) {
	const names = "(const char *path, const char *name, "
	lib.Func("ssize_t getxattr"+names+"void *value, size_t size, uint32_t position, int options)", func(c *vm.Call) vm.Value {
		n, key, found, err := attributeAt(c, core.Read, c.Int(5))
		switch {
		case err != 0:
			return result(c, 0, err)
		case !found:
			return result(c, 0, NoAttribute)
		}
		return give(c, []byte(n.extended[key]), c.Arg(2), c.Uint(3))
	})
	lib.Func("ssize_t listxattr(const char *path, char *names, size_t size, int options)", func(c *vm.Call) vm.Value {
		name := c.Str(0)
		at, err := enter(c, core.Read).existing(c, name, c.Int(3)&noFollow == 0)
		if err != 0 {
			return result(c, 0, err)
		}
		var list []byte
		for _, key := range slices.Sorted(maps.Keys(at.node.extended)) {
			list = append(append(list, key...), 0)
		}
		return give(c, list, c.Arg(1), c.Uint(2))
	})
	lib.Func("int setxattr"+names+"const void *value, size_t size, uint32_t position, int options)", func(c *vm.Call) vm.Value {
		value := string(c.Bytes(c.Arg(2), c.Uint(3)))
		n, key, found, err := attributeAt(c, core.Write, c.Int(5))
		switch {
		case err != 0:
			return result(c, 0, err)
		case found && c.Int(5)&onlyCreate != 0:
			return result(c, 0, Exists)
		case !found && c.Int(5)&onlyReplace != 0:
			return result(c, 0, NoAttribute)
		case n.extended == nil:
			n.extended = map[string]string{}
		}
		n.extended[key] = value
		native.Model(c).Publish(&n.changed)
		n.notify(c, attributesEvent)
		return vm.Int(0)
	})
	lib.Func("int removexattr"+names+"int options)", func(c *vm.Call) vm.Value {
		n, key, found, err := attributeAt(c, core.Write, c.Int(2))
		switch {
		case err != 0:
			return result(c, 0, err)
		case !found:
			return result(c, 0, NoAttribute)
		}
		delete(n.extended, key)
		native.Model(c).Publish(&n.changed)
		n.notify(c, attributesEvent)
		return vm.Int(0)
	})
}
