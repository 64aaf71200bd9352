# The json, csv and io modules, paths and digests.
def attempt(*steps):
    for step in steps:
        try:
            print(repr(step()))
        except Exception as error:
            print(type(error).__name__, error)


import csv, hashlib, io, json, os, zlib
from collections import Counter
from pathlib import Path

event = json.loads(' {"user": "Zo\\u00eb \\ud83d\\ude00", "ms": 12, "score": -1.50e1, "tags": ["a", null, true], "big": 12345678901234567890, "o": {}, "q": "a\\"\\n"} ')
print(event, json.loads("[]"), json.loads("1.0"), json.loads("-Infinity"))
print(json.dumps(event), json.dumps(event, ensure_ascii=False, sort_keys=True, separators=(",", ":")), sep="\n")
print(json.dumps({"a": [1, (2,), []], 1: {"b": None}, 2.5: {}, None: float("nan")}, indent=2), json.dumps(Counter("aab")), json.dumps({1}, default=list), json.dumps("\x01/\x7f"))
for text in ["", "x", "{", '{"a" 1}', '{"a": 1,}', "[1 2]", "[1,]", '"abc', '{"a": 1} x', "{'a': 1}", '\n ["é", tru]', '"\\q"', '"a\tb"', "01", "-", '"\\u12"']:
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        print(isinstance(error, ValueError), error)
print(list(csv.reader(['a,"b,c",,"say ""x"""', "", ' a, "b"', '"two', 'lines",z\r\n', 'a"b,"c"d,'])), next(csv.reader(["a; b"], delimiter=";", skipinitialspace=True)))
reader = csv.reader(io.StringIO('id,note\n1,"x\ny"\n2,z\n'))
print(next(reader), list(reader), list(csv.reader(['"a",b'], quoting=csv.QUOTE_NONE)))
people = csv.DictReader(["name,age", "Ana,3", "", "Bo", "Cy,4,5"])
print(people.fieldnames, list(people), next(csv.DictReader(io.StringIO("1\t2"), fieldnames=["a", "b"], delimiter="\t")))
out = io.StringIO()
writer = csv.writer(out)
writer.writerow(["a,b", 'q"', None, 1.5])
writer.writerows([[""], [1, 2]])
named = csv.DictWriter(out, fieldnames=["x", "y"], lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
named.writeheader()
named.writerow({"y": 1})
print("done", file=out)
print(repr(out.getvalue()), out.read() == "", out.seek(0), [out.readline()], out.read(2), len(out.readlines()))
print(os.path.basename("file:/a/b.txt"), os.path.dirname("/a/b/"), os.path.splitext("a.tar.gz"), os.path.splitext("a/.rc"), os.path.split("/a"), os.path.join("a/", "b", "/c", "d"))
path = Path("data") / "./logs" / "day.1.txt"
print(path, [path.parent], path.name, path.stem, path.suffix, f"{path}")
print(hashlib.md5("a".encode()).hexdigest(), hashlib.sha256(b"a").hexdigest()[:8], int(hashlib.sha1(b"a").hexdigest(), 16) % 97, zlib.crc32(b"a"))
attempt(lambda: json.dumps({1}), lambda: json.dumps({(1, 2): 3}), lambda: json.loads(None), lambda: hashlib.md5("a"))
