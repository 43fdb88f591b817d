"""The command without a subcommand: a run, a sweep, or a question about the config."""

import argparse
import os
import shlex
import sys
from functools import partial
from pathlib import Path
from string import Template

import hydra
from omegaconf import OmegaConf

from wuglet.corpora.errors import InputError
from wuglet.simulate.settings.complaints import config_errors_as_input_errors
from wuglet.simulate.settings.composing import CONFIG_PATH, HYDRA_VERSION, Composer, without_hydra
from wuglet.simulate.settings.overrides import choices, key_of
from wuglet.simulate.settings.request import Request, read_request, several_values

#: The flags with which Hydra shows something and runs nothing.
_QUESTIONS = {"-h", "--help", "--hydra-help", "-c", "--cfg", "-i", "--info"}
_QUESTIONS |= {"-sc", "--shell-completion"}


def simulate(arguments: list[str]) -> None:
    if arguments in (["-h"], ["--help"]):
        _help()
        return
    if not _QUESTIONS.isdisjoint(map(key_of, arguments)):
        _ask_hydra(arguments)
        return
    parser = argparse.ArgumentParser("wuglet", add_help=False, allow_abbrev=False)
    parser.add_argument("overrides", nargs="*", metavar="key=value")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("-m", "--multirun", action="store_true")
    mode.add_argument("-r", "--run", action="store_true")
    parser.add_argument("-cd", "--config-dir", type=lambda path: Path(path).expanduser().absolute())
    parser.add_argument("-cn", "--config-name", default="config")
    options = parser.parse_intermixed_args(arguments)
    composer = Composer(options.config_dir and str(options.config_dir), options.config_name)
    request = read_request(options.overrides, composer, options.multirun)
    if request.sweeps:
        _sweep(request)
    else:
        _run(request, options.overrides)


def _run(request: Request, typed: list[str]) -> None:
    from wuglet.simulate.command.console import describe_run
    from wuglet.simulate.running import run_plan
    from wuglet.simulate.settings.plan import make_plan

    try:
        plan = make_plan(request.config, request.composer)
        result = run_plan(plan, request.folder().absolute(), True)
    except InputError as error:
        # A comma was taken as part of a name, and may not have been meant so.
        for key, _, value in (word.partition("=") for word in typed):
            if "," in value and value in str(error) and not key.startswith("hydra."):
                raise InputError(f"{error} {several_values(key)}") from None
        raise
    print(describe_run(result.run))


def _sweep(request: Request) -> None:
    from wuglet.simulate.command.console import describe_comparison
    from wuglet.simulate.sweeps.sweeping import run_sweep

    folder = request.folder()
    again = "Type the same command" + (
        "" if request.folder_key else f" with hydra.sweep.dir={shlex.quote(str(folder))}"
    )
    try:
        comparison = run_sweep(request, folder, partial(print, flush=True))
    except KeyboardInterrupt:
        raise KeyboardInterrupt(f"Stopped. {again} to finish the sweep.") from None
    print(describe_comparison(comparison, folder))
    if failed := len(comparison.failures):
        raise InputError(
            f"{failed} of {len(comparison.table)} runs failed. {again} to try those again."
        )


def _help() -> None:
    """Hydra would take as long again to list every group's options, which this does not show."""
    config = Composer().compose([])
    settings = OmegaConf.to_yaml(without_hydra(config))
    print(Template(config.hydra.help.template).substitute(CONFIG=settings))


def _ask_hydra(arguments: list[str]) -> None:
    # Let errors come back here, to lose their tracebacks.
    os.environ["HYDRA_FULL_ERROR"] = "1"
    sys.argv[1:] = [
        next(iter(choices(word))) if "=" in word and word[0] != "-" else word for word in arguments
    ]
    try:
        with config_errors_as_input_errors():
            hydra.main(CONFIG_PATH, "config", version_base=HYDRA_VERSION)(_runs_nothing)()
    except ValueError as error:
        # Hydra refuses clashing flags with a plain ValueError.
        raise InputError(str(error)) from None


def _runs_nothing(_: object) -> None:
    raise AssertionError("Hydra was only to answer a question")
