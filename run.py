#!/usr/bin/env python3
"""Start pcaview from a checkout, installing what it needs into .venv the first time.

python3 run.py [ARGUMENTS]         the same as `pcaview [ARGUMENTS]`
python3 run.py test [ARGUMENTS]    the same as `pytest [ARGUMENTS]`
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install(requirements: str) -> None:
    pins = "".join(path.read_text() for path in sorted(ROOT.glob("requirements*.txt")))
    stamp = VENV / requirements
    if stamp.exists() and stamp.read_text() == pins and Path(PYTHON).exists():
        return
    print(f"Installing {requirements} into {VENV}. This happens once.", file=sys.stderr)
    create = [sys.executable, "-m", "venv", str(VENV)]
    if subprocess.call(create, stdout=sys.stderr):
        sys.exit("Python could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "-r", str(ROOT / requirements)]
    if subprocess.call(pip, stdout=sys.stderr):
        sys.exit("The install failed; pip says why above. It needs the network this once.")
    stamp.write_text(pins)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python meets first
        sys.exit("pcaview needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("requirements-test.txt")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("requirements.txt")
    # -P: a numpy.py among the user's files must not stand in for the library.
    command = [PYTHON, "-P", "-m", "pcaview", *arguments]
    os.environ["PYTHONPATH"] = str(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
