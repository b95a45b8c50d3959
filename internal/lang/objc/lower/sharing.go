package lower

import "github.com/hotpage-sim/hotpage/internal/lang/objc/ir"

// A __block variable often only carries a result out of a dispatch_sync. Its function waits
// while the block runs, so no access to it can race, and none needs a scheduling point.

// markAwaited marks the block of a call that only runs it and waits for that.
func markAwaited(call *ir.Call) {
	callee, ok := call.Callee.(*ir.FuncRef)
	if !ok || !callee.Func.Native || len(call.Args) != 2 {
		return
	}
	if name := callee.Func.Name; name != "dispatch_sync" && name != "dispatch_barrier_sync" {
		return
	}
	arg := call.Args[1]
	if cast, ok := arg.(*ir.Convert); ok {
		arg = cast.X
	}
	if block, ok := arg.(*ir.BlockLit); ok {
		block.Func.Awaited = true
	}
}

// markShared marks the __block variables that f may give to another task, by their address or in itself.
func markShared(f *ir.Func) {
	for _, v := range f.Locals {
		v.Shared = v.Shared || v.Cell && v.Addressed
	}
	for _, capture := range f.Captures {
		if v := capture.Inner; v.Cell && (v.Addressed || !f.Awaited) {
			v.Origin.Shared = true
		}
	}
}
