"""Finds Spark, and compiles a recorder's Scala part against it."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

SPARK_VERSION = "4.1.2"


@dataclass(frozen=True)
class Installation:
    home: Path
    python: str  # Runs PySpark programs and their workers.

    @property
    def classpath(self) -> str:
        return str(self.home / "jars" / "*")

    def compile(self, *folders: Path) -> Path:
        """Compiles with the Scala that ships in Spark. Returns a class folder, cached by content."""
        sources = [source for folder in folders for source in sorted(folder.glob("*.scala"))]
        digest = hashlib.sha256(" ".join(sorted(os.listdir(self.home / "jars"))).encode())
        for source in sources:
            digest.update(source.read_bytes())
        cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "stagewalk-recorder"
        classes = cache / digest.hexdigest()[:16]
        if not classes.is_dir():
            cache.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=cache) as staging:
                built = Path(staging, "classes")
                built.mkdir()
                scalac = ["java", "-cp", self.classpath, "scala.tools.nsc.Main", "-usejavacp"]
                subprocess.run([*scalac, "-nowarn", "-d", built, *sources], check=True)
                built.rename(classes)
        return classes


def find_spark() -> Installation:
    """Uses SPARK_HOME if it is set, otherwise the pyspark on PATH."""
    spark = _locate()
    if not any(spark.home.glob(f"jars/spark-core_*-{SPARK_VERSION}.jar")):
        sys.exit(f"{spark.home} does not hold Spark {SPARK_VERSION}")
    return spark


def _locate() -> Installation:
    python = os.environ.get("PYSPARK_PYTHON", sys.executable)
    if home := os.environ.get("SPARK_HOME"):
        return Installation(Path(home).resolve(), python)
    launcher = shutil.which("pyspark")
    if launcher is None:
        sys.exit("Spark not found: set SPARK_HOME or put pyspark on PATH")
    bin_dir = Path(launcher).resolve().parent
    if (bin_dir.parent / "jars").is_dir():  # An unpacked Spark distribution.
        return Installation(bin_dir.parent, python)
    if (bin_dir / "python").exists():  # A pip or conda environment.
        python = str(bin_dir / "python")
    locate = "import pyspark; print(pyspark.__path__[0])"
    return Installation(Path(subprocess.check_output([python, "-c", locate], text=True).strip()), python)
