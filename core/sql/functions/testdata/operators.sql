FROM VALUES (7, 3000000000L, 2.5D, 12.345, 1.5F, 5S, '42', true), (-7, -2L, -0.125D, -0.050, -2.25F, -3S, ' 8 ', false), (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL) AS t(i, l, d, m, f, h, s, b)
i + 1, i - l, i * d, i / 2, l % 7, i % -3, -i, +i, f + i, f * f, h + h, h * 2, s + 1, s * 1.5, s / 4, i + NULL, 1 + 2, 1 / 2, d % 2, NULL + NULL
m + 1, m - i, m * m, m / 3, m / m, m % 2, m + d, m * 1.5, m + l, -m, 1.0 / 3.0, 100 * m / l, m + NULL, m * f
cast(m AS decimal(38, 18)) * cast(m AS decimal(38, 18)), cast(m AS decimal(38, 10)) / 7, cast(m AS decimal(38, 18)) + l, coalesce(cast(m AS decimal(38, 18)), cast(l AS decimal(30, 0)))
i div 2, l div i, m div 2, pmod(i, 3), pmod(i, -3), pmod(d, 2), mod(i, 4), negative(i), positive(d)
try_add(i, 2147483647), try_divide(i, 0), try_multiply(l, l * 2), try_subtract(i, 1), try_mod(i, 0), try_divide(m, 2)
i = 7, i != 7, i <> l, i < d, m <= 12.345, s > 10, s >= '5', i <=> NULL, i == 7, m > 1, b = true, equal_null(i, 7), f = 1.5, s = 42.0
i IN (7, 8), i IN (7, NULL), i NOT IN (1, 2), s IN (42, 1), i BETWEEN 1 AND 7, d NOT BETWEEN 0 AND 1, i IS NULL, i IS NOT NULL
b AND i > 0, b OR NULL, b AND NULL, NOT b, i & 3, i | l, i ^ 5, ~i, shiftleft(i, 30), shiftright(l, 1), i << 2
array(1, i) < array(1, 2), struct(i, s) = struct(7, '42'), double('NaN') > d, double('NaN') = double('NaN'), 0.0D = -0.0D
CASE WHEN i > 0 THEN 'up' WHEN i < 0 THEN 'down' END, CASE WHEN b THEN 1 ELSE 2.5 END, CASE i WHEN 7 THEN l ELSE 0 END, if(b, i, d), if(i = 0, 1 / (i - 7), 0)
coalesce(i, 0), coalesce(NULL, i, d), nvl(s, 'none'), ifnull(m, 0), nvl2(i, 1, 2), nullif(i, 7), nullifzero(i), zeroifnull(i), isnan(d), nanvl(d, 1), coalesce(s, 0)
greatest(i, 0), least(i, l, d), typeof(m), typeof(array(i)), assert_true(true), isnull(i), isnotnull(s)
cast(i AS string), cast(d AS int), cast(m AS int), cast(d AS decimal(5, 2)), cast(s AS int), cast(s AS double), cast(b AS int), cast(i AS boolean), cast(f AS double), cast(l AS double), cast(l AS float), cast(m AS string), cast(i AS decimal(12, 1)), cast(i AS timestamp), cast(d AS timestamp), cast(s AS binary), cast(f AS decimal(5, 3))
try_cast(l AS int), try_cast('x' AS int), try_cast('1.5' AS int), try_cast('1e3' AS double), try_cast('yes' AS boolean), try_cast('1.005' AS decimal(3, 2)), try_cast('1000' AS decimal(3, 1)), try_cast('1.5f' AS float), try_cast('-inf' AS double), try_cast('' AS double), try_cast(1 AS long), try_cast('1,000' AS double)
int(d), string(i), double(s), bigint('5'), boolean(i), float(m), decimal(m), cast(array(i, NULL) AS string), cast(array(s) AS array<int>), cast(struct(i, s) AS string), cast(map('k', d) AS string), cast(struct(i) AS struct<x: string>)
1e10, 1.0E-4, 0.00000001, 1e7D, 123456.789F, X'0A1B', 'it', NULL, true, 10Y, 12345678901234567890
i + 2147483647
l * l * l
h * 10000S
i / 0
i % 0
m / 0
i div 0
cast('1.5' AS int)
cast('soon' AS date)
cast('maybe' AS boolean)
cast(l AS int)
cast(1e300 AS long)
cast(m AS decimal(3, 2))
s + 'x'
s + s
b + 1
b = 1
i AND b
if(i, 1, 2)
coalesce(i, b)
cast(array(1) AS int)
cast(DATE '2024-01-01' AS int)
raise_error('stop')
assert_true(i > 0)
upper(s, s)
