# The parts of the language that a driver uses.
import argparse, collections, functools, itertools, math, operator, os
from contextlib import contextmanager
from dataclasses import dataclass

print(7 // 2, -7 // 2, -7 % 3, 7 / 2, 2 ** 10, 1 << 4, 6 & 3, -(3), 1.5 * 2, True + 1, 2 ** -1)
print(1 < 2 <= 2, 1 < 2 > 3, not [], 0 or 5, 3 and 4, None is None, 2 not in [1, 3], "b" in "abc", 1 == 1.0)
print(int("12"), int(3.9), float("2.5"), abs(-4), round(2.5), math.ceil(7 / 2), math.sqrt(16), divmod(7, 2), pow(2, 5))
print(max(3, 9, 4), min([5, 2]), max("ab", "c", key=len), sum(range(101)), sum([[1], [2]], []))
print("%s-%03d-%.2f%%" % ("a", 7, 1.234), "{}:{n:02d}".format("x", n=5), f"{1 + 1} {3.14159:.1f}", "ab" * 2)
print(" a b ".split(), "a,b".split(","), "xax".strip("x"), "-".join(map(str, range(3))), "Ab".upper(), "a.gz".endswith(".gz"))
print("hello"[1:4], "hello"[::-1], "hello"[-1], chr(ord("a") + 2), "a b".replace(" ", "_"), os.path.join("a", "b"))
print(list(range(10, 0, -3)), len(range(10 ** 12)), range(10 ** 12)[-1], list(range(10)[2:8:2]), list(reversed(range(3))))
xs = [3, 1, 2]
alias = xs
xs += [5]
xs.insert(1, 9)
xs.remove(2)
print(alias, xs.pop(), xs.index(1), sorted(xs), sorted(xs, key=lambda x: -x), xs[5:], [0] * 3, xs.count(9))
xs.sort(reverse=True)
del xs[0]
print(xs, list(zip("ab", xs)), list(enumerate("ab", 1)), any(x > 2 for x in xs), all(xs), list(filter(None, [0, 1])))
first, *middle, last = range(5)
(a, b), c = (1, 2), 3
a, b = b, a
print(first, middle, last, a, b, c, [*middle, 7], [(i, j) for i in range(3) for j in range(i) if i + j != 2])
d = {"a": 1, **{"b": 2}}
d["c"] = d.get("z", 3)
d.setdefault("a", 9)
d.update(e=5)
print(list(d.items()), d.pop("a"), len(d), "a" in d, list({v: k for k, v in d.items()}), dict(zip("xy", (1, 2)))["y"])
groups = collections.defaultdict(list)
for word in "a bb cc d".split():
    groups[len(word)].append(word)
print(groups[2], sorted({3, 1, 3} | {2}), sorted({1, 2, 3} - {2}), {1, 2} == {2, 1}, len(set("hello")))
print(functools.reduce(operator.mul, range(1, 6)), functools.partial(max, 4)(2), list(itertools.chain([1], (2, 3))))
print(list(itertools.combinations("abc", 2)), list(itertools.product([1, 2], "x")), list(map(operator.add, [1], [2])))
print(list(itertools.islice(itertools.count(5), 1, 3)), list(itertools.accumulate([1, 2, 3])), list(itertools.pairwise("abc")))
print(list(itertools.takewhile(lambda n: n < 3, itertools.count())), list(itertools.repeat("7".zfill(2), 2)), list(map(str.upper, "a")))
squares = (n * n for n in itertools.count(2))
print(next(squares), next(squares), next(squares), list(dict.fromkeys([2, 1, 2])))


def describe(a, b=2, *rest, c=3, **others):
    return a, b, list(rest), c, list(others)


print(describe(1), describe(1, 5, 6, c=0, z=1), describe(*[7, 8], **{"c": 9}))


def counter():
    count = 0

    def step():
        nonlocal count
        global total
        count += 1
        total = count * 10
        return count
    return step


step = counter()
print(step(), step(), total, (lambda n, k=2: n * k)(4), [f() for f in [lambda i=i: i for i in range(3)]])


@functools.lru_cache(maxsize=None)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def numbers():
    n = 0
    while True:
        print("making", n)
        yield n
        n += 1


for n in numbers():
    print("using", n)
    if n == 1:
        break
for n in range(3):
    if n == 1:
        continue
else:
    print(fibonacci(40), n, next(iter([4, 5])), next((x for x in []), "none"))


class Shape:
    sides = 0

    def __init__(self, name):
        self.name = name

    @property
    def label(self):
        return f"{self.name}/{self.sides}"

    @classmethod
    def plain(cls):
        return cls()

    def __str__(self):
        return "<" + self.label + ">"


class Square(Shape):
    sides = 4

    def __init__(self):
        super().__init__("square")


@dataclass
class Size:
    width: int
    height: int = 2


Pair = collections.namedtuple("Pair", "left right")
left, right = Pair(1, right=2)._replace(left=5)
print(Square.plain(), isinstance(Square(), Shape), isinstance(1, (str, list)), Size(1) == Size(1, 2), left, right)


@contextmanager
def opened():
    print("open")
    try:
        yield 1
    finally:
        print("close")


try:
    with opened() as handle:
        [][handle]
except KeyError:
    print("wrong handler")
except (ValueError, IndexError) as error:
    print("caught")
finally:
    print("finally")

match (1, [2, 3]):
    case (0, _):
        print("zero")
    case (n, [head, *tail]) if n < head:
        print(n, head, tail)

parser = argparse.ArgumentParser()
parser.add_argument("source")
parser.add_argument("-n", "--num-parts", type=int, default=2)
parser.add_argument("--sizes", type=int, nargs="+", default=[1])
parser.add_argument("--fast", action="store_true")
for words in (["in"], ["--num-parts=7", "in", "--fast", "--sizes", "3", "4"]):
    options = parser.parse_args(words)
    print(options.source, options.num_parts, options.sizes, options.fast)
