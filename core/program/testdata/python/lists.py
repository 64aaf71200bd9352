# Lists, tuples, ranges, slices, sorting and copying.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


import copy

xs = list(range(8))
xs[1:3] = "abc"
xs[::4] = [None] * 3
del xs[-2:]
del xs[::3]
xs[len(xs):] = (n for n in (8, 9))
print(xs, xs[::-1], xs[5:1:-2], xs[-100:100], (1, 2, 3)[1:], (1,), (), [[]] * 2, (1, 2) * 2, [1] + [2])
xs = [3, 1, 2]
xs.insert(-1, 7), xs.insert(99, 8), xs.extend("a"), xs.remove("a"), xs.reverse()
print(xs.pop(0), xs.pop(), xs, xs.index(7), xs.count(1), xs.copy() == xs, xs.copy() is xs, [1, 1, 2].index(1, 1), (1, 2).count(2))
alias = xs
xs *= 2
xs += (5,)
xs[0] -= 1
xs[0], xs[-1] = xs[-1], xs[0]
print(alias, [1, 2] == (1, 2), [1, 2] < [1, 2, 0], (2,) > (1, 9), [1.0] == [1], 2 in [2.0], [] == [], not ())
rows = [("b", 2), ("a", 2), ("c", 1)]
print(sorted(rows), sorted(rows, key=lambda r: r[1], reverse=True), sorted(rows, key=lambda r: (-r[1], r[0])), sorted("bAa"), sorted({2: 0, 1: 0}), sorted([True, 0.5, -1]))
print(range(5), range(1, 10, 4), range(10)[2:9:3], range(5, 0), 6 in range(0, 9, 3), 7 in range(0, 9, 3), range(0, 4, 2) == range(0, 3, 2), range(2, 9).index(4), range(9)[::-1])
a, (b, *c), d = 1, "xyz", [2]
*e, f = [1]
[g, h] = {"k": 1, "l": 2}
print(a, b, c, d, e, f, g, h, [*"ab", *range(2)], (*e, 1))
nested = [[1], {"k": [2]}, ({3},)]
shallow, deep = copy.copy(nested), copy.deepcopy(nested)
nested[0].append(9)
nested[1]["k"].clear()
nested.append(nested)
print(shallow, deep, nested)
print(type([]), type(()).__name__, type(1) is int, type("a") == str, type(None), type(2 ** 70), type(len), isinstance(True, int), isinstance(1, (str, float)), isinstance(1.5, int | float), int.__name__)


def unpack(value):
    first, second = value
    return first


def assign(target, key):
    target[key] = 0


attempt(lambda: unpack([1]), lambda: unpack("abc"), lambda: unpack(5), lambda: unpack(None), lambda: assign((1,), 0), lambda: assign([], 0), lambda: assign("a", 0))
attempt(lambda: [][0], lambda: (1,)[-2], lambda: [1]["a"], lambda: [].pop(), lambda: [1].pop(3), lambda: [1].index("a"), lambda: [1].remove(2), lambda: 5[0], lambda: None[0])
attempt(lambda: len(5), lambda: list(None), lambda: range(1.5), lambda: range(0, 1, 0), lambda: sorted([1, "a"]), lambda: sorted([None, 1]), lambda: (1,).append(2), lambda: 1 in 5, lambda: [1][::0])
