# Sets, in the order that Python keeps them.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


import random

words = "the quick brown fox jumps over a lazy dog and runs far away from every angry farmer".split()
print(set(words), {len(w) for w in words}, set("mississippi"), set(range(20, 0, -3)), set(), frozenset([2, 1]), frozenset())
print({8, 0, 16}, {100, 20, 3, 45, 67, 12, 28}, {1, 1.0, True}, {(1, "a"), (2, "b")}, {None, -1, 2.5}, {"x", "y", "z"}, [n for n in {64, 32, 0, 96, 8, 128}])
print(set(dict.fromkeys(words)), {*words[:3], *set(words[3:9])}, set(set(words)), sorted({"name", "value", "key", "item"}), "key" in {"name", "value", "key"})
a, b = set(words[:9]), set(words[5:])
print(a | b, a & b, a - b, a ^ b, sep="\n")
print(a.union(words, "xy"), a.intersection(words[::2]), a.difference(["the"]), a.symmetric_difference(["the", "end"]), sep="\n")
print(a <= a, a < a, {1} < {1, 2}, {1, 2} >= {3}, a.issubset(words), a.issuperset([]), a.isdisjoint(b), {1} == frozenset([1]), {frozenset([1, 2]): 1}[frozenset([2, 1])], {1} == [1])
draw = random.Random(5)
for size in (3, 6, 12, 40, 150):
    s = set()
    for _ in range(60):
        other = {draw.randrange(size * 9) for _ in range(draw.randrange(size))}
        step = draw.randrange(12)
        if step == 0:
            s |= other
        elif step == 1:
            s -= other
        elif step == 2:
            s ^= other
        elif step == 3:
            s = s | other
        elif step == 4:
            s = s - other
        elif step == 5:
            s = other ^ s
        elif step == 6:
            s.update(sorted(other))
        elif step == 7 and s:
            s.pop()
        elif step == 8:
            for n in other:
                s.discard(n)
                s.add(n + 1)
        elif step == 9:
            s &= other | set(range(0, size * 9, 2))
        elif step == 10:
            s = s.copy()
        print(hash(tuple(s)) % 1000, end=" ")
    print()
d = {"a": 1, "b": 2, "c": 3}
print(d.keys() & {"b", "c", "z"}, d.keys() | ["q"], d.keys() - {"a"}, d.items() & {("a", 1)}, d.keys() == set("abc"), d.keys() & {"c": 0, "a": 0}.keys())


def grow():
    s = {1}
    for n in s:
        s.add(n + 1)


attempt(lambda: {[1]}, lambda: set([{}]), lambda: {1}.remove(2), lambda: set().pop(), lambda: {1}[0], lambda: {1} + {2}, lambda: {1} | [2], lambda: frozenset().add(1), lambda: set(5), grow)
