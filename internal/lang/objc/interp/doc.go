// Package interp compiles a lowered program into Go closures, once, and runs it
// on package vm.
//
//	ir.Program --Compile--> Program: a vm.Image and a closure for each node
//	                        |-- Run on process 1
//	                        `-- Run on process 2, in parallel
//
// Every decision that the types allow is taken while compiling: which slot a
// variable has, how wide a load is, which selector a message carries. A closure
// holds only such constants and takes the frame as its argument,
// so all that changes belongs to one run.
//
// A scalar local whose address is never taken lives in a slot of its frame, where
// no other task can see it. Everything else lives in vm's memory and is reached
// through a pointer: aggregates, addressed and weak locals, __block variables,
// captures, ivars and globals.
//
// A statement returns how control left it, and each scope runs its cleanups on the
// way out. A jump into a scope sets the frame seeking, and each statement on
// the way in passes control towards the label. Only exceptions and jumps out of
// statement expressions use Go's panic, and a scope prepares for an exception only
// while a @try is open on its thread.
//
// A short function that makes a closure is marked go:noinline. Go would otherwise copy
// the closure into the caller, and then inline none of the calls inside the copy.
package interp
