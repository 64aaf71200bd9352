def show(r):
    print(r.glom().collect())

numbers = sc.parallelize(range(1, 61), 3)
for fraction in [0.0, 0.1, 0.7, 1.0]:
    show(numbers.sample(False, fraction, 7))
for fraction in [0.1, 2.5]:
    show(numbers.sample(True, fraction, -3))
print(numbers.sample(True, 25, 3).sum())
for part in numbers.randomSplit([1, 2, 0, 3], 11):
    show(part)
for num in [0, 1, 5, 12, 60, 70]:
    print(numbers.takeSample(False, num, 42), numbers.takeSample(True, num, 42))
print(sc.parallelize(range(5000), 4).takeSample(False, 20, 1))
keyed = numbers.keyBy(lambda n: "ab"[n % 4 > 0])
show(keyed.sampleByKey(False, {"a": 0.5, "b": 0.1}, 5))
show(keyed.sampleByKey(True, {"a": 1.5, "b": 0.1}, 5))
