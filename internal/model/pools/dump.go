package pools

import (
	"fmt"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/trace"
)

// A PageInfo is the header of one page.
type PageInfo struct {
	Address trace.Address
	// Used is how many of its slots are filled, and Boundaries how many of those start a pool.
	Used, Boundaries int
	// HighWater is the most slots that the thread has had in use at the start of a pop that reached this page.
	HighWater int
	Hot       bool
}

// Pages describes the thread's pages, the cold one first.
func Pages(t *core.Thread) (pages []PageInfo) {
	t.Enter()
	s := stackOf(t)
	for p := s.cold(); p != nil; p = p.child {
		info := PageInfo{Address: p.address, Used: len(p.slots), HighWater: p.hiwat, Hot: p == s.hot}
		for _, e := range p.slots {
			if e.object == nil {
				info.Boundaries++
			}
		}
		pages = append(pages, info)
	}
	return pages
}

const (
	dumpRule    = "##############\n"
	threadsBase = 0x1_6b00_0000
)

// Dump returns the text that _objc_autoreleasePoolPrint logs, without the prefix of each line.
func Dump(t *core.Thread) string {
	t.Enter()
	if !t.IsMain() {
		t.Process().ShowsNumber()
	}
	s, pending := stackOf(t), 0
	var pages strings.Builder
	if s.placeholder {
		pages.WriteString("[0x1]  ................  PAGE (placeholder)\n[0x1]  ################  POOL (placeholder)\n")
	}
	for p := s.cold(); p != nil; p = p.child {
		pending += len(p.slots)
		p.dump(&pages, p == s.hot)
	}
	return fmt.Sprintf("%sAUTORELEASE POOLS for thread %#x\n%d releases pending.\n%s%s",
		dumpRule, threadsBase+uint64(t.Number())<<20, pending, &pages, dumpRule)
}

func (p *page) dump(out *strings.Builder, hot bool) {
	flag := func(set bool, text string) string {
		if set {
			return text
		}
		return ""
	}
	fmt.Fprintf(out, "[%s]  ................  PAGE %s %s %s\n", p.address, flag(p.full(), "(full)"), flag(hot, "(hot)"), flag(p.parent == nil, "(cold)"))
	for i, e := range p.slots {
		slot := p.slotAddress(i)
		if e.object == nil {
			fmt.Fprintf(out, "[%s]  ################  POOL %s\n", slot, slot)
			continue
		}
		fmt.Fprintf(out, "[%s]  %16s  %s%s\n", slot, e.object.Address(), e.object.Body().ClassName(),
			flag(e.extra > 0, fmt.Sprintf("  autorelease count %d", int(e.extra)+1)))
	}
}
