# The re module.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


import re

line = '10.0.0.7 - - [03/Mar/2024:10:15:32 +0000] "GET /café/menu.html HTTP/1.1" 200 5120'
m = re.match(r'(?P<host>\S+) \S+ \S+ \[([^\]]+)\] "(?P<method>\w+) (\S+)\s*(\S*)" (\d{3}) (\d+|-)(x)?', line)
print(m.groups(), m.group(), m.group(1, "method"), m[4], m.groupdict(), m.span(5), m.start(), m.end(8), m.groups("-")[-1], m)
print(re.match("b", "ab"), re.search("b", "ab"), re.fullmatch("a|ab", "ab"), bool(re.match("", "")), re.search(r"^b", "a\nb", re.M).span(), re.match("a.b", "A\nB", re.I | re.DOTALL))
print(re.findall(r"\w+", "it's café 北京"), re.findall(r"(\d)(\w)?", "1a 2"), re.findall(r"#(\w+)", "#a #b"), re.findall(r"\d*", "a12"), re.findall(r"[\u4e00-\u9fa5]+", "a北京b"), re.findall(r"\w+", "é1", flags=re.ASCII))
print(re.split(r"\W+", "Hi, there!"), re.split(r"(,)\s*", "a, b"), re.split(r"\s", "a b c", maxsplit=1), re.split("", "ab"), re.split(r',(?=(?:[^"]*"[^"]*")*[^"]*$)', 'a,"b,c",d'))
print(re.sub(r"[^a-z\s]", "", "a1 b!"), re.sub(r"(\w+)@(?P<at>\w+)", r"\g<at>:\1\n\.", "me@home"), re.sub(r"\d+", lambda m: str(int(m.group()) * 2), "a2 b10"), re.sub("x*", "-", "axb"), re.subn("a", "b", "aaa", count=2))
word = re.compile(r"[a-z]+", re.IGNORECASE)
print(word, word.pattern, [(m.start(), m.group(0)) for m in word.finditer("é Ab c")], word.sub("_", "a 1"), re.findall(word, "x y"), word.split("1a2"), re.escape("a.b c_d-1"))
print(re.match(r"""(\d+)  # whole
                   \.(\d+)""", "3.14", re.VERBOSE).groups(), re.match(r"(a|(b))*", "ba").groups(), re.match(r"(a*)*", "aa").groups(), re.search(r"(?<!-)\b\d+", "-1 22").group())
attempt(lambda: re.match("a", "b").group(), lambda: m.group(20), lambda: m["nobody"], lambda: re.findall("a", 5), lambda: word.match(None))
