from concurrent.futures import ThreadPoolExecutor

words = sc.textFile("breakfast.txt", 3).flatMap(str.split)
counts = words.map(lambda w: (w, 1)).reduceByKey(lambda a, b: a + b, 2)
# An action blocks only its own thread, so both jobs wait for the same map stage.
with ThreadPoolExecutor(2) as pool:
    kinds = pool.submit(counts.count)
    common = pool.submit(counts.filter(lambda pair: pair[1] > 1).collect)
print(kinds.result(), common.result())
