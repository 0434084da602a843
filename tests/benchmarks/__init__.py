"""Each prints its figures. Run one from tests/, as in: python -m benchmarks.odds"""

import os
import statistics
import tempfile
import time

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")


def own_home():
    folder = tempfile.TemporaryDirectory()
    os.environ["ROUNDKEEPER_HOME"] = folder.name
    return folder


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def median_ms(work, times=9):
    return 1000 * statistics.median(seconds(work) for _ in range(times))
