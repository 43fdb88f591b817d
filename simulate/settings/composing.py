"""From Hydra's groups and the user's overrides to one config."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from hydra import version
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.utils import create_config_search_path
from hydra.core.config_search_path import SearchPathQuery
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.utils import setup_globals
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf, open_dict

from wuglet.conf.schema import register
from wuglet.corpora.errors import InputError
from wuglet.simulate.settings.complaints import config_errors_as_input_errors

CONFIG_PATH = "pkg://wuglet.conf"
HYDRA_VERSION = "1.3"

register()


@dataclass(frozen=True)
class Composer:
    """Hydra's own loader, without the global state that a caller's application may be using."""

    #: A folder of the user's own configs, searched after Wuglet's.
    config_dir: str | None = None
    config_name: str = "config"
    #: Choices such as `learner=schone` that stand in for the defaults, as a resumed run's do.
    groups: tuple[str, ...] = ()

    def loader(self) -> ConfigLoaderImpl:
        version.setbase(HYDRA_VERSION)
        setup_globals()
        places = create_config_search_path(CONFIG_PATH)
        if self.config_dir:
            if not os.path.isdir(self.config_dir):
                raise InputError(f"--config-dir: there is no folder {self.config_dir}.")
            places.prepend("command-line", f"file://{self.config_dir}", SearchPathQuery("schema"))
        return ConfigLoaderImpl(places)

    def compose(self, overrides: Sequence[str]) -> DictConfig:
        """The config of one run, with Hydra's own settings under `hydra`."""
        loader = self.loader()
        with config_errors_as_input_errors():
            try:
                return loader.load_configuration(
                    self.config_name, [*self.groups, *overrides], RunMode.RUN
                )
            except ValueError:
                _refuse_nameless_options(loader, overrides)
                raise

    def given(self, config: DictConfig) -> list[str]:
        """The overrides that one of its configs was composed from."""
        words: Any = OmegaConf.to_container(config.hydra.overrides.task)
        return words[len(self.groups) :]


def _refuse_nameless_options(loader: ConfigLoaderImpl, overrides: Sequence[str]) -> None:
    """Hydra refuses `embedding=null` without saying which override it means."""
    for one in OverridesParser.create().parse_overrides(list(overrides)):
        group = one.key_or_group
        nameless = not one.is_delete() and not isinstance(one.value(), str | list | dict)
        if nameless and (names := loader.get_group_options(group)):
            options = ", ".join(f"{group}={name}" for name in names if not name.endswith("_schema"))
            raise InputError(
                f"{one.input_line} names no {group}. Leave the key out, or choose from: {options}."
            ) from None


def without_hydra(config: DictConfig) -> DictConfig:
    own = config.copy() if "hydra" in config else config
    with open_dict(own):
        own.pop("hydra", None)
    return own


def with_values(config: DictConfig, overrides: Sequence[str]) -> DictConfig:
    """The last step of composing, which is all that overrides need if they choose no group."""
    # A worker that was not forked lacks Hydra's interpolations, such as ${now:%Y}.
    setup_globals()
    changed = config.copy()
    with config_errors_as_input_errors():
        parsed = OverridesParser.create().parse_overrides(list(overrides))
        ConfigLoaderImpl._apply_overrides_to_config(parsed, changed)
    return changed
