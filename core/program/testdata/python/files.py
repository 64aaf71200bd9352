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
