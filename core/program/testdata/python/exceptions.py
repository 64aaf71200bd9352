# Raising and catching, and the errors of calls.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


from contextlib import contextmanager


class ParseError(ValueError):
    def __init__(self, line, reason):
        super().__init__(f"line {line}: {reason}")
        self.line = line


class Empty(Exception):
    pass


def parse(text):
    try:
        return int(text)
    except ValueError as error:
        raise ParseError(3, text) from error
    finally:
        print("parsed", text)


try:
    parse("x")
except KeyError:
    print("wrong handler")
except ValueError as error:
    print(error, repr(error), error.line, error.args, repr(error.__cause__), isinstance(error, ParseError), isinstance(error, LookupError), type(error))
for thrown in [KeyError("k"), IndexError(), ValueError(1, "a"), Empty("e"), Empty, ZeroDivisionError, IOError("disk")]:
    try:
        try:
            raise thrown
        except (LookupError,
                ArithmeticError):
            print("first", end=" ")
            raise
    except Exception as error:
        print(type(error).__name__, [str(error)], repr(error), error.args)
try:
    pass
except Exception:
    print("never")
else:
    print("else", issubclass(KeyError, LookupError), issubclass(Empty, ValueError), ValueError)


class Quiet:
    def __enter__(self):
        return "inside"

    def __exit__(self, kind, error, trace):
        print("leaving", kind, error)
        return kind is KeyError


@contextmanager
def guarded():
    try:
        yield
    except ZeroDivisionError as error:
        print("swallowed", error)


with Quiet() as word:
    print(word)
with Quiet():
    {}["k"]
with guarded():
    1 / 0
total = 0


def add():
    total += 1


def add_again():
    total = total + 1


def check(n):
    assert n > 0, f"{n} is too small"


def sum_up():
    n = 0
    n += "1"


def pair(a, b=1, *, c=2):
    return a, b, c


def stop():
    yield next(iter([]))


attempt(add, add_again, lambda: check(0), sum_up, lambda: list(stop()))
attempt(lambda: pair(), lambda: pair(1, 2, 3), lambda: pair(1, d=2), lambda: pair(1, a=2), lambda: check(1, 2), lambda: parse(), lambda: 5(), lambda: None(1))
