for name in ["crlf.txt", "bom.txt", "unended.txt", "empty.txt", "invalid.txt", "packed.txt.gz"]:
    print(sc.textFile("data/odd/" + name, 3).glom().collect(), sc.wholeTextFiles("data/odd/" + name).values().collect())
print(sc.textFile("data/odd/unended.txt", 0).getNumPartitions(), sc.textFile("data/days/2024*").glom().collect())
