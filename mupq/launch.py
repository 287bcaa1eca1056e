"""Starts a command under the project's virtual environment. Needs the standard library alone."""

import importlib
import os
import sys
from pathlib import Path


def launch(command: str) -> int:
    """Run mupq.cli.COMMAND and return its exit status."""
    environment = Path(__file__).resolve().parent.parent / ".venv"
    python = environment / "bin" / "python"
    inside = Path(sys.prefix).resolve() == environment.resolve()
    if not inside and python.exists() and (environment / "pyvenv.cfg").exists():
        os.execv(python, [str(python), *sys.argv])
    try:
        module = importlib.import_module(f"mupq.cli.{command}")
    except ImportError as error:
        print(f"{error}. Run `make setup-run` in {environment.parent} first.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    status: int = module.main()
    return status
