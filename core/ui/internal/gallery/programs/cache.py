lines = sc.textFile("hosts.log", 3)
errors = lines.filter(lambda line: "ERROR" in line).cache()
print(errors.count())
# These tasks prefer the executors that hold the blocks.
hosts = errors.map(lambda line: line.split(" ")[2])
print(hosts.collect())
