package core

import (
	"reflect"
	"unsafe"
)

// A search runs one program many times, and each run makes much the same threads,
// frames and objects. So a run that has ended can leave its memory to the next:
//
//	config.Memory = previous.Recycle()
//
// The memory has a slab for each type, as large as the runs so far have needed.
// [New] and [Make] take from it, and use Go's allocator once it is used up.

const (
	slabTypes = 1024 // a power of two, and well above the number of types that use New
	// maxSlabBytes bounds what a search keeps, and what a run cannot give back to the collector.
	maxSlabBytes = 256 << 10
	wordBytes    = int(unsafe.Sizeof(uintptr(0)))
	maxSlice     = 512 // a longer one would use up the slab for the rest
)

// Memory is what a run has left for the next. It serves one run at a time.
//
// Its code is shared by all types, and is not generic. A run is short and touches each type a few
// times, so a copy of the code for each would cost more in the processor's cache than it saves.
type Memory struct {
	slabs [slabTypes]slab // hashed by type
	inUse []*slab

	process Process
	check   func(steps int) bool // its method withinLimits
}

type slab struct {
	kind   unsafe.Pointer // Go's descriptor of a pointer to the type
	base   unsafe.Pointer
	stride int // bytes
	size   int
	wanted int // by this run; more than size once it is used up
	*slabType
}

// slabType is the part of a slab that [New] does not need.
type slabType struct {
	element  reflect.Type
	closures []any // for each value; see Bound
	lasting  any   // see Lasting
}

// New returns a zero T that is good until the run has ended and been looked at.
// Nothing that outlasts the run, such as its report or the compiled program, may point into it.
func New[T any](p *Process) *T {
	if first := p.takeOne((*T)(nil)); first != nil {
		return (*T)(first)
	}
	return new(T)
}

// Make is [New] for a slice.
func Make[T any](p *Process, n int) []T {
	if first := p.take((*T)(nil), n); first != nil {
		return unsafe.Slice((*T)(first), n)
	}
	return make([]T, n)
}

// Append is append for a slice that, like one from [Make], ends with the run.
func Append[T any](p *Process, list []T, element T) []T {
	if n := len(list); n == cap(list) && p.config.Memory != nil {
		grown := Make[T](p, max(2*n, 4))
		if n > 0 {
			copy(grown, list)
		}
		list = grown[:n]
	}
	return append(list, element)
}

// Box returns value, whose type is no interface, as an interface whose data, like that of [New], ends with the run.
func Box[T any](p *Process, value T) any {
	if p.config.Memory == nil || unsafe.Sizeof(value) <= unsafe.Sizeof(p) { // Go may keep a word in the interface itself
		return value
	}
	data := New[T](p)
	*data = value
	var boxed any
	*(*[2]unsafe.Pointer)(unsafe.Pointer(&boxed)) = [2]unsafe.Pointer{descriptor(reflect.TypeFor[T]()), unsafe.Pointer(data)}
	return boxed
}

// descriptor returns what an interface holds to say that its value has a type.
func descriptor(of reflect.Type) unsafe.Pointer {
	return (*[2]unsafe.Pointer)(unsafe.Pointer(&of))[1]
}

// Bound is [New] for a value that needs a closure over itself, such as one of its methods. The closure
// is made once, and serves many runs. Bind makes it, and must be the same function in every call for one T.
func Bound[T, F any](p *Process, bind func(*T) F) (*T, F) {
	first, closure := p.takeBound((*T)(nil))
	value := (*T)(first)
	if value == nil {
		value = new(T)
		return value, bind(value)
	}
	if *closure == nil {
		*closure = bind(value)
	}
	return value, (*closure).(F)
}

// Lasting returns a T that is zero in a search's first run, and in each later one as the run before has left it.
// It is for set-up that is worth paying for once. Nothing but speed may depend on what it holds.
func Lasting[T any](p *Process) *T {
	m := p.config.Memory
	if m == nil {
		return new(T)
	}
	s := m.findSlab((*T)(nil))
	if s.lasting == nil {
		s.lasting = new(T)
	}
	return s.lasting.(*T)
}

// take returns the first of n values of the type that a nil pointer would point at, or nil if there are too few.
func (p *Process) take(typed any, n int) unsafe.Pointer {
	m := p.config.Memory
	if m == nil || n == 0 || n > maxSlice {
		return nil
	}
	return m.findSlab(typed).take(n)
}

// takeOne is take for one value.
func (p *Process) takeOne(typed any) unsafe.Pointer {
	m := p.config.Memory
	if m == nil {
		return nil
	}
	if s := &m.slabs[slabIndex(kindOf(typed))]; s.kind == kindOf(typed) { // as usual, and with no call
		return s.take(1)
	}
	return m.findSlab(typed).take(1)
}

// takeBound is takeOne, and also returns where the value's closure is kept.
func (p *Process) takeBound(typed any) (first unsafe.Pointer, closure *any) {
	m := p.config.Memory
	if m == nil {
		return nil, nil
	}
	s := m.findSlab(typed)
	if first = s.take(1); first == nil {
		return nil, nil
	}
	if s.closures == nil {
		s.closures = make([]any, s.size)
	}
	return first, &s.closures[s.wanted-1]
}

func kindOf(typed any) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&typed)) }

func slabIndex(kind unsafe.Pointer) uintptr { return uintptr(kind) / 32 % slabTypes }

func (m *Memory) findSlab(typed any) *slab {
	for i := slabIndex(kindOf(typed)); ; i++ {
		switch s := &m.slabs[i%slabTypes]; s.kind {
		case kindOf(typed):
			return s
		case nil:
			return m.addSlab(s, typed)
		}
	}
}

func (m *Memory) addSlab(s *slab, typed any) *slab {
	if len(m.inUse) == slabTypes/2 {
		return &slab{slabType: new(slabType)}
	}
	element := reflect.TypeOf(typed).Elem()
	*s = slab{kind: kindOf(typed), stride: int(element.Size()), slabType: &slabType{element: element}}
	m.inUse = append(m.inUse, s)
	return s
}

func (s *slab) take(n int) unsafe.Pointer {
	at := s.wanted
	s.wanted += n
	if s.wanted > s.size {
		return nil
	}
	return unsafe.Add(s.base, at*s.stride)
}

// reset zeroes what a run has used of a slab. It does so as if all were pointers, which
// suits any type: the collector goes by what it knows of the allocation.
func (s *slab) reset() {
	if s.wanted <= s.size || !s.grow() {
		words := (min(s.wanted, s.size)*s.stride + wordBytes - 1) / wordBytes
		clear(unsafe.Slice((*unsafe.Pointer)(s.base), words))
	}
	s.wanted = 0
}

// grow replaces a slab that was too small, and reports whether it did.
func (s *slab) grow() bool {
	most := maxSlabBytes / max(1, s.stride)
	if s.size >= most {
		return false
	}
	s.size = min(s.wanted+s.wanted/2, most)
	room := s.size
	if s.stride%wordBytes != 0 {
		room += -room & (wordBytes - 1) // so that it is made of whole, aligned words
	}
	s.base, s.closures = reflect.MakeSlice(reflect.SliceOf(s.element), room, room).UnsafePointer(), nil
	return true
}

// Recycle gives up a process that has ended, and returns its memory for [Config.Memory].
// Nothing of the process may be used afterwards, but for the output, findings and error that it has returned.
// It returns nil for a program in Go, which may have kept a thread or an object.
func (p *Process) Recycle() *Memory {
	if !p.unwindByPanic {
		return nil
	}
	m := p.config.Memory
	if m == nil {
		return new(Memory)
	}
	for _, s := range m.inUse {
		if s.wanted > 0 {
			s.reset()
		}
	}
	clear(unsafe.Slice(p, 1))
	return m
}

func newProcess(config *Config) *Process {
	m := config.Memory
	if m == nil {
		p := &Process{config: *config}
		p.config.Sim.Check = p.withinLimits
		return p
	}
	p := &m.process
	if m.check == nil {
		m.check = p.withinLimits
	}
	p.config = *config
	p.config.Sim.Check = m.check
	return p
}
