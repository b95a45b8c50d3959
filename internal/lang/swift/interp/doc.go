// Package interp compiles a checked Swift function to Go closures, and puts in the retains and
// releases that the compiler would at -Onone. A function is compiled when it is first called, once
// for each list of generic arguments, and all runs share the result.
//
// # Counting
//
// An expression is compiled in one of three ways:
//
//	owned     its value is the caller's to release
//	borrowed  its value lasts through other code: it is a constant's, or else is held in a temporary slot
//	peeked    its value is good only until anything else runs, which is enough to take a part of it
//
// Arguments are borrowed, so a temporary dies right after its call, the last first. A variable
// dies at the end of its block, in reverse order among the defers. A constant whose value has an
// owner that outlives it borrows the value, where no trace could tell (see lend).
//
// # Leaving early
//
// A throw sets the frame's error, and each expression that can see one returns at once, after
// releasing its temporaries. An optional chain that meets nil leaves in the same way. Expressions
// that can do neither make no tests.
//
// # Speed
//
// A call of a closure costs more than most of what one does. So the commonest statements are data (see step), a
// plain variable is read in place (see input), and an element of a collection is changed where it is (see located).
// A frame costs more again. A function that only computes a value has an [rt.Formula], and a call
// whose arguments are plain evaluates that in the caller's frame (see link).
//
// # Async code
//
// A task is a coroutine, so an await is a call. An async function hops to its actor on entry and
// after each async call.
package interp
