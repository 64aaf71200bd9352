FROM VALUES ('a', 4, 1.5D, 10.25, 'pear', true), ('a', 9, 2.25D, 0.10, 'fig', false), ('b', NULL, NULL, NULL, NULL, NULL), ('a', 4, -3.0D, 7.77, 'plum', true), ('b', 170, 8.1D, 3.00, 'fig', true), ('b', -21, 0.3D, 1.01, 'apple', true) AS t(k, i, d, m, s, b)
count(*), count(i), count(i, k), count_if(b), sum(i), sum(d), sum(m), sum('2'), avg(i), mean(d), avg(m), min(s), max(m), min_by(s, d), max_by(s, i), first(s), last(i), first(i, true), any_value(k), first_value(s), last_value(s, true), sum(i) / count(i), round(avg(d), 2), try_sum(i), try_avg(i)
bool_and(b), bool_or(b), every(b), any(b), bit_and(i), bit_or(i), bit_xor(i), sum(INTERVAL 1 HOUR * i), avg(INTERVAL 1 HOUR * i)
collect_list(s), array_agg(i), collect_set(s), collect_set(i), collect_set(d), collect_set(b), collect_set(i * 3000000000L), listagg(s, ', '), string_agg(s)
stddev(i), stddev_samp(d), stddev_pop(d), std(m), variance(i), var_samp(d), var_pop(i), skewness(i), kurtosis(d), corr(i, d), covar_samp(i, d), covar_pop(i, d)
median(i), median(d), percentile(i, 0.3), percentile(d, array(0.25, 0.75)), percentile_approx(i, 0.5), approx_percentile(d, array(0.1, 0.5, 1.0), 1000), percentile_approx(m, 0.9), mode(i), mode(k, true)
approx_count_distinct(s), approx_count_distinct(i), approx_count_distinct(d, 0.1)
row_number() OVER (ORDER BY i, d), rank() OVER (ORDER BY i), dense_rank() OVER (ORDER BY i), percent_rank() OVER (ORDER BY i), cume_dist() OVER (ORDER BY i), ntile(4) OVER (ORDER BY i, d), d
lag(s) OVER (ORDER BY d), lead(i, 2, 0) OVER (ORDER BY d), nth_value(s, 2) OVER (ORDER BY d), sum(i) OVER (ORDER BY d), avg(i) OVER (ORDER BY d ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING), last(s) OVER (ORDER BY d ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING), collect_list(i) OVER (ORDER BY d), max(i) OVER (ORDER BY d ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING), d
count(*) OVER (PARTITION BY k), sum(d) OVER (PARTITION BY k), d
sum(d) OVER (ORDER BY i DESC RANGE BETWEEN 5 PRECEDING AND CURRENT ROW), count(*) OVER (ORDER BY i DESC), count(i) OVER (ORDER BY i DESC RANGE BETWEEN 1 FOLLOWING AND 30 FOLLOWING), d
sum(s)
sum(b)
sum(9223372036854775807L)
percentile(i, 2)
FROM VALUES (CAST(NULL AS INT), 1) AS t(i, one)
count(i), sum(i), avg(i), max(i), collect_list(i), stddev(i), stddev(one), var_pop(one), skewness(one), corr(i, one), covar_samp(one, one), median(i), percentile_approx(i, 0.5), approx_count_distinct(i), mode(i), listagg(i)
FROM range(0, 3000, 1, 1) AS t(n)
approx_count_distinct(n), approx_count_distinct(n % 100), approx_count_distinct(n % 300), percentile_approx(n * 7 % 1000, array(0.25, 0.5, 0.99)), percentile_approx(n, 0.5, 100), collect_set(n * 37 % 1000 div 40 * 13), stddev(n / 7)
