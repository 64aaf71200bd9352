edges = sc.textFile("web.txt", 2).map(lambda line: tuple(line.split(" ")))
links = edges.groupByKey().cache()
ranks = links.mapValues(lambda _: 1.0)
for _ in range(10):
    joined = links.join(ranks, 2).values()
    shares = joined.flatMap(lambda j: [(target, j[1] / len(j[0])) for target in j[0]])
    ranks = shares.reduceByKey(lambda a, b: a + b).mapValues(lambda r: 0.15 + 0.85 * r)
for page, rank in sorted(ranks.collect()):
    print(page, round(rank, 2))
