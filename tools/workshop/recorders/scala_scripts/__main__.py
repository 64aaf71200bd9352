import sys
from pathlib import Path

from recorders.scala_scripts import record

sys.exit(record([Path(argument) for argument in sys.argv[1:]]))
