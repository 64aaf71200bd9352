"""PySpark's worker daemon, minus import costs that dwarf tiny tasks. Scheduling is unaffected."""

import os
import sys
import zipimport
from pathlib import Path

if __name__ == "__main__":
    home = Path(os.environ["SPARK_HOME"])
    if (home / "__init__.py").exists():  # Installed by pip or conda: prefer the compiled files.
        sys.path.insert(0, str(home.parent))
    # Every task asks for this, and it re-reads the index of each archive on the path.
    zipimport.zipimporter.invalidate_caches = lambda self: None  # type: ignore[method-assign]

    from pyspark.daemon import manager

    manager()
