"""Lists the sibling orders: the ways identity hashes can order a scenario's shuffles."""

from itertools import combinations, permutations, product

from recorders.cases import Json


def direct_shuffles(rdds: dict[int, Json], start: int) -> set[int]:
    """The ids of the shuffles reached from an RDD through narrow dependencies alone."""
    found: set[int] = set()
    seen: set[int] = set()
    stack = [start]
    while stack:
        rdd = stack.pop()
        if rdd not in seen:
            seen.add(rdd)
            for dep in rdds[rdd].get("deps", []):
                if dep["kind"] == "shuffle":
                    found.add(dep["shuffle"])
                else:
                    stack.append(dep["rdd"])
    return found


def sibling_orders(rdd_list: list[Json], targets: list[int]) -> list[list[int]]:
    """One order of all shuffle ids per distinguishable case, the ascending one first.

    Only the relative order of shuffles that meet in one HashSet can matter, and those are
    the direct shuffles of a stage's last RDD: a job's target or a shuffle's map side.
    """
    rdds = {rdd["id"]: rdd for rdd in rdd_list}
    map_sides = {
        dep["shuffle"]: dep["rdd"]
        for rdd in rdd_list
        for dep in rdd.get("deps", [])
        if dep["kind"] == "shuffle"
    }
    pairs = {
        pair
        for end in {*targets, *map_sides.values()}
        for pair in combinations(sorted(direct_shuffles(rdds, end)), 2)
    }

    groups = [{shuffle} for shuffle in map_sides]
    for pair in pairs:
        joined = set[int]().union(*(group for group in groups if group & set(pair)))
        groups = [group for group in groups if not group & joined] + [joined]

    choices = []
    for group in sorted(groups, key=min):
        inside = [pair for pair in pairs if pair[0] in group]
        distinct: dict[tuple[bool, ...], tuple[int, ...]] = {}
        for order in permutations(sorted(group)):
            distinct.setdefault(tuple(order.index(a) < order.index(b) for a, b in inside), order)
        choices.append(distinct.values())
    orders = [[shuffle for order in choice for shuffle in order] for choice in product(*choices)]
    return [sorted(map_sides)] + orders[1:]
