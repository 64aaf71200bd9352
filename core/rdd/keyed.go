package rdd

import "github.com/stagewalk/stagewalk/core/data"

// The keyed operators take the partitioner that the program asked for, or nil for their default.

// A target is the partitioner that an operator wants, with the origin of its count.
type target struct {
	partitioner *Partitioner
	count       Count
}

// targetFor is Partitioner.defaultPartitioner, unless the program gave one.
func targetFor(given *Partitioner, inputs ...*RDD) target {
	sc := inputs[0].sc
	if given != nil {
		sc.RequirePositive(given.Count)
		return target{given, FromArgument}
	}
	var widestPartitioned *RDD
	for _, input := range inputs {
		if input.Partitioner != nil && input.Partitioner.Count > 0 {
			if n := input.Partitions(); widestPartitioned == nil || n > widestPartitioned.NumPartitions {
				widestPartitioned = input
			}
		}
	}
	fallback := target{Hash(sc.Parallelism), FromParallelism}
	if sc.Parallelism == 0 {
		fallback = target{Hash(widest(inputs)), FromWidestInput}
	}
	if widestPartitioned != nil {
		n := widestPartitioned.NumPartitions
		if withinTenfold(widest(inputs), n) || fallback.partitioner.Count <= n {
			return target{widestPartitioned.Partitioner, FromPartitioner}
		}
	}
	return fallback
}

func widest(inputs []*RDD) (partitions int) {
	for _, input := range inputs {
		partitions = max(partitions, input.Partitions())
	}
	return partitions
}

// ownTarget is the default of the subtractions: the left side's partitioner, or its count.
func (r *RDD) ownTarget(given *Partitioner) target {
	switch {
	case given != nil:
		return targetFor(given, r)
	case r.Partitioner != nil:
		return target{r.Partitioner, FromPartitioner}
	}
	return target{Hash(r.Partitions()), FromParent}
}

func (r *RDD) shuffled(operator string, to target, reason Reason, mapSideCombine bool) *RDD {
	dep := ShuffleOn(r, to.partitioner)
	dep.Reason, dep.MapSideCombine = reason, mapSideCombine
	return r.sc.New(Spec{
		Class: "ShuffledRDD", Operator: operator, Partitions: to.partitioner.Count, Count: to.count,
		Partitioner: to.partitioner, Deps: []*Dependency{dep}, ShuffleLocality: true,
	}).Does(data.Unchanged)
}

// ShuffleTo makes a ShuffledRDD whatever r's partitioner is, for a caller that has done the comparing.
func (r *RDD) ShuffleTo(operator string, p *Partitioner, count Count, reason Reason) *RDD {
	return r.shuffled(operator, target{p, count}, reason, false)
}

// PartitionBy shuffles, unless r already has an equal partitioner: then it returns r.
func (r *RDD) PartitionBy(p *Partitioner) *RDD {
	reason := ReasonFor(r.Partitioner, p)
	if reason == EqualPartitioner {
		return r
	}
	return r.shuffled("partitionBy", targetFor(p, r), reason, false)
}

// CombineByKey stands for reduceByKey, groupByKey and their like, which bring each key's rows together.
func (r *RDD) CombineByKey(operator string, p *Partitioner, mapSideCombine bool, how data.Aggregator) *RDD {
	return r.regroup(operator, targetFor(p, r), mapSideCombine).aggregates(how)
}

// aggregates makes r, which has its keys in place, combine the values of each.
func (r *RDD) aggregates(how data.Aggregator) *RDD {
	dep := r.deps[0]
	if !dep.MapSideCombine {
		return r.Does(how.AtOnce(data.AppendOnlyMap))
	}
	dep.beforeWriting = how.Before(data.ByHash)
	return r.Does(how.After(data.AppendOnlyMap))
}

// regroup shuffles, unless the keys are in place already.
func (r *RDD) regroup(operator string, to target, mapSideCombine bool) *RDD {
	reason := ReasonFor(r.Partitioner, to.partitioner)
	if reason != EqualPartitioner {
		return r.shuffled(operator, to, reason, mapSideCombine)
	}
	combined := r.MapValues(operator)
	combined.deps[0].Reason = reason
	return combined
}

// GroupBy computes a key and groups by it. Its default comes from r, but the keys are new, so it always shuffles.
func (r *RDD) GroupBy(key data.Func, p *Partitioner) *RDD {
	to := targetFor(p, r)
	return r.Map("map").Does(data.KeyBy(key)).shuffled("groupByKey", to, AlwaysShuffles, false).aggregates(data.Grouping)
}

// Distinct drops duplicates, into as many partitions as p has.
func (r *RDD) Distinct(p *Partitioner) *RDD {
	to := target{Hash(r.NumPartitions), FromParent}
	if p != nil {
		to = targetFor(p, r)
	}
	if p == nil || r.Partitioner != nil {
		r.Partitions()
	}
	if r.Partitioner != nil && to.partitioner.Count == r.NumPartitions {
		return r.regroup("distinct", target{r.Partitioner, FromParent}, false).Does(data.AsKeys).aggregates(data.Deduplicating).Does(data.Keys)
	}
	reduced := r.asKeys().shuffled("reduceByKey", to, ReasonFor(r.Partitioner, nil), true).aggregates(data.Deduplicating)
	return reduced.Map("map").Does(data.Keys)
}

func (r *RDD) asKeys() *RDD { return r.Map("map").Does(data.AsKeys) }

// Cogroup gathers each key's values from r and others.
func (r *RDD) Cogroup(p *Partitioner, others ...*RDD) *RDD {
	inputs := append([]*RDD{r}, others...)
	return cogrouped(targetFor(p, inputs...), inputs...).MapValues("mapValues").Does(data.Unchanged)
}

func cogrouped(to target, inputs ...*RDD) *RDD {
	return gathered("CoGroupedRDD", "cogroup", to, inputs...).Combines(func(p data.Part, inputs ...data.Rows) data.Rows {
		return data.Cogroup(p, data.AppendOnlyMap, inputs...)
	})
}

func subtracted(to target, left, right *RDD) *RDD {
	return gathered("SubtractedRDD", "subtractByKey", to, left, right).Combines(func(p data.Part, inputs ...data.Rows) data.Rows {
		return data.Subtract(p, inputs[0], inputs[1])
	})
}

// gathered makes an RDD that shuffles only the inputs that are not partitioned as it is.
func gathered(class, operator string, to target, inputs ...*RDD) *RDD {
	spec := Spec{Class: class, Operator: operator, Partitions: to.partitioner.Count, Count: to.count, Partitioner: to.partitioner}
	for _, input := range inputs {
		dep, reason := OneToOneOn(input), ReasonFor(input.Partitioner, to.partitioner)
		if reason != EqualPartitioner {
			dep = ShuffleOn(input, to.partitioner)
		}
		dep.Reason = reason
		spec.Deps = append(spec.Deps, dep)
	}
	return inputs[0].sc.New(spec)
}

// Join stands for the inner join and the three outer ones.
func (r *RDD) Join(other *RDD, p *Partitioner, kind data.Join) *RDD {
	return r.Cogroup(p, other).MapValues("flatMapValues").Does(kind.Pairs)
}

// Intersection keeps the rows that both have.
func (r *RDD) Intersection(other *RDD, p *Partitioner) *RDD {
	left, right := r.asKeys(), other.asKeys()
	to := targetFor(p, left, right)
	groups := alwaysShuffles(cogrouped(to, left, right)).MapValues("mapValues").Does(data.Unchanged)
	return groups.MapValues("filter").Does(data.InBoth).Map("keys").Does(data.Keys)
}

// SubtractByKey keeps the rows whose key other lacks.
func (r *RDD) SubtractByKey(other *RDD, p *Partitioner) *RDD {
	return subtracted(r.ownTarget(p), r, other)
}

// Subtract keeps the rows that other lacks. Whole rows become keys, so both sides shuffle.
func (r *RDD) Subtract(other *RDD, p *Partitioner) *RDD {
	to := r.ownTarget(p)
	if r.Partitioner.Equal(to.partitioner) {
		own := to.partitioner
		to.partitioner = &Partitioner{Kind: CustomPartitioner, Count: own.Count, Place: func(p data.Part, row data.Row) int {
			return own.PartitionOf(p, p.Field(row, 0))
		}}
	}
	return alwaysShuffles(subtracted(to, r.asKeys(), other.asKeys())).Map("keys").Does(data.Keys)
}

// alwaysShuffles corrects the reasons of an operator whose own map dropped the partitioners.
func alwaysShuffles(r *RDD) *RDD {
	for _, dep := range r.deps {
		dep.Reason = AlwaysShuffles
	}
	return r
}
