package foundation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lib/foundation/nsvalue"
	"github.com/hotpage-sim/hotpage/internal/lib/libc"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// logLine prints one line as NSLog does.
func logLine(c *vm.Call, text string) {
	if settings := c.Settings(); settings.LogPrefix {
		if !c.Th.IsMain() {
			native.Model(c).Process().ShowsNumber()
		}
		stamp := nsvalue.CalendarTime(native.LaunchDate + c.Th.Now().Seconds()).Format("2006-01-02 15:04:05.000")
		text = fmt.Sprintf("%s %s[%d:%d] %s", stamp, settings.Name, native.ProcessID, native.Model(c).Number(), text)
	}
	native.Print(c, strings.TrimSuffix(text, "\n")+"\n")
}

// asksProgram reports whether printing v with %@ would ask for a description that may autorelease.
func asksProgram(v vm.Value) bool {
	o := v.Object()
	return o != nil && o.Class() != nil && !native.IsString(o) && !nsvalue.IsNumber(o)
}

func logFormatted(c *vm.Call, template string, args []vm.Value) {
	if !slices.ContainsFunc(args, asksProgram) {
		logLine(c, libc.Format(c, template, args))
		return
	}
	pool := c.PushOwnPool() // so that logging an object adds nothing to the program's own pools
	text := libc.Format(c, template, args)
	c.PopPool(pool)
	logLine(c, text)
}

func declareLog(lib *vm.Library) {
	declareOSLog(lib)
	log := func(c *vm.Call, args []vm.Value) { logFormatted(c, native.GoString(c, c.Obj(0)), args) }
	lib.Void("void NSLog(NSString *format, ...)", func(c *vm.Call) { log(c, c.Rest(1)) })
	lib.Void("void NSLogv(NSString *format, va_list args)", func(c *vm.Call) { log(c, c.VaList(1)) })
}
