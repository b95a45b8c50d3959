package core

// A vector has an epoch for each slot of a run's clocks. The zero vector has only zeroes.
type vector struct {
	few  [fewSlots]uint32 // all that most runs need
	rest *[]uint32
}

const fewSlots = 4

func (v *vector) at(slot int) uint32 {
	if uint(slot) < fewSlots {
		return v.few[slot]
	}
	if v.rest != nil && slot-fewSlots < len(*v.rest) {
		return (*v.rest)[slot-fewSlots]
	}
	return 0
}

func (v *vector) set(p *Process, slot int, epoch uint32) {
	if slot < fewSlots {
		v.few[slot] = epoch
		return
	}
	v.extend(p, slot-fewSlots+1)[slot-fewSlots] = epoch
}

func (v *vector) join(p *Process, other *vector) {
	a, b := &v.few, &other.few
	a[0], a[1], a[2], a[3] = max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
	if other.rest != nil {
		v.joinRest(p, *other.rest)
	}
}

func (v *vector) joinRest(p *Process, other []uint32) {
	own := v.extend(p, len(other))
	for i, epoch := range other {
		own[i] = max(own[i], epoch)
	}
}

// extend returns the first n slots after the few, which it adds if need be.
func (v *vector) extend(p *Process, n int) []uint32 {
	if v.rest == nil {
		v.rest = New[[]uint32](p)
	}
	rest := *v.rest
	if n > cap(rest) {
		grown := Make[uint32](p, n+n/2+2)
		rest = grown[:copy(grown, rest)]
	}
	if n > len(rest) {
		*v.rest = rest[:n]
	}
	return rest[:n]
}

func (v *vector) isZero() bool { return *v == vector{} }
