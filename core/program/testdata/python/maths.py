# The math, statistics, decimal and random modules.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


import math, random, statistics
from decimal import ROUND_HALF_UP, Decimal

for x in [0.1, 0.5, 2, 3, 10, 12.34, 1000, 1e-5, 7 / 3]:
    print(math.sqrt(x), math.log(x), math.log2(x), math.log10(x), math.log(x, 10), math.exp(-x), math.pow(x, 1.7), math.sin(x), math.cos(x), math.tan(x), math.atan(x), math.atan2(x, -3), math.radians(x), math.degrees(x))
print(math.asin(0.3), math.acos(-0.3), math.acos(1), math.sin(math.pi), math.hypot(3, 4.5), math.dist((1, 2.2), [4, 6.1]), math.floor(-2.5), math.ceil(2.1), math.trunc(-2.7), math.floor(1e20), math.fabs(-1), math.fmod(-7, 2))
print(math.factorial(25), math.comb(50, 25), math.perm(5, 2), math.gcd(12, -18), math.lcm(4, 6), math.isqrt(10 ** 20), math.prod([2, 2.5]), math.fsum([0.1] * 3), math.isclose(0.1 + 0.2, 0.3), math.isnan(math.nan), math.e, math.modf(2.5))
data = [2, 4, 4, 5.5, 7, 9.25]
print(statistics.mean(data), statistics.mean([1, 3]), statistics.fmean([1, 3]), statistics.median(data), statistics.median([3, 1, 2]), statistics.median_low(data), statistics.mode("abb"), statistics.multimode([1, 2]))
print(statistics.stdev(data), statistics.pstdev(data), statistics.variance(data), statistics.pvariance([1, 3]), statistics.stdev([1, 2, 4]))
price = Decimal("19.90")
print(price * 3, price + Decimal("0.105"), price / 3, price / 2, Decimal(1) / 8, Decimal(100) / 4, -price, [price], sum([price, price]), price == Decimal("19.9"), price > 19.5, float(price), int(price), hash(price), Decimal(0.1))
print(Decimal("2.675").quantize(Decimal("0.01"), rounding=ROUND_HALF_UP), round(Decimal("2.665"), 2), round(price), f"{price * 100:,.1f} {price:>8}", Decimal("1E+3"), Decimal("0.00000012"), Decimal("100").normalize(), "%.1f" % price)
random.seed(42)
print(random.random(), random.randint(1, 100), random.randrange(10), random.randrange(0, 100, 5), random.uniform(-1, 1), random.choice("abcdef"), random.getrandbits(40), random.randint(0, 10 ** 12))
cards = list(range(10))
random.shuffle(cards)
print(cards, random.sample(cards, 3), random.sample(range(1000), 7), random.sample(range(80), 9), random.choices("abc", k=4), random.choices("abc", weights=[8, 1, 1], k=6))
print(random.gauss(0, 1), random.gauss(10, 2), random.normalvariate(5, 1), random.expovariate(0.5), sum(random.random() for _ in range(700)))
print([random.Random(seed).random() for seed in (0, -7, 2 ** 40, "text", 1.5)])
attempt(lambda: math.sqrt(-1), lambda: math.log(0), lambda: math.exp(1000), lambda: math.sqrt("4"), lambda: math.acos(2), lambda: math.floor(math.inf), lambda: math.factorial(-1), lambda: price * 1.5)
attempt(lambda: statistics.mean([]), lambda: statistics.stdev([1]), lambda: random.choice([]), lambda: random.sample([1], 2), lambda: random.randint(2, 1))
