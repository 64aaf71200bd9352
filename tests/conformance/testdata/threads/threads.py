import queue
import threading
import time

from pyspark import InheritableThread, inheritable_thread_target

numbers = sc.parallelize(range(12), 2)
totals = {}
lock = threading.Lock()


def count_multiples(k):
    count = numbers.filter(lambda n: n % k == 0).count()
    with lock:
        totals[k] = count


workers = [threading.Thread(target=count_multiples, args=(k,)) for k in (1, 2, 3)]
for worker in workers:
    worker.start()
for worker in workers:
    worker.join()
print(sorted(totals.items()), workers[0].is_alive())


def show(label):
    print(label, sc.getLocalProperty("owner"))


sc.setLocalProperty("owner", "main")
for thread in (
    threading.Thread(target=show, args=["plain"]),
    InheritableThread(target=show, args=("inheritable",)),
    threading.Thread(target=inheritable_thread_target(show), kwargs={"label": "wrapped"}),
):
    thread.start()
    thread.join()
sc.setLocalProperty("owner", None)


class Summer(threading.Thread):
    def __init__(self, work):
        super().__init__(name="summer", daemon=True)
        self.work, self.total = work, 0

    def run(self):
        while True:
            factor = self.work.get()
            self.total += numbers.map(lambda n: n * factor).sum()
            self.work.task_done()


work = queue.Queue()
summer = Summer(work)
summer.start()
for factor in (1, 10):
    work.put(factor)
work.join()
print(summer.name, summer.total, summer.daemon)

started = threading.Event()


def slow():
    sc.setJobGroup("slow", "sleeps", True)
    started.set()
    try:
        sc.parallelize([20], 1).map(time.sleep).count()
    except Exception as error:
        print("cancelled" if "cancelled job group slow" in str(error) else "failed")


thread = InheritableThread(target=slow)
thread.start()
print(started.wait(60))
thread.join(4)
print(thread.is_alive())
sc.cancelJobGroup("slow")
thread.join()
try:
    work.get(timeout=0.1)
except queue.Empty:
    print("empty")
