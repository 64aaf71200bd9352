# The three ways to format, and pprint.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


import sys
from pprint import pformat, pprint

for spec in ["", "8", "<8", "^8", "*>8", "+", " ", "08", ",", "_", "012,", "08,", "=+9", "x", "#X", "#010b", "_b", "e", ".2f", ".1%", "n"]:
    print([format(n, spec) for n in (0, -42, 1234567)])
for spec in ["", "10", ".3", ".0f", "#.0f", "f", ",.2f", "+.1e", "E", "g", ".3g", "#.3g", ".10g", "010.2f", "<08.1f", ".0%", ",", "013,.1f"]:
    print([format(x, spec) for x in (0.0, -2.5, 123.0, 1234567.891, 1e-7, 1e20, float("inf"))])
print([format("北京ab", spec) for spec in ["6", ">6", "-^7", ".3", "6.1s", "06"]], format(True, "5"), format(True), format(10 ** 25, ","), f"{None!s:>6}", f"{[1]}")
name, width, x = "Ana", 7, 2 / 3
print(f"{name!r:>{width}} {x:{width}.{width - 4}f} {x=:.2f} {name=} {width = } {{x}} {name[0]}{'!' * 2} {x:.0%}" "tail" f"{name:{'*'}^{width}}")
print("{} {}".format(1, "a"), "{1}{0}{1}".format("a", "b"), "{n:>3}|{m!r}".format(n=1, m="a"), "{0[1]} {d[k]}".format((1, 2), d={"k": 3}), "{{{}}}".format(1))
print("{:{}.{}f}".format(x, 6, 1), "{a}".format(**{"a": 1}), "{a}".format_map({"a": 2}), "{:<5}{:>5}".format(*("a", 1)), "{0.start}".format(range(3, 5)))
print("%d %5d|%-5d|%05d %+d % d %i %.3d" % (1, 2, 3, -4, 5, 6, 7.9, 8), "%s %r %5s|%-5s|%.2s" % ("a", "a", None, (1,), "abc"), "100%%" % ())
print("%f %.0f %8.2f %e %g %g %x %#o %X" % (1, 2.5, 3.14159, 1234.5, 0.00001, 100000.0, 255, 8, 255), "%(a)s-%(b)03d" % {"a": 1, "b": 2}, "%s" % [1], "%s" % ((1, 2),), "%*d" % (4, 2), "%s" % {"a": 1})
print(1, 2, sep="", end="|")
print("a", None, sep=None, flush=True)
print("hidden", file=sys.stderr)
print(sys.stdout.write("written\n"))
print()
print(*range(3), sep=", ", file=sys.stdout)
pprint({"b": [1, 2], "a": ("x",)})
pprint([("key number %d" % n, list(range(n * 9))) for n in range(4)])
pprint({"z": {"n%d" % n: n for n in range(3)}, "y": list(range(12))}, width=30, indent=2, sort_dicts=False)
print(pformat("a"))
attempt(lambda: "%d" % "a", lambda: "%f" % "a", lambda: "%s %s" % (1,), lambda: "%s" % (1, 2), lambda: "a" % 1, lambda: "%x" % 1.5, lambda: "50%" % ())
attempt(lambda: f"{'a':d}", lambda: f"{1.5:d}", lambda: f"{'a':.2f}", lambda: f"{1:s}", lambda: f"{None:5}", lambda: f"{[1]:>5}", lambda: f"{1:.2d}", lambda: "{} {}".format(1), lambda: "{a}".format())
