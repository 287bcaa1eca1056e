"""What every command does around its work: messages, exit status and signals."""

import os
import signal
import sys
from collections.abc import Callable
from types import FrameType

from rich.console import Console

from mupq.errors import Failure, WrongCall

PIPE_WIDTH = 160


def console() -> Console:
    width = None if sys.stdout.isatty() else PIPE_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def explain(error: BaseException) -> str:
    return "\n".join([str(error), *getattr(error, "__notes__", [])])


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise KeyboardInterrupt


def guarded(work: Callable[[], int]) -> int:
    """Run `work`, and turn each way of ending early into a message and an exit status."""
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
        print(f"interrupted; what was finished is kept{explain(error)}", file=sys.stderr)
        return 130
    except (Failure, WrongCall, OSError) as error:
        print(f"error: {explain(error)}", file=sys.stderr)
        return 2 if isinstance(error, WrongCall) else 1
