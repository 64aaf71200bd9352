# The methods of strings, and bytes.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


import string

s = "  Hello, wide World \n"
print([s.strip(), s.lstrip(), s.rstrip(), s.strip(" Hd\n"), s.split(), s.split(" "), s.split(None, 1), s.split(",", 0), s.rsplit(None, 1), s.rsplit("o", 1)])
print("".split(), "".split(","), "a,,b,".split(","), "a\u3000b\x1fc".split(), "a::b".split(sep="::"), "a b c".split(maxsplit=1), "aaa".rsplit("aa"))
print("a\nb\r\nc\rd\n".splitlines(), "a\n\nb".splitlines(True), "k=v=w".partition("="), "k=v=w".rpartition("="), "k".partition("="), "k".rpartition("="))
print("héllo".find("l"), "héllo".rfind("l"), "hello".find("z"), "hello".find("l", 3), "hello".find("", 9), "hello".index("e"), "hello".count("l"), "abc".count(""))
print("a.gz".endswith((".gz", ".bz2")), "abc".startswith("b", 1), "abc".removeprefix("a"), "abc".removesuffix("x"), "aaa".replace("a", "b", 2), "ab".replace("", "-"))
print("ab".center(5, "*"), "abc".center(6, "*"), "北京".ljust(4, "."), "7".rjust(3), "-7".zfill(4), "abc".zfill(2), "a\tbc\td".expandtabs(4))
print("it's a dog-day 2nd".title(), "hELLO wORLD".capitalize(), "aB".swapcase(), "straße".upper(), "ÉCOLE".lower(), "ΟΔΟΣ".lower(), "Straße".casefold(), string.capwords("a  bC"))
for text in ["abc", "ABC", "Abc Def", "123", "1.5", "-1", "", " \t", "a1", "北京", "a_b", "１２"]:
    print([int(t) for t in (text.isalpha(), text.isdigit(), text.isalnum(), text.isspace(), text.islower(), text.isupper(), text.istitle(), text.isascii(), text.isidentifier(), text.isdecimal())])
print("a, b!".translate(str.maketrans("", "", string.punctuation)), "abc".translate(str.maketrans("ab", "xy")), "abc".translate({97: "AA", 98: None}), "ab".translate(str.maketrans({"a": "1"})))
print("héllo"[1], "héllo"[-3:], "héllo"[::2], "hello"[4:1:-1], "hello"[10:], "hello"[-10:2], len("北京😀"), list("é北"), "a" < "B", "z" < "é", "" in "a", 3 * "ab", "a" * -1)
print(["it's", 'say "x"', "both ' \"", "tab\t\\", "\x00\x7f\xa0é\u200b😀"], ascii("é北"), repr("a\nb"), str(None), str([1, "a"]), ord("北"), chr(97))
print("-".join("abc"), "".join(reversed("abc")), ",".join(str(n) for n in range(3)), "".join(sorted("hello")), ",".join({"a": 1, "b": 2}), "".join([]))
print("é".encode(), b"caf\xc3\xa9".decode("utf-8"), "é!".encode("ascii", "ignore"), "é".encode("ascii", errors="replace"), len("北".encode("utf-8")), b"ab"[0], b"abc"[1:], list(b"a"))
print(b"a" + b"b", b"a" == "a", bytes("é", "latin-1"), str(b"a", "ascii"), str(b"a'"), b"\xff".decode("utf-8", "ignore") == "", b"ab".hex(), "numeric".isnumeric())
print(string.ascii_letters[24:28], string.digits, repr(string.whitespace), list(map(str.strip, [" a "])), sorted(["b", "A"], key=str.lower))
attempt(lambda: "a"[1], lambda: "a"["k"], lambda: "a".index("b"), lambda: "a".split(""), lambda: ",".join([1]), lambda: ",".join(5), lambda: 1 in "a", lambda: ord("ab"))
attempt(lambda: "a".startswith(["a"]), lambda: "a".length(), lambda: ["a"].split(","), lambda: None.strip(), lambda: (5).lower(), lambda: "abc"[1.5:], lambda: ("a", 1).split())
