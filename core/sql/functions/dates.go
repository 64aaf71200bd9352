package functions

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data/timepattern"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/moments"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const standardPattern = "yyyy-MM-dd HH:mm:ss"

func dates() []function {
	ofDate, ofTime, moved := sig("date -> int"), sig("timestamp -> int"), sig("date, int -> date")
	toDate, toTimestamp := sig("any, string? -> date?", parsable), sig("any, string? -> timestamp?", parsable)
	return []function{
		{"current_date curdate", sig("-> date"), strict(today)},
		{"current_timestamp now", sig("-> timestamp"), strict(today)},
		{"current_timezone", sig("-> string"), strict(func(*call) value { return "UTC" })},
		{"year", ofDate, fieldOfMoment("year")},
		{"quarter", ofDate, fieldOfMoment("quarter")},
		{"month", ofDate, fieldOfMoment("month")},
		{"weekofyear", ofDate, fieldOfMoment("week")},
		{"day dayofmonth", ofDate, fieldOfMoment("day")},
		{"dayofweek", ofDate, fieldOfMoment("dow")},
		{"weekday", ofDate, strict(func(c *call) value { return int64(sinceMonday(c.time(0))) })},
		{"dayofyear", ofDate, fieldOfMoment("doy")},
		{"hour", ofTime, fieldOfMoment("hour")},
		{"minute", ofTime, fieldOfMoment("minute")},
		{"second", ofTime, fieldOfMoment("second")},
		{"dayname", sig("date -> string"), strict(func(c *call) value { return c.time(0).Format("Mon") })},
		{"monthname", sig("date -> string"), strict(func(c *call) value { return c.time(0).Format("Jan") })},
		{"extract date_part datepart", sig("string, timestamp|date|interval -> int", extracted), strict(extract)},
		{"date_add dateadd", moved, strict(func(c *call) value { return c.whole(0) + c.whole(1) })},
		{"date_sub", moved, strict(func(c *call) value { return c.whole(0) - c.whole(1) })},
		{"add_months", moved, strict(func(c *call) value { return c.Type.FromTime(addMonths(c.time(0), c.int(1))) })},
		{"datediff date_diff", sig("date, date -> int"), strict(func(c *call) value { return c.whole(0) - c.whole(1) })},
		{"months_between", sig("timestamp, timestamp, boolean=true -> double"), strict(monthsBetween)},
		{"timestampadd", sig("string, bigint, timestamp -> timestamp"), strict(timestampAdd)},
		{"timestampdiff timediff", sig("string, timestamp, timestamp -> bigint"), strict(timestampDiff)},
		{"last_day", sig("date -> date"), strict(func(c *call) value { return c.Type.FromTime(lastDay(c.time(0))) })},
		{"next_day", sig("date, string -> date?"), strict(nextDay)},
		{"trunc", sig("date, string -> date?"), strict(func(c *call) value { return truncate(c.time(0), c.text(1), c.Type) })},
		{"date_trunc", sig("string, timestamp -> timestamp?"), strict(func(c *call) value { return truncate(c.time(1), c.text(0), c.Type) })},
		{"to_date", toDate, strict(toMoment)},
		{"try_to_date", toDate, tried(toMoment)},
		{"to_timestamp", toTimestamp, strict(toMoment)},
		{"try_to_timestamp", toTimestamp, tried(toMoment)},
		{"date_format", sig("timestamp, string -> string"), strict(func(c *call) value { return c.format(c.whole(0)) })},
		{"unix_timestamp to_unix_timestamp", unixTimestampType, strict(unixTimestamp)},
		{"from_unixtime", sig("bigint, string? -> string?", standardByDefault), strict(func(c *call) value { return c.format(c.whole(0) * 1e6) })},
		{"timestamp_seconds", sig("numeric -> timestamp"), strict(converted)},
		{"timestamp_millis", sig("integral -> timestamp"), strict(func(c *call) value { return c.combineWhole('*', c.whole(0), 1e3, types.Of(types.Long)) })},
		{"timestamp_micros", sig("integral -> timestamp"), strict(firstArgument)},
		{"unix_seconds", sig("timestamp -> bigint"), strict(converted)},
		{"unix_millis", sig("timestamp -> bigint"), strict(func(c *call) value { return c.time(0).UnixMilli() })},
		{"unix_micros", sig("timestamp -> bigint"), strict(firstArgument)},
		{"unix_date", ofDate, strict(firstArgument)},
		{"date_from_unix_date", sig("int -> date"), strict(firstArgument)},
		{"make_date", sig("int, int, int -> date"), strict(makeMoment)},
		{"make_timestamp", sig("int, int, int, int, int, numeric -> timestamp"), strict(makeMoment)},
		{"make_dt_interval", sig("int=0, int=0, int=0, numeric? -> unknown", intervalOf(types.Day, types.Second)), strict(makeInterval)},
		{"make_ym_interval", sig("int=0, int=0 -> unknown", intervalOf(types.Year, types.Month)), strict(makeInterval)},
		{"from_utc_timestamp", sig("timestamp, string -> timestamp"), inZone(1)},
		{"to_utc_timestamp", sig("timestamp, string -> timestamp"), inZone(-1)},
		{"window", sig("any, any, any?, any? -> unknown?", spanOfTime), lazy((*call).notModelled)}, // analysis replaces it in a key
		{"nthwindow", sig("timestamp, bigint, bigint, bigint, bigint -> unknown?", spanOfTime, func(t *typing) { t.Nullable = true }), strict(nthWindow)},
	}
}

func today(c *call) value { return c.unknown(vocab.Say("functions.today", vocab.Code(nameOf(c.Expr)))) }

func sinceMonday(t time.Time) int { return (int(t.Weekday()) + 6) % 7 }

// unitNamed is the one name here for the several that Spark has for a unit.
func unitNamed(name string) string {
	name = strings.ToLower(name)
	if usual, ok := unitAliases[name]; ok {
		return usual
	}
	return strings.TrimSuffix(name, "s")
}

var unitAliases = map[string]string{
	"y": "year", "yy": "year", "yyyy": "year", "yr": "year", "qtr": "quarter", "mm": "month", "mon": "month", "w": "week",
	"d": "day", "dd": "day", "h": "hour", "hr": "hour", "m": "minute", "min": "minute", "s": "second", "sec": "second", "dayofweek": "dow",
}

func fieldOf(t time.Time, unit string) (n int, ok bool) {
	_, week := t.ISOWeek()
	at := slices.Index(fieldNames, unit)
	month, weekday := int(t.Month()), int(t.Weekday())+1
	fields := [...]int{t.Year(), (month + 2) / 3, month, week, t.Day(), weekday, t.YearDay(), t.Hour(), t.Minute(), t.Second()}
	return fields[max(at, 0)], at >= 0
}

var fieldNames = strings.Fields("year quarter month week day dow doy hour minute second")

func fieldOfMoment(unit string) strict {
	return func(c *call) value {
		n, _ := fieldOf(c.time(0), unit)
		return int64(n)
	}
}

func extracted(t *typing) {
	switch unit := unitNamed(t.constantText(0)); {
	case unit == "second":
		t.Type = types.DecimalOf(8, 6)
	case t.of(1).Kind == types.Interval && unit != "year" && unit != "day":
		t.Type = types.Of(types.Byte)
	}
}

func extract(c *call) value {
	unit := unitNamed(c.text(0))
	if of := c.of(1); of.Kind == types.Interval {
		for field := of.From; field <= of.To; field++ {
			if rest := c.whole(1); field.String() == unit {
				if field != types.Year && field != types.Day {
					rest %= (field - 1).Size()
				}
				return pick[value](field == types.Second, decimal.New(rest, -6), rest/field.Size())
			}
		}
	} else if n, ok := fieldOf(c.time(1), unit); ok {
		return pick[value](unit == "second", decimal.New(int64(n*1e6+c.time(1).Nanosecond()/1e3), -6), int64(n))
	}
	return c.notModelled()
}

// truncate is null for a unit that the type does not have.
func truncate(t time.Time, unitName string, to types.Type) value {
	day := t.Truncate(24 * time.Hour)
	switch unit := unitNamed(unitName); unit {
	case "year":
		return to.FromTime(day.AddDate(0, 0, 1-t.YearDay()))
	case "quarter", "month":
		return to.FromTime(day.AddDate(0, pick(unit == "month", 0, -(int(t.Month())-1)%3), 1-t.Day()))
	case "week":
		return to.FromTime(day.AddDate(0, 0, -sinceMonday(t)))
	default:
		if of, size := types.ParseUnits("1 " + unit); size != nil && !of.InMonths() && to.Kind == types.Timestamp {
			return to.FromTime(t.Truncate(time.Duration(size.(int64)) * time.Microsecond))
		}
	}
	return nil
}

func monthsBetween(c *call) value {
	end, start := c.time(0), c.time(1)
	months := float64((end.Year()-start.Year())*12 + int(end.Month()-start.Month()))
	if end.Day() == start.Day() || end.Equal(lastDay(end)) && start.Equal(lastDay(start)) {
		return months
	}
	seconds := func(t time.Time) int { return ((t.Day()*24+t.Hour())*60+t.Minute())*60 + t.Second() }
	months += float64(seconds(end)-seconds(start)) / (31 * 86_400)
	return pick(c.args[2] == true, math.Floor(months*1e8+0.5)/1e8, months)
}

// unitArgument is the interval that the first argument names. Its size is 0 if that is not modelled.
func unitArgument(c *call) (unit types.Type, size int64) {
	unit, v := types.ParseUnits(pick(unitNamed(c.text(0)) == "quarter", "3 months", "1 "+c.text(0)))
	if size, _ = v.(int64); size == 0 {
		c.notModelled()
	}
	return unit, size
}

func timestampAdd(c *call) value {
	unit, size := unitArgument(c)
	return c.Type.FromTime(shifted(c.time(2), size*c.whole(1), unit))
}

func timestampDiff(c *call) value {
	unit, size := unitArgument(c)
	start, end := c.time(1), c.time(2)
	if size == 0 {
		return nil
	} else if !unit.InMonths() {
		return (c.whole(2) - c.whole(1)) / size
	}
	months := (end.Year()-start.Year())*12 + int(end.Month()-start.Month())
	intoMonth := func(t time.Time) time.Duration { return t.Sub(t.Truncate(24*time.Hour).AddDate(0, 0, -t.Day())) }
	if sign := cmp.Compare(months, 0); cmp.Compare(intoMonth(start), intoMonth(end)) == sign {
		months -= sign // the last is not whole
	}
	return int64(months) / size
}

func nextDay(c *call) value {
	for days := 1; days <= 7; days++ {
		name := c.time(0).AddDate(0, 0, days).Weekday().String()
		if slices.ContainsFunc([]string{name[:2], name[:3], name}, func(form string) bool { return strings.EqualFold(form, c.text(1)) }) {
			return c.whole(0) + int64(days)
		}
	}
	return c.fail("SparkIllegalArgumentException", "ILLEGAL_DAY_OF_WEEK", "Illegal input for day of week: %s.", c.text(1))
}

func parsable(t *typing) {
	if t.Type.Kind == types.Date || len(t.Args) == 2 || !t.of(0).Numeric() {
		t.accept(0, "string|date|timestamp")
	}
	t.Nullable = t.anyNullable() || strings.HasPrefix(t.name, "try_") || t.of(0).Kind == types.String && len(t.Args) == 1
}

func toMoment(c *call) value { return c.moment(c.Type) }

// moment reads the first argument by the pattern that is the second, if there is one.
func (c *call) moment(t types.Type) value {
	if !c.has(1) || c.of(0).Kind != types.String {
		return c.convert(c.args[0], c.of(0), t)
	} else if v := moments.Parse(c.text(0), c.text(1), t); v != nil {
		return c.known(v)
	}
	return c.fail(dateTimeException, "CANNOT_PARSE_TIMESTAMP", "Text '%s' could not be parsed.", c.text(0))
}

func (c *call) format(micros int64) value {
	if strings.ContainsAny(timepattern.Compile(c.text(1), timepattern.Spark).Letters(), "YWwuec") {
		return c.fail("SparkUpgradeException", "INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION",
			"The pattern '%s' has a letter that is based on weeks, which Spark no longer takes.", c.text(1))
	}
	return moments.Format(micros, c.text(1), types.Of(types.Timestamp))
}

func standardByDefault(t *typing) {
	if len(t.Args) == 1 {
		t.Args = append(t.Args, Literal(t.At, standardPattern, types.Of(types.String)))
	}
}

func unixTimestampType(t *typing) {
	if len(t.Args) == 0 {
		now, _ := Resolve(expr.New(t.At, expr.Call{Name: "current_timestamp"}))
		t.Args = append(t.Args, now)
	}
	sig("string|date|timestamp, string? -> bigint", standardByDefault)(t)
}

func unixTimestamp(c *call) value {
	timestamp := types.Of(types.Timestamp)
	return c.convert(c.moment(timestamp), timestamp, c.Type)
}

func makeMoment(c *call) value {
	var hour, minute int
	var micros int64
	if c.has(5) {
		if !finite(inexact(c.args[5])) || inexact(c.args[5]) >= 60 {
			return c.notModelled()
		}
		hour, minute, micros = c.int(3), c.int(4), c.exact(5).Shift(6).Round(0).IntPart()
	}
	if t, ok := types.Civil(c.int(0), c.int(1), c.int(2), hour, minute, 0); ok && micros >= 0 {
		return c.Type.FromTime(t.Add(time.Duration(micros) * time.Microsecond))
	}
	return c.fail(dateTimeException, "DATETIME_FIELD_OUT_OF_BOUNDS.WITH_SUGGESTION", "Invalid date or time.")
}

func intervalOf(from, to types.Unit) typer {
	return func(t *typing) {
		if t.Type = types.IntervalOf(from, to); len(t.Args) == 3 {
			t.Args = append(t.Args, Literal(t.At, decimal.Zero, types.DecimalOf(18, 6)))
		} else if len(t.Args) == 4 {
			t.cast(3, types.DecimalOf(18, 6))
		}
	}
}

func makeInterval(c *call) value {
	total := decimal.Zero
	for i := range c.args {
		total = total.Add(c.exact(i).Mul(exact((c.Type.From + types.Unit(i)).Size())))
	}
	return c.convert(total, types.DecimalOf(types.MaxPrecision, 0), types.Of(types.Long))
}

func inZone(direction int64) strict {
	return func(c *call) value {
		if offset, ok := c.known(types.ZoneOffset(c.text(1))).(int64); ok {
			return c.whole(0) + direction*offset
		}
		return c.notModelled()
	}
}
