"""Makes real Spark's driver log what it does for jobs that succeed, lose an executor, fail and are cancelled.

    SPARK_LOCAL_IP=127.0.0.1 SPARK_SCALA_VERSION=2.13 spark-submit record.py 2>&1 |
        grep -E '^\\S+ \\S+ [A-Z]+ (DAGScheduler|TaskSetManager|TaskSchedulerImpl|SparkContext: Starting)' |
        cut -c19- | sed "s|$PWD/||g" > driver.log

It needs Linux, to find the process of the executor that a task kills.
"""

import contextlib
import os
import signal
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from py4j.protocol import Py4JJavaError
from pyspark import SparkConf, SparkContext

sc = SparkContext(conf=SparkConf().setMaster("local-cluster[2,1,1024]").set("spark.ui.enabled", "false"))
sc.setLogLevel("INFO")
time.sleep(15)  # until both executors have registered


def killing_once(marker: Path, victim: int) -> Callable[[int, Iterator[object]], Iterator[object]]:
    """Returns a function with which the first try at partition `victim` kills its own executor."""

    def run(partition: int, rows: Iterator[object]) -> Iterator[object]:
        if partition == victim and not marker.exists():
            marker.touch()
            executor = int(Path(f"/proc/{os.getppid()}/stat").read_text().split()[3])
            os.kill(executor, signal.SIGKILL)
            time.sleep(5)
        return rows

    return run


with tempfile.TemporaryDirectory() as markers:
    pairs = sc.parallelize(range(40), 4).map(lambda n: (n % 4, n))
    groups = pairs.groupByKey(2)
    groups.count()
    groups.mapPartitionsWithIndex(killing_once(Path(markers, "reduce"), 0)).count()
    pairs.mapPartitionsWithIndex(killing_once(Path(markers, "map"), 3)).groupByKey(2).count()

with contextlib.suppress(Py4JJavaError):
    sc.parallelize([0], 1).map(lambda n: 1 / n).count()
threading.Timer(3, lambda: sc._jsc.sc().cancelJob(4)).start()
with contextlib.suppress(Py4JJavaError):
    sc.parallelize([20], 1).map(time.sleep).count()
sc.stop()
