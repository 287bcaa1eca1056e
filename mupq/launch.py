"""Starts a command under the project's virtual environment. Needs the standard library alone."""

import importlib
import os
import sys
from pathlib import Path

ENVIRONMENT = Path(__file__).resolve().parent.parent / ".venv"


def _enter_environment() -> None:
    python = ENVIRONMENT / "bin" / "python"
    inside = Path(sys.prefix).resolve() == ENVIRONMENT.resolve()
    if not inside and python.exists() and (ENVIRONMENT / "pyvenv.cfg").exists():
        os.execv(python, [str(python), *sys.argv])


def _stop(message: str) -> int:
    print(message, file=sys.stderr)
    return 1


def launch(command: str) -> int:
    """Run mupq.cli.COMMAND and return its exit status."""
    if sys.platform == "win32":
        return _stop("The runner needs Linux or macOS. On Windows, run it inside WSL.")
    advice = f"Run `make setup-run` in {ENVIRONMENT.parent} first."
    try:
        _enter_environment()
        module = importlib.import_module(f"mupq.cli.{command}")
    except ImportError as error:
        return _stop(f"{error}. {advice}")
    except OSError as error:
        return _stop(f"cannot use {ENVIRONMENT}: {error}. Make it readable, or remove it. {advice}")
    except MemoryError:
        return _stop("error: out of memory while starting")
    except KeyboardInterrupt:
        return 130
    status: int = module.main()
    return status
