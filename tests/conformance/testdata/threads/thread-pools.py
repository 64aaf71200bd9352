import concurrent.futures
import threading
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, as_completed, wait
from multiprocessing.pool import ThreadPool

numbers = sc.parallelize(range(30), 2)


def multiples(k):
    return numbers.filter(lambda n: n % k == 0).count()


with ThreadPoolExecutor(max_workers=3) as executor:
    print(list(executor.map(multiples, [2, 3, 5])))
    futures = {executor.submit(multiples, k=k): k for k in (6, 7)}
    print(sorted((futures[future], future.result()) for future in as_completed(futures)))
    print(executor.submit(numbers.count).result())
    print(repr(executor.submit(lambda: 1 // 0).exception()))
    done, pending = wait([executor.submit(time.sleep, 2), executor.submit(abs, -1)], return_when=FIRST_COMPLETED)
    print([future.result() for future in done], len(pending))
try:
    executor.submit(multiples, 1)
except RuntimeError as error:
    print(error)

single = ThreadPoolExecutor(1, thread_name_prefix="solo")
busy, queued = single.submit(time.sleep, 1), single.submit(multiples, 1)
try:
    busy.result(timeout=0.2)
except concurrent.futures.TimeoutError:
    print("not yet", busy.running(), busy.cancel(), queued.cancel(), queued.cancelled())
print(single.submit(lambda: threading.current_thread().name).result())
single.shutdown()

with ThreadPool(2) as pool:
    print(pool.map(multiples, [2, 3, 5]))
    print(pool.starmap(lambda a, b: multiples(a * b), [(2, 2), (2, 5)]))
    print(sorted(pool.imap_unordered(multiples, [10, 15])))
    print(pool.apply_async(multiples, (30,)).get(60))
