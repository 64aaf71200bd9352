package functions

import (
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// notModelled has the rest of Spark's functions. Each gives an unknown column, and is of the right kind, so that the plan stands.
func notModelled() []family {
	anything := sig("any... -> unknown?")
	return []family{{"", []function{
		{ofTheEnvironment, sig("any... -> string!"), lazy((*call).notModelled)},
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

const ofTheEnvironment = `input_file_name uuid current_user user session_user current_catalog current_database current_schema version`

const otherScalars = `>>> acosh aes_decrypt aes_encrypt approx_top_k_estimate array_insert asinh atanh bit_get
	bitmap_bit_position bitmap_bucket_number bitmap_count collate collation convert_timezone cosh cot csc current_time expm1
	from_avro from_csv from_protobuf from_xml getbit hll_sketch_estimate hll_union input_file_block_length input_file_block_start
	is_valid_utf8 is_variant_null java_method kll_sketch_get_n_bigint kll_sketch_get_n_double kll_sketch_get_n_float
	kll_sketch_get_quantile_bigint kll_sketch_get_quantile_double kll_sketch_get_quantile_float kll_sketch_get_rank_bigint
	kll_sketch_get_rank_double kll_sketch_get_rank_float kll_sketch_merge_bigint kll_sketch_merge_double kll_sketch_merge_float
	kll_sketch_to_string_bigint kll_sketch_to_string_double kll_sketch_to_string_float localtimestamp luhn_check make_interval
	make_time make_timestamp_ltz make_timestamp_ntz make_valid_utf8 map_zip_with parse_json quote randstr reflect schema_of_avro
	schema_of_csv schema_of_variant schema_of_xml sec sentences session_window shiftrightunsigned shuffle sinh st_asbinary
	st_geogfromwkb st_geomfromwkb st_setsrid st_srid tanh theta_difference theta_intersection theta_sketch_estimate theta_union
	time time_diff time_trunc to_avro to_binary to_char to_csv to_number to_protobuf to_time to_timestamp_ltz to_timestamp_ntz
	to_varchar to_variant_object to_xml try_aes_decrypt try_make_interval try_make_timestamp try_make_timestamp_ltz
	try_make_timestamp_ntz try_parse_json try_parse_url try_reflect try_to_binary try_to_number try_to_time try_url_decode
	try_validate_utf8 try_variant_get uniform validate_utf8 variant_get window_time xpath xpath_boolean xpath_double
	xpath_float xpath_int xpath_long xpath_number xpath_short xpath_string`

const otherAggregates = `bitmap_and_agg bitmap_construct_agg bitmap_or_agg regr_avgx regr_avgy regr_count regr_intercept
	regr_r2 regr_slope regr_sxx regr_sxy regr_syy try_avg try_sum`

const otherObjectAggregates = `approx_top_k approx_top_k_accumulate approx_top_k_combine count_min_sketch histogram_numeric
	hll_sketch_agg hll_union_agg kll_merge_agg_bigint kll_merge_agg_double kll_merge_agg_float kll_sketch_agg_bigint
	kll_sketch_agg_double kll_sketch_agg_float percentile_cont percentile_disc schema_of_variant_agg theta_intersection_agg
	theta_sketch_agg theta_union_agg`

const otherGenerators = `collations python_worker_logs sql_keywords variant_explode variant_explode_outer`
