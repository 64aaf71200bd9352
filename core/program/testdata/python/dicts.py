# Dicts, and the collections module.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


from collections import Counter, OrderedDict, defaultdict, deque

d = dict([("b", 1)], a=2)
keys = d.keys()
d.update({"c": 3}, d=4)
d |= [("e", 5)]
del d["d"]
d["b"] += 10
print(d, keys, d.values(), d.items(), len(keys), "a" in keys, ("a", 2) in d.items(), 3 in d.values(), list(reversed(d)), d | {"a": 0}, {**d, "z": 1})
print(d.get("z"), d.pop("z", 0), d.pop("a"), d.popitem(), d.setdefault("l", []), d, max(d, key=str), sorted({"x": 2, "y": 1}, key={"x": 2, "y": 1}.get), dict.fromkeys("ab", 0))
print({1: "a", 1.0: "b", True: "c"}, {(1, 2): 1}[1, 2], {"a": 1, "b": 2} == {"b": 2, "a": 1}, {1: [1]} == {1: [2]}, {None: 0, "\0": 1, 0: 2}, dict(zip("ab", range(2))), bool({}))
groups = defaultdict(list)
groups["x"].append(1)
counts = defaultdict(int, a=1)
counts["b"] += 1
table = defaultdict(lambda: defaultdict(float))
table[1][2] += 1
print(groups, counts, counts.get("z"), "z" in counts, dict(counts), table[1], counts == {"a": 1, "b": 1}, isinstance(counts, dict), type(counts), defaultdict(set))
c = Counter("abracadabra")
print(c, c["z"], c.most_common(2), c.most_common()[-1], c.total(), list(c), dict(c), Counter(), Counter(a=2), Counter({"x": 0}) == Counter(), "".join(c.elements()))
other = Counter("alakazam")
print(c + other, c - other, c & other, c | other, sep="\n")
c.update(["z", "z"])
c.subtract({"a": 9})
print(c, sum([Counter("ab"), Counter("b")], Counter()))
c += Counter("q")
print(c, list(c.items()))
o = OrderedDict(a=1, b=2, c=3)
o.move_to_end("a")
o.move_to_end("c", last=False)
print(o, o.popitem(last=False), o, OrderedDict(), o == {"a": 1, "b": 2}, o == OrderedDict(a=1, b=2), o.keys())
q = deque("abc", maxlen=4)
q.extend("de")
q.appendleft("z")
q.rotate(1)
print(q, q.popleft(), q.pop(), q[0], len(q), list(q), deque([1]), deque())


def shrink():
    for key, _ in d.items():
        del d[key]


attempt(lambda: {}["k"], lambda: {}[1, 2], lambda: {}.pop(3), lambda: {}.popitem(), lambda: {[1]: 2}, lambda: {}.get([]), lambda: dict([1]), lambda: dict(["abc"]), lambda: d.keys()[0])
attempt(lambda: deque().pop(), lambda: d.append(1), lambda: d.name, lambda: defaultdict(0), lambda: {} < {}, lambda: d.values().sort(), shrink)
