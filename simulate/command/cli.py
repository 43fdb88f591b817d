"""The `wuglet` command: which kind of work is asked for, and how it ends."""

import ctypes
import gc
import logging
import os
import sys
from typing import Any

from wuglet.simulate.command.subcommands import COMMANDS, run_command
from wuglet.simulate.failures import explain

_INTERRUPTED = 130
# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def main() -> None:
    # Wuglet computes on one thread, and starting more would only slow every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting up makes only objects that live to the end.
    gc.set_threshold(1_000_000)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("wuglet").setLevel(logging.INFO)
    stream: Any = sys.stdout
    stream.reconfigure(errors="backslashreplace")
    try:
        _dispatch(sys.argv[1:])
    except BrokenPipeError:
        sys.stderr.close()
    except KeyboardInterrupt as interruption:
        print(f"\n{str(interruption) or 'Stopped.'}", file=sys.stderr)
        sys.exit(_INTERRUPTED)
    except Exception as error:
        if (message := explain(error)) is None:
            raise
        sys.exit(f"wuglet: {message}")
    finally:
        # Python would otherwise search every object for cycles on its way out.
        gc.freeze()


def _dispatch(arguments: list[str]) -> None:
    if arguments and arguments[0] in COMMANDS:
        run_command(arguments)
    elif arguments == ["--version"]:
        from importlib.metadata import version

        print(f"wuglet {version('wuglet')}")
    else:
        from wuglet.simulate.command.simulating import simulate

        _keep_freed_memory()
        simulate(arguments)


def _keep_freed_memory() -> None:
    """glibc would hand large arrays back to the system, and fault the next in page by page."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        mallopt(_M_TRIM_THRESHOLD, 512 << 20)
