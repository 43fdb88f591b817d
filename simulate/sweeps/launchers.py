"""Handing a sweep's jobs to one of Hydra's launchers, such as SLURM's."""

from functools import partial
from pathlib import Path

from hydra._internal.callbacks import Callbacks
from hydra.core.hydra_config import HydraConfig
from hydra.core.plugins import Plugins
from hydra.types import HydraContext
from omegaconf import DictConfig

from wuglet.simulate.settings.overrides import from_values, key_of
from wuglet.simulate.settings.request import Request
from wuglet.simulate.sweeps.attempt import Outcome, attempt
from wuglet.simulate.sweeps.jobs import Job


def names_a_launcher(request: Request) -> bool:
    return bool(request.config.hydra.runtime.choices["hydra/launcher"] != "basic")


def launch(request: Request, jobs: list[Job], folder: Path) -> list[Outcome]:
    config = request.config.copy()
    config.hydra.sweep.dir = str(folder.absolute())
    launcher = Plugins.instance().instantiate_launcher(
        hydra_context=HydraContext(request.composer.loader(), Callbacks(config)),
        task_function=partial(_attempt_launched, jobs),
        config=config,
    )
    places = [
        from_values({"hydra.sweep": {"dir": job.folder.parent, "subdir": job.folder.name}})
        for job in jobs
    ]
    # Each job composes its own config, so the launcher needs only its own, and the folder.
    found = [word for word in request.composer.given(config) if key_of(word) == "experiment"]
    returned = launcher.launch([[*found, *place] for place in places], initial_job_idx=0)
    return [one.return_value for one in returned]


def _attempt_launched(jobs: list[Job], _: DictConfig) -> Outcome:
    return attempt(jobs[HydraConfig.get().job.num])
