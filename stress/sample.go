package stress

import (
	"sync/atomic"

	"github.com/sourcegraph/conc/iter"

	"github.com/hotpage-sim/hotpage/internal/model/sched"
)

const maxJobs = 256

// rotation is the order in which [Auto] uses the random strategies.
var rotation = [...]Strategy{Targeted, Random, Targeted, PCT}

// A sampler holds the random strategies of one job, so that their memory is used again.
type sampler struct {
	random   sched.Random
	pct      sched.PCT
	targeted *targeted
}

// A sample is what one random schedule gave. The zero sample is one that was not run to its end.
type sample struct {
	strategy Strategy
	outcome
	news *news
}

// sample runs random schedules. The first batches are small, since the targeted strategy learns only between them.
func (s *search) sample(runs int) {
	for runs > 0 && !s.over() {
		n := min(runs, max(1, s.drawn), s.runsLeft())
		s.sampleBatch(n)
		runs -= n
	}
}

// sampleBatch runs random schedules, on all jobs. The schedules are numbered, and
// are taken in by that order, so that the result does not depend on the number of jobs.
func (s *search) sampleBatch(runs int) {
	samples := append(s.samples[:0], make([]sample, runs)...)
	s.samples = samples
	var next atomic.Int64
	take := func() int { return int(next.Add(1)) - 1 }
	iter.Iterator[sampler]{MaxGoroutines: s.jobs}.ForEachIdx(s.samplers, func(job int, _ *sampler) {
		for i := take(); i < len(samples); i = take() {
			samples[i] = s.sampleOne(job, s.drawn+i)
			if s.endsSearch(&samples[i].outcome) {
				next.Store(int64(len(samples)))
			}
		}
	})
	s.drawn += len(samples)
	for i := range samples {
		one := &samples[i]
		if one.strategy == "" || one.ending == interrupted {
			continue
		}
		s.take(one.strategy, &one.outcome)
		if one.strategy == Targeted {
			s.targets.learn(one.news)
		}
		if s.endsSearch(&one.outcome) {
			break
		}
	}
}

func (s *search) endsSearch(o *outcome) bool {
	return o.ending == interrupted || o.ending == unsupported || s.first && len(o.findings) > 0
}

// seedOf returns the seed of the search's nth random schedule.
func (s *settings) seedOf(n int) uint64 {
	return s.seed<<40 + uint64(n)*uint64(s.shards) + uint64(s.shard)
}

// sampleOne runs the search's nth random schedule. It changes nothing that jobs share.
func (s *search) sampleOne(job, n int) sample {
	w, seed := &s.samplers[job], s.seedOf(n)
	one := sample{strategy: s.strategy}
	if s.strategy == Auto {
		one.strategy = rotation[n%len(rotation)]
	}
	var strategy sched.Strategy
	switch one.strategy {
	case PCT:
		w.pct.Reset(seed, s.usualSize)
		strategy = &w.pct
	case Targeted:
		if w.targeted == nil {
			w.targeted = newTargeted(s.targets)
		}
		w.targeted.begin(seed)
		strategy = w.targeted
	default:
		w.random.ResetSparing(seed)
		strategy = &w.random
	}
	p := s.run(s.budget, job, strategy)
	one.outcome = s.judge(p)
	s.recycle(job, p)
	if one.strategy == Targeted {
		one.news = w.targeted.end()
	}
	return one
}
