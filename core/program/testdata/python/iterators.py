# Iterators, generators, itertools, functools, operator, heapq and bisect.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


import bisect, heapq, operator
from functools import cmp_to_key, partial, reduce
from itertools import *

it = iter([1, 2, 3, 4, 5])
print(next(it), list(zip(it, it)), next(it, "end"), list(it))
doubled = map(lambda x: x * 2, [1, 2])
print(list(doubled), list(doubled), list(zip("abc", count(1))), list(zip(*[(1, 2), (3, 4)])), list(zip()), list(map(max, [1, 5], [4, 2])), dict(enumerate("ab", start=1)))
it = iter(range(6))
for n in it:
    if n == 2:
        break
print(list(it), 2 in (n for n in count()), any([]), all([]), all(n < 3 for n in count()), list(filter(str.isdigit, "a1")), list(reversed((1, 2))))


def noisy(n):
    for i in range(n):
        print("making", i)
        yield i
    yield from "z"


for pair in zip(noisy(5), "ab"):
    print(pair)
g = noisy(1)
print(next(g), next(g), next(g, None), type(g).__name__)
g = (n for n in range(9))
for n in g:
    if n == 2:
        break
print(next(g), list(g))
print(list(chain("ab", [1])), list(chain.from_iterable([[1], [2]])), list(islice(count(0.5, 2), 3)), list(islice("abcdefg", 1, None, 3)), list(islice(cycle("ab"), 5)), list(repeat(0, 2)))
print(list(permutations("abc", 2)), list(combinations(range(4), 3)), list(combinations_with_replacement("ab", 2)), list(product("ab", repeat=2)), len(list(permutations(range(4)))))
print([(k, list(g)) for k, g in groupby("aabccc")], [(k, len(list(g))) for k, g in groupby([1, 3, 2], key=lambda n: n % 2)], list(groupby([])))
print(list(zip_longest("ab", [1], fillvalue=0)), list(accumulate([3, 1, 4], max)), list(accumulate([1, 2], initial=10)), list(starmap(pow, [(2, 3)])), list(compress("abc", [1, 0, 1])))
print(list(dropwhile(bool, [1, 0, 1])), list(filterfalse(None, [0, 1])), list(batched("abcde", 2)), [list(t) for t in tee(iter("ab"))], list(pairwise([1, 2, 3])))
print(reduce(operator.add, [[1], [2]], []), partial(int, base=2)("11"), partial(sorted, reverse=True)([1, 2], reverse=False), sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a)))
print(operator.itemgetter(1, 0)("ab"), operator.attrgetter("start")(range(4, 5)), operator.methodcaller("split", "-")("a-b"), operator.neg(1), operator.gt(2, 1), operator.or_({1}, {2}))
heap = [9, 4, 7, 1, 8, 2, 2, 6]
heapq.heapify(heap)
print(heap)
heapq.heappush(heap, 0)
print(heapq.heappop(heap), heapq.heappushpop(heap, 5), heapq.heapreplace(heap, 3), heap, heapq.nlargest(2, heap), heapq.nsmallest(2, ["bb", "a", "cc"], key=len), list(heapq.merge([1, 4], [2, 3])))
marks = [10, 20, 20, 30]
bisect.insort(marks, 25)
print(bisect.bisect(marks, 20), bisect.bisect_left(marks, 20), bisect.bisect_right(marks, 99), marks)
attempt(lambda: next(iter([])), lambda: next([1]), lambda: len(n for n in []), lambda: map(str, [])[0], lambda: reduce(max, []), lambda: heapq.heappop([]), lambda: reversed({1}), lambda: iter(5))
