package libc

import (
	"fmt"

	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// Declare adds the C library.
func Declare(lib *vm.Library) {
	lib.Functions(vm.Immutable, declareProcess, declareAllocation, declareConversions, declareCSorting, declareCStrings, declareMath, declareBrokenDownTime, declareMachine, declareBacktraces, declareDigests)
	lib.Functions(vm.Modelled, declareRandom, declareAssert, declareOutput, declareClocks, declareAtomics, declareAtomicQueues)
}

func declareProcess(lib *vm.Library) {
	lib.Header(`#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define errno (*__error())
enum {
	EPERM = 1, ENOENT = 2, ESRCH = 3, EINTR = 4, EIO = 5, EBADF = 9, EDEADLK = 11, ENOMEM = 12, EACCES = 13, EFAULT = 14, EBUSY = 16, EEXIST = 17,
	EINVAL = 22, EDOM = 33, ERANGE = 34, EAGAIN = 35, ENOTSUP = 45, ETIMEDOUT = 60, ENOSYS = 78, ECANCELED = 89,
};`)
	lib.Func("int *__error(void)", errnoAddress)
	lib.Func("void *__hotpage_thread_local(void *template)", threadLocal)
	lib.Func("char *strerror(int code)", func(c *vm.Call) vm.Value {
		text, known := errorTexts[c.Int(0)]
		if !known {
			c.Lacks(fmt.Sprintf("the text of error %d", c.Int(0)))
		}
		return c.NewCString(text)
	})
	lib.Func("pid_t getpid(void)", native.Constant(vm.Int(native.ProcessID)))
	lib.Func("char *getenv(const char *name)", native.Constant(vm.Nil)) // a program has no environment
	lib.Void("void exit(int status)", func(c *vm.Call) { c.Exit(int(c.Int(0))) })
	lib.Void("void _exit(int status)", func(c *vm.Call) { c.ExitAtOnce(int(c.Int(0))) })
	lib.Func("int atexit(void (*function)(void))", func(c *vm.Call) vm.Value {
		c.AtExit(c.FunctionOf(c.Arg(0)))
		return vm.Int(0)
	}).Is(vm.ThreadSafe)
	lib.Void("void abort(void)", func(c *vm.Call) { c.Crash("SIGABRT: the program called abort()") })
	lib.Void("void __builtin_trap(void)", func(c *vm.Call) { c.Crash("EXC_BREAKPOINT: the program reached __builtin_trap()") })
	lib.Void("void __builtin_unreachable(void)", func(c *vm.Call) { c.Crash("the program reached __builtin_unreachable()") })
}

// errorTexts are for the errors that natives report.
var errorTexts = map[int64]string{
	0: "Undefined error: 0", 1: "Operation not permitted", 2: "No such file or directory", 3: "No such process", 9: "Bad file descriptor",
	11: "Resource deadlock avoided", 13: "Permission denied", 14: "Bad address", 16: "Resource busy", 17: "File exists", 20: "Not a directory", 21: "Is a directory",
	22: "Invalid argument", 34: "Result too large", 35: "Resource temporarily unavailable", 60: "Operation timed out",
	62: "Too many levels of symbolic links", 63: "File name too long", 93: "Attribute not found",
}
