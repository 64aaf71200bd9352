# The datetime module.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


import calendar, datetime as dt
from datetime import date, datetime, time, timedelta, timezone

t = datetime(2024, 2, 29, 13, 5, 9)
d = dt.date(2023, 1, 1)
print(t, d, [t, d, datetime(2024, 1, 1), datetime(2024, 1, 1, 0, 0, 0, 5), t.time(), time(9)], t.date(), t.time(), t.isoformat(), t.isoformat(" ", "minutes"), d.isoformat())
print(t.year, t.month, t.day, t.hour, t.minute, t.second, t.weekday(), d.isoweekday(), d.isocalendar(), d.isocalendar()[1], d.toordinal(), date.fromordinal(738000), t.replace(day=1, minute=0))
print(t.strftime("%Y-%m-%d %H:%M:%S|%a %A %b %B|%y %j %I%p %f|%U %W %w %u %V %G|%-d/%-m %e|%x %X %F %%"), f"{d:%d.%m.%Y}", "{:%H}h".format(t), t.ctime(), d.strftime("%U %W %H"))
for text, layout in [("2024-3-7", "%Y-%m-%d"), ("03/Mar/2024:10:15:32 -0530", "%d/%b/%Y:%H:%M:%S %z"), ("12:30 am", "%I:%M %p"), ("july  4, 69", "%B %d, %y"), ("20240301T0102", "%Y%m%dT%H%M"),
                     ("Mon 1.25", "%a %S.%f"), ("2024 060", "%Y %j"), ("2024年3月", "%Y年%m月"), ("2024-01-01T00:00:00Z", "%Y-%m-%dT%H:%M:%S%z"), ("2024-13-01", "%Y-%m-%d"), ("2023-02-29", "%Y-%m-%d"), ("2024-01-01 x", "%Y-%m-%d")]:
    attempt(lambda: datetime.strptime(text, layout))
print(date.fromisoformat("2024-05-06"), datetime.fromisoformat("2024-05-06"), datetime.fromisoformat("2024-05-06T07:08:09.5+02:00"), datetime.fromisoformat("2024-05-06 07:08"))
gap = t - datetime(2024, 1, 1)
print(gap, [gap, -gap, timedelta(0)], -gap, gap.days, gap.seconds, gap.total_seconds(), gap / timedelta(hours=1), gap // timedelta(weeks=1), gap * 2, gap / 7, abs(-gap), timedelta(days=1.5, milliseconds=1))
print(t + timedelta(days=366), d - timedelta(hours=1), d + timedelta(hours=47), (date(2024, 3, 1) - d).days, d < t.date(), t == t.date(), gap > timedelta(minutes=30), sum([gap, gap], timedelta()), bool(timedelta()))
utc = datetime.fromtimestamp(1700000000.25, tz=timezone.utc)
east = utc.astimezone(timezone(timedelta(hours=8)))
print(utc, [utc, east], east, utc == east, east.timestamp(), datetime.fromtimestamp(86400), date.fromtimestamp(0), t.timestamp(), east.strftime("%z %Z"), east.replace(tzinfo=None), datetime.combine(d, time(1, 2)))
print(hash(d), hash(t), hash(gap), hash(east), hash(time(1)), {d: 1}[date(2023, 1, 1)], isinstance(t, date), isinstance(d, datetime), type(t), datetime.min, date.max, calendar.month_abbr[3], calendar.day_name[0], calendar.isleap(1900))
attempt(lambda: date(2023, 2, 30), lambda: datetime(2023, 1, 1, 24), lambda: t - d, lambda: t < d, lambda: t < utc, lambda: t + 1, lambda: d.hour, lambda: date.fromisoformat("5/6/2024"), lambda: t < "2024")
