import csv, json, os
with open("written.txt", "w", newline="") as out:
    out.write("one\r\n")
    print(2, "b", file=out)
    csv.writer(out).writerow(["x,y", 3])
more = open("written.txt", "a", encoding="utf-8")
more.writelines(["é", "\n"])
more.close()
with open("written.txt") as f:
    print(f.readline(), next(f), [line for line in f], f.read())
print(open("written.txt", newline="").readlines(), list(csv.reader(open("written.txt"))))
with open("written.txt", mode="w") as f:
    json.dump({"a": [1, None]}, f, indent=1)
print(json.load(open("written.txt")), open("written.txt").read().splitlines())
os.remove("written.txt")

from urllib.parse import parse_qs, parse_qsl, quote, quote_plus, unquote, unquote_plus, urlparse
for address in "HTTPS://Me@Shop.example:80/a/b.html?q=caf%C3%A9+x&n=1&n=2&e=#top", "/search?", "":
    u = urlparse(address)
    print([u.scheme, u.netloc, u.hostname, u.path, u.query, u.fragment], parse_qs(u.query), parse_qsl(u.query, keep_blank_values=True))
print(quote("a b/é~+"), quote_plus("a b/é"), unquote("a+%20b"), unquote_plus("a+%20b"))
print(int.__add__(1, 2), (2.0).__mul__(1.5), str.__add__("a", "b"), list.__add__([1], [2]), set.__or__({1}, {2}))
