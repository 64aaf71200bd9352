# Classes, data classes, named tuples, enumerations and match.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


import copy
from collections import namedtuple
from dataclasses import asdict, astuple, dataclass, field, replace
from enum import Enum, IntEnum, auto
from functools import total_ordering
from typing import List, NamedTuple, Optional


@total_ordering
class Money:
    made = 0

    def __init__(self, cents):
        self.cents = cents
        Money.made += 1

    def __repr__(self):
        return f"Money({self.cents})"

    def __str__(self):
        return "$%.2f" % (self.cents / 100)

    def __eq__(self, other):
        return isinstance(other, Money) and self.cents == other.cents

    def __hash__(self):
        return hash(self.cents)

    def __lt__(self, other):
        return self.cents < other.cents

    def __add__(self, other):
        return Money(self.cents + other.cents) if isinstance(other, Money) else NotImplemented

    def __radd__(self, other):
        return self if other == 0 else NotImplemented

    def __neg__(self):
        return Money(-self.cents)

    def __bool__(self):
        return self.cents != 0


a, b = Money(150), Money(20)
print(a, [a], f"{a} {a!r}", a + b, -a, sum([a, b]), a == Money(150), a != b, a > b, a <= b, a >= a, sorted([a, b]), max(a, b), bool(Money(0)), Money.made)
print({a, Money(150), b}, {a: 1}[Money(150)], Money(20) in [a, b], vars(a), a.__dict__, type(a), type(a).__name__, a.__class__.__name__, hasattr(a, "x"), getattr(a, "x", 0))


class Bag:
    def __init__(self, *items, **labels):
        self._items = list(items)
        self.__dict__.update(labels)

    def __len__(self):
        return len(self._items)

    def __getitem__(self, i):
        return self._items[i]

    def __setitem__(self, i, item):
        self._items[i] = item

    def __iter__(self):
        yield from self._items

    def __call__(self, n):
        return self._items * n

    def __iadd__(self, item):
        self._items.append(item)
        return self

    @property
    def first(self):
        return self[0]

    @first.setter
    def first(self, item):
        self[0] = item.upper()


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if self.n == 0:
            raise StopIteration
        self.n -= 1
        return self.n


bag = Bag("a", "b", colour="red")
bag += "c"
bag.first = "z"
twin = copy.deepcopy(bag)
twin[1] = "y"
x, *rest = bag
print(len(bag), list(bag), list(twin), "b" in bag, bag(2), bag.colour, x, rest, bool(Bag()), bag == twin, list(Countdown(3)), next(Countdown(5)), callable(bag))


@dataclass(order=True)
class Item:
    name: str
    price: float = 1.0
    tags: List[str] = field(default_factory=list, compare=False)
    double: Optional[float] = field(init=False, repr=False)

    def __post_init__(self):
        self.double = self.price * 2


@dataclass(frozen=True)
class Point:
    x: int
    y: int = 0


@dataclass(frozen=True)
class Place(Point):
    label: str = "?"


pen = Item("pen")
pen.tags.append("blue")
pen.price += 1
print(pen, Item("ink", price=3), pen == Item("pen", 2.0), Item("a") < pen, asdict(pen), astuple(Point(1)), replace(Point(1), y=5), Place(1, label="a"), Point(1) == Place(1))
print({Point(1, 2), Point(1, 2), Point(3)}, hash(Point(1, 2)) == hash((1, 2)), isinstance(Place(1), Point), issubclass(Point, Place), isinstance(pen, object))

Hit = namedtuple("Hit", ["host", "count"], defaults=[0])


class Span(NamedTuple):
    start: int
    end: int = 10

    def size(self):
        return self.end - self.start


hit = Hit("a", count=2)
print(hit, Hit("b"), hit.count, hit[0], hit == ("a", 2), hit._asdict(), hit._replace(host="z"), Hit._fields, Hit._make("xy"), hit + (1,), hit[:1], "%s=%d" % hit, len(hit))
print(Span(4).size(), sorted([Span(5), Span(1, 2)]), isinstance(hit, tuple), isinstance(hit, Hit), isinstance(hit, Span), type(hit).__name__, {hit: 1}[("a", 2)], tuple(hit))


class Level(Enum):
    LOW = auto()
    HIGH = auto()
    TOP = 2

    def describe(self):
        return self.name.lower()


class Size(IntEnum):
    S = 1
    M = 5


print(Level.LOW, [Level.TOP], Level(2), Level["LOW"].value, list(Level), len(Level), Level.LOW is Level(1), Level.LOW == 1, Level.HIGH.describe(), f"{Level.LOW:>10}", set(Level), Level)
print(Size.S < Size.M, Size.M == 5, [Size.S], Size.M.name)
for subject in [0, True, "ab", [1, 2, 3], {"k": 1, "l": 2}, Point(0, 4), Point(2, 2), Level.LOW, 2.5, None]:
    match subject:
        case True | None:
            print("constant")
        case int(n):
            print("int", n)
        case [first, *others]:
            print("sequence", first, others)
        case {"k": v, **others}:
            print("mapping", v, others)
        case Point(0, y=y):
            print("on the axis", y)
        case Point() | Level.LOW:
            print("other point or low")
        case _:
            print("anything")


def move():
    Point(1).x = 2


def rename():
    hit.host = "b"


attempt(move, rename, lambda: {pen}, lambda: Point(1) < Point(2), lambda: Level(7), lambda: Level["X"], lambda: a + 1, lambda: len(a), lambda: list(a), lambda: a[0], lambda: hit.size, lambda: f"{a:>9}")
attempt(lambda: sorted([bag, twin]), lambda: a.dollars, lambda: Point(), lambda: Hit(1, 2, 3), lambda: Money(1, 2), lambda: Money(euros=1))
