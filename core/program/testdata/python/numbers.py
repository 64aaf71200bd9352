# Integers, floats and their conversions.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


print(2 ** 64, -2 ** 63, 2 ** 63 - 1 + 1, -(2 ** 63) - 1, 3 ** 50 // 7 ** 20, -(10 ** 30) % 7, 10 ** 30 % -7, 2 ** 64 - 2 ** 64 + 1)
print(9223372036854775807 * 2, 123456789012345678901234567890, 0xFFFFFFFFFFFFFFFFFF, 1_000_000, -9223372036854775808 // -1, 4294967296 * 4294967296)
print(1 << 70, (1 << 70) >> 68, -5 >> 1, ~5, -5 & 0xFF, (1 << 65) | 1, 6 ^ 3, True + True, True & False, -True, +True, True * 2.5)
print(7 / 2, 10 ** 25 / 3, 1 / 3, 2 ** 53 + 1 / 1, (2 ** 53 + 1) / 1, 7.5 // 2, -7.5 // 2, -7.5 % 2, 7.5 % -2, 1 // 0.1, 0.0 * -1, -0.0, 6.0 % 3)
print(0.1 + 0.2, 1e16, 1e15, 1.5e-5, 0.0001, 1e100, 123456789.123456789, 5e-324, 1e999, -1e999, float("nan"), 100.0, 1e22, 12345678901234567890.0)
print(2 ** 0.5, 2 ** -2, 1.1 ** 10, 10.0 ** 3, 27 ** (1 / 3), (-8) ** 2.0, 0 ** 0, 0.85 ** 7, 1.05 ** 30, pow(3, 100, 7), (-1) ** 10 ** 20)
print(round(0.5), round(1.5), round(-2.5), round(2.675, 2), round(1234.567, -2), round(1250, -2), round(7, 2), round(-0.4, 0), round(1e300, 5), round(3.14159, None))
print(int("  -12 "), int("1_000"), int("ff", 16), int("0b101", 2), int(-3.9), int(1e20), int(True), int("+7"), int("９"), int(), int("007"), int("9" * 30))
print(float(" 1.5\n"), float("1e3"), float("-inf"), float(".5"), float("5."), float(3), float("1_0.5"), float("Infinity"), float(10 ** 30), float())
print(abs(-3), abs(-0.0), abs(-2 ** 63), divmod(-7, 2), divmod(7.5, 2), bin(-5), hex(255), oct(8), (255).bit_length(), (7).bit_count(), (2.0).is_integer())
print(1 == 1.0, True == 1, 2 ** 53 + 1 == 2.0 ** 53, 2 ** 53 + 1 > 2.0 ** 53, 10 ** 400 < 1e999, float("nan") < 1, float("nan") != float("nan"), 1 < 2.5 <= 3)
print(sum([0.1] * 10), sum([1e100, 1.0, -1e100]), sum([0.1, 1, 0.2, 2, 0.3]), sum([0.1, 0.2], 0.3), sum([True, True]), sum([]), sum(x / 7 for x in range(50)))
print(max(1, 1.0), min(1.0, 1), max([], default=None), max(3, 4.5), min([0, -0.0]), max(["a", "bb", "cc"], key=len), min((2, "b"), (2, "a")))
print(hash(1), hash(-1), hash(2 ** 61), hash(-2 ** 70), hash(1.5), hash(-0.1), hash(3.0), hash(1e300), hash(True), hash(None), hash(float("inf")))
print(hash(""), hash("a"), hash("eight ch"), hash("a longer string"), hash("café"), hash("北京"), hash("😀"), hash(b"a"))
print(hash(()), hash((1, 2)), hash(("a", (1.5, None))), hash(frozenset()), hash(frozenset([1, "a"])))
attempt(lambda: 1 / 0, lambda: 1 // 0, lambda: 1 % 0, lambda: 1.0 / 0, lambda: 1 // 0.0, lambda: 1.5 % 0, lambda: 0 ** -1, lambda: 10.0 ** 400)
attempt(lambda: int("x"), lambda: int("1.5"), lambda: int(""), lambda: int(None), lambda: int([1]), lambda: int("1__0"), lambda: int(float("nan")))
attempt(lambda: float("1,5"), lambda: float(""), lambda: float(None), lambda: float("0x10"), lambda: float(10 ** 400), lambda: round("1"), lambda: abs("a"))
attempt(lambda: None + 1, lambda: 1 + "a", lambda: "a" + 1, lambda: [1] + (2,), lambda: "a" * 1.5, lambda: "a" / 2, lambda: -"a", lambda: "a" ** 2, lambda: 1 << -1)
attempt(lambda: 1 < "a", lambda: None > 0, lambda: (1, "a") < (1, 2), lambda: max([]), lambda: max(1, "a"), lambda: sum(["a"]), lambda: sum(5), lambda: (1, 2) / 2)
attempt(lambda: 1.5 & 1, lambda: str(10 ** 5000), lambda: (1, 2) + 3, lambda: {} + {})
