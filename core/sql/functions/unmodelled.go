package functions

import (
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// notModelled has the rest of Spark's functions. Each gives an unknown column, and is of the right kind, so that the plan stands.
func notModelled() []family {
	anything := sig("any... -> unknown?")
	return []family{{"", []function{
		{otherScalars, anything, lazy((*call).notModelled)},
		{otherAggregates, anything, unknownAggregate(false)},
		{otherObjectAggregates, anything, unknownAggregate(true)},
		{otherGenerators, anything, generator(func(c *call) [][]value { c.notModelled(); return nil })},
	}}}
}

func unknownAggregate(object bool) aggregate {
	return aggregate{
		buffer: slots(pick(object, types.Binary, types.Double)),
		one:    func(c *call) []value { return []value{c.notModelled()} },
		result: func(c *call, _ []value) value { return c.notModelled() },
		object: object,
	}
}

const otherScalars = `abs upper lower concat round`

const otherAggregates = `regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy try_avg try_sum
	bitmap_and_agg bitmap_construct_agg bitmap_or_agg approx_count_distinct stddev`

const otherObjectAggregates = `approx_top_k approx_top_k_accumulate approx_top_k_combine count_min_sketch histogram_numeric hll_sketch_agg hll_union_agg
	schema_of_variant_agg theta_intersection_agg theta_sketch_agg theta_union_agg percentile_cont percentile_disc`

const otherGenerators = `variant_explode variant_explode_outer`
