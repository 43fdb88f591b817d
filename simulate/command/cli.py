"""The `wuglet` command. Heavy imports wait until the config has been accepted."""

import errno
import gc
import logging
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig

from wuglet.corpora.errors import InputError
from wuglet.simulate.command.subcommands import COMMANDS, run_command
from wuglet.simulate.settings.config import CONFIG_ERRORS, CONFIG_MODULE, describe, to_settings
from wuglet.simulate.settings.overrides import as_hydra_wants

_INTERRUPTED = 130


def explain(error: Exception) -> str | None:
    """A short message for an error that is the user's to mend; None for a bug."""
    # Hydra refuses clashing flags with a plain ValueError.
    if isinstance(error, InputError) or str(error).startswith("Only one of --"):
        return str(error)
    if isinstance(error, CONFIG_ERRORS):
        return describe(error)
    if isinstance(error, OSError):
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        fix = (
            "Free some space, then run again or resume."
            if full
            else "Check the path and its permissions."
        )
        cause = "the disk is full" if full else error.strerror or str(error)
        return f"{error.filename or 'cannot write'}: {cause}. {fix}"
    return None


def _exit_if_no_bug(error: Exception) -> NoReturn:
    if (message := explain(error)) is None:
        raise error
    sys.exit(f"wuglet: {message}")


def job(config: DictConfig) -> None:
    """One run, alone or in a sweep, where a failure is noted and the other runs go on."""
    launch = HydraConfig.get()
    folder, in_sweep = Path(launch.runtime.output_dir), launch.mode == RunMode.MULTIRUN
    given = list(launch.overrides.task)
    if in_sweep:
        from wuglet.simulate.command.sweep import run_in_sweep

        run_in_sweep(config, given, folder, explain)
        return
    try:
        if not config.resume:
            to_settings(config)
        from wuglet.simulate.command.console import describe_run
        from wuglet.simulate.running import execute

        print(describe_run(execute(config, given, folder, progress=True).run))
    except Exception as error:
        _exit_if_no_bug(error)
    finally:
        # Hydra made up this folder, and a refused run should not leave it behind.
        named = any(key.startswith("hydra.run.dir") for key in launch.overrides.hydra)
        if not named and not any(folder.iterdir()):
            folder.rmdir()


def main() -> None:
    # Wuglet computes on one thread, and starting more would only slow every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Let errors reach this function, where those that are no bugs lose their tracebacks.
    os.environ["HYDRA_FULL_ERROR"] = "1"
    # Starting up makes only objects that live to the end.
    gc.set_threshold(100_000)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("wuglet").setLevel(logging.INFO)
    stream: Any = sys.stdout
    stream.reconfigure(errors="backslashreplace")
    try:
        if sys.argv[1:2] and sys.argv[1] in COMMANDS:
            run_command(sys.argv[1:])
        elif sys.argv[1:] == ["--version"]:
            print(f"wuglet {version('wuglet')}")
        else:
            sweeping = not {"-m", "--multirun"}.isdisjoint(sys.argv)
            sys.argv[1:] = [as_hydra_wants(word, sweeping) for word in sys.argv[1:]]
            hydra.main(f"pkg://{CONFIG_MODULE}", "config", version_base="1.3")(job)()
    except BrokenPipeError:
        sys.stderr.close()
    except KeyboardInterrupt as interruption:
        print(f"\n{str(interruption) or 'Stopped.'}", file=sys.stderr)
        sys.exit(_INTERRUPTED)
    except Exception as error:
        _exit_if_no_bug(error)
    finally:
        # Python would otherwise search every object for cycles on its way out.
        gc.freeze()
