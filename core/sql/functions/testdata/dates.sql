FROM VALUES (DATE '2024-01-31', TIMESTAMP '2024-03-10 14:05:09.25', '2023-07-04 08:30:00', 1), (DATE '1969-12-28', TIMESTAMP '1969-12-31 00:00:59', '2021-1-3', -13), (NULL, NULL, NULL, NULL) AS t(d, ts, s, n)
year(d), month(ts), day(s), dayofmonth(d), dayofweek(d), weekday(d), dayofyear(ts), weekofyear(s), quarter(d), hour(ts), minute(s), second(ts), hour(d), dayname(d), monthname(d), last_day(d), next_day(d, 'Mon'), next_day(d, 'wednesday')
date_add(d, n), date_sub(ts, 31), dateadd(s, 2), datediff(ts, d), date_diff(d, s), add_months(d, n), months_between(ts, d), months_between(d, '2023-11-30'), months_between(ts, s, false), d + n, d - 1, n + d
trunc(d, 'year'), trunc(d, 'MM'), trunc(d, 'week'), trunc(d, 'quarter'), trunc(d, 'day'), date_trunc('hour', ts), date_trunc('month', d), date_trunc('second', ts), date_trunc('DD', s), date_trunc('week', ts), date_trunc('never', ts)
cast(d AS string), cast(ts AS string), cast(s AS date), cast(s AS timestamp), cast(ts AS date), cast(d AS timestamp), cast(ts AS long), cast(ts AS double), date(ts), timestamp(s), d < ts, d > '2000-01-01', ts >= s, coalesce(d, ts)
try_cast('2024' AS date), try_cast('2024-02-30' AS date), try_cast('2024-03-05T01:02:03Z' AS timestamp), try_cast('2024-03-05 01:02:03.123456789+05:30' AS timestamp), try_cast('03/05/2024' AS date), try_cast('2024-03-05 25:00' AS timestamp), try_cast('2024-03-05 7' AS timestamp), try_cast('20240305' AS date), try_cast('2024-03-05 01:02:03 UTC' AS timestamp)
to_date(s), to_date(ts), to_date('04/07/2023', 'dd/MM/yyyy'), to_date('4 jul 23', 'd MMM yy'), to_date('20230704', 'yyyyMMdd'), to_date('July 4, 2023', 'MMMM d, yyyy'), to_date(d, 'yyyy-MM-dd'), to_date('2023-07', 'yyyy-MM'), to_date('2023-07-04'), to_date(ts, 'yyyy')
to_timestamp(s), to_timestamp(d), to_timestamp(n), to_timestamp('10/Oct/2023:13:55:36 -0700', 'dd/MMM/yyyy:HH:mm:ss Z'), to_timestamp('2023-07-04T08:30:00.5', "yyyy-MM-dd'T'HH:mm:ss.SSS"), to_timestamp('7/4/2023 8:30 PM', 'M/d/yyyy h:mm a'), try_to_timestamp('soon'), try_to_timestamp('soon', 'yyyy'), to_timestamp('2023-07-04 08:30', 'yyyy-MM-dd HH:mm[:ss]'), to_timestamp('2023-07-04T08:30:00+02:00', "yyyy-MM-dd'T'HH:mm:ssXXX"), try_to_timestamp('2023-02-30', 'yyyy-MM-dd'), to_timestamp('Tue, 4 Jul 2023', "'Tue,' d MMM yyyy"), try_to_date('x', 'yyyy')
date_format(d, 'yyyy/MM/dd'), date_format(ts, 'EEEE, MMMM d yy'), date_format(ts, 'E MMM h:mm a'), date_format(ts, 'HH:mm:ss.SSS'), date_format(s, "yyyy-'Q'Q D"), date_format(ts, 'yyyyMMddHH XXX Z z')
unix_timestamp(ts), unix_timestamp(d), unix_timestamp('2023-07-04 08:30:00'), unix_timestamp('04.07.2023', 'dd.MM.yyyy'), to_unix_timestamp(ts), from_unixtime(1700000000), from_unixtime(n, 'yyyy-MM-dd'), timestamp_seconds(n), timestamp_seconds(1.5), timestamp_millis(n), timestamp_micros(n), unix_seconds(ts), unix_millis(ts), unix_micros(ts), unix_date(d), date_from_unix_date(n)
make_date(2024, 2, 29), make_date(2024, 1, abs(n)), make_timestamp(2024, 2, 29, 1, 2, 3.5), from_utc_timestamp(ts, '+08:00'), to_utc_timestamp(ts, 'GMT-3'), from_utc_timestamp(ts, 'UTC'), current_timezone()
extract(YEAR FROM d), extract(dow FROM d), extract(second FROM ts), date_part('month', ts), datepart('week', d), extract(hour FROM ts), extract(day FROM ts - d), extract(hour FROM ts - d), timestampdiff(HOUR, d, ts), timestampdiff(MONTH, d, ts), timestampadd(DAY, n, ts), timestampadd(MONTH, n, d)
d + INTERVAL 1 MONTH, d - INTERVAL 7 DAYS, d + INTERVAL 2 HOURS, ts + INTERVAL '1 02:03:04.5' DAY TO SECOND, ts - INTERVAL '1-2' YEAR TO MONTH, ts - d, d - DATE '2024-01-01', ts - ts, s + INTERVAL 1 DAY, INTERVAL 1 DAY + ts, ts + INTERVAL '90 minutes', ts - s
INTERVAL 1 DAY 2 HOURS, INTERVAL 3 YEARS, INTERVAL 2 WEEKS, INTERVAL 5 MINUTES * n, INTERVAL 1 YEAR / 5, INTERVAL 1 DAY + INTERVAL 1 SECOND, -INTERVAL 1 HOUR, cast(d - DATE '2024-01-01' AS int), cast(ts - d AS long), ts - d > INTERVAL 1 DAY, make_dt_interval(n, 2), make_ym_interval(1, n)
sequence(DATE '2024-01-30', DATE '2024-02-02'), sequence(DATE '2024-01-31', DATE '2024-04-01', INTERVAL 1 MONTH), sequence(ts, ts + INTERVAL 1 HOUR, INTERVAL 30 MINUTES)
to_date('soon')
to_date('2023-07-04', 'dd/MM/yyyy')
to_date('2023-7-4', 'yyyy-MM-dd')
to_date('2023-07-04 08:30', 'yyyy-MM-dd')
to_date('2023-02-30', 'yyyy-MM-dd')
date_format(d, 'YYYY-ww')
make_date(2023, 2, 29)
next_day(d, 'someday')
d + d
d + 1.5
year(n)
INTERVAL 1 DAY / INTERVAL 1 HOUR
