"""What every command does around its work: messages, exit status and signals."""

import io
import os
import signal
import sys
from collections.abc import Callable
from types import FrameType

from rich.console import Console

from mupq.errors import Failure, WrongCall
from mupq.text import visible_lines

PIPE_WIDTH = 160


def console() -> Console:
    width = None if sys.stdout.isatty() else PIPE_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def explain(error: BaseException) -> str:
    return visible_lines("\n".join([str(error), *getattr(error, "__notes__", [])]))


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise KeyboardInterrupt


def guarded(work: Callable[[], int]) -> int:
    """Run `work`, and turn each way of ending early into a message and an exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # for what the terminal's encoding lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    for request in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(request) == signal.SIG_DFL:  # leave nohup its effect
            signal.signal(request, _interrupt)
    try:
        status = work()
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt as error:
        print(f"interrupted{explain(error)}", file=sys.stderr)
        return 130
    except MemoryError:
        print("error: out of memory: use a smaller file, or raise the limit", file=sys.stderr)
        return 1
    except (Failure, WrongCall, OSError, UnicodeError) as error:
        print(f"error: {explain(error)}", file=sys.stderr)
        return 2 if isinstance(error, WrongCall) else 1
