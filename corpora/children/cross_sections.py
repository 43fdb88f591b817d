"""The children of folders that hold several, known by the names of their files."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import PurePosixPath

from wuglet.corpora.children.appearance import (
    Appearance,
    Household,
    births,
    conflict,
    differ,
    fold,
    grouped,
    sexes,
)
from wuglet.corpora.children.sessions import are_sessions, is_occasion, most, prefix

#: Fewer files than this may share an ending by chance, and fewer children match in sex.
_SHARING_FILES, _MATCHING_SEXES = 4, 10
#: A child has at least this many times as many files as are misnamed.
_STRAYS_OUTNUMBERED = 3
_CHILD_AND_TASK = re.compile(r"(\d[^-_ ]*)[-_ ]+([^\W\d_]+)\d*")


def by_file_name(folders: dict[PurePosixPath, list[Appearance]]) -> list[Household]:
    """Each file is a child, who may be found again under the same name in other folders."""
    singles = [
        Household(own, name, folder, False)
        for folder, members in folders.items()
        for name, own in _by_name(members).items()
    ]
    linked = _linked_folders(singles, {folder for folder, own in folders.items() if conflict(own)})
    found: list[Household] = []
    for namesakes in grouped(singles, lambda one: fold(one.name)).values():
        for group in _gathered(namesakes, lambda a, b: (a.folder, b.folder) in linked):
            files = [one for single in group for one in single.members]
            surely = all(any(linked.get((a.folder, b.folder)) for b in group) for a in group)
            slips_only = not conflict(files) or (surely and len(sexes(files)) <= 1)
            alike = _gathered(group, lambda a, b: not differ(a.members, b.members))
            for same in [group] if slips_only else alike:
                members = [one for single in same for one in single.members]
                found.append(replace(same[0], members=members))
    return _with_strays(found)


def _with_strays(children: list[Household]) -> list[Household]:
    """A file or two called `amy2b` are `amy`'s, if they state her birth."""
    kept: dict[str, list[Household]] = {}
    for child in sorted(children, key=lambda one: -len(one.members)):
        name, born = fold(child.name), {one.child.birth for one in child.members}
        owners = [
            owner
            for length in range(3, len(name))
            for owner in kept.get(name[:length], ())
            if len(owner.members) >= _STRAYS_OUTNUMBERED * len(child.members)
            and born <= {one.child.birth for one in owner.members} - {None}
            and not differ(owner.members, child.members)
        ]
        if len(owners) == 1:
            owners[0].members += child.members
        else:
            kept.setdefault(name, []).append(child)
    return [child for namesakes in kept.values() for child in namesakes]


def _gathered(
    singles: list[Household], joins: Callable[[Household, Household], bool]
) -> list[list[Household]]:
    """Each goes into the first group in which it joins most."""
    groups: list[list[Household]] = []
    for single in singles:
        for group in groups:
            if 2 * sum(joins(one, single) for one in group) >= len(group):
                group.append(single)
                break
        else:
            groups.append([single])
    return groups


def _by_name(members: list[Appearance]) -> dict[str, list[Appearance]]:
    """`amy28` and `betty28` are `amy` and `betty`; `amy1` and `amy2` are `amy`, if she grows."""
    if by_number := _by_number_and_task(members):
        return by_number
    ending = _common_ending({one.path.stem for one in members})
    found: dict[str, list[Appearance]] = {}
    for name, own in grouped(members, lambda one: prefix(one.path.stem)).items():
        if len(own) > 1 and len(name) > 2 and not is_occasion(name) and are_sessions(own, name):
            found.setdefault(name, []).extend(own)
            continue
        for one in own:
            stem = one.path.stem
            found.setdefault(stem.removesuffix(ending).strip("-_ .") or stem, []).append(one)
    return found


def _by_number_and_task(members: list[Appearance]) -> dict[str, list[Appearance]]:
    """`07-book` and `07-toys2` are `07`, if sexes agree too well for the numbers to be groups."""
    parts = {one: _CHILD_AND_TASK.fullmatch(one.path.stem) for one in members}
    found = grouped(members, lambda one: match[1] if (match := parts[one]) else one.path.stem)
    tasks = {match[2] for match in parts.values() if match}
    pairs = [(own[:1], own[1:]) for own in found.values()]
    if not (1 < len(tasks) < len(found) and _sexes_agree(pairs)):
        return {}
    for number in [number for number, own in found.items() if conflict(own)]:
        found |= grouped(found.pop(number), lambda one: one.path.stem)
    return found


def _common_ending(stems: set[str]) -> str:
    ending = ""
    for length in range(1, max(map(len, stems)) - 1):
        common, _ = Counter(stem[-length:] for stem in sorted(stems)).most_common(1)[0]
        if len(stems) < _SHARING_FILES or not most(stem.endswith(common) for stem in stems):
            break
        ending = common
    return ending


def _linked_folders(
    singles: list[Household], mixed: set[PurePosixPath]
) -> dict[tuple[PurePosixPath, PurePosixPath], bool]:
    """The pairs of folders in which one file name is one child, and whether despite any dates.

    Names are, in folders known to hold several children. Numbers may start again in each study,
    so they are only if sexes or births agree too well for chance.
    """
    folders = {
        folder: {fold(one.name): one.members for one in own}
        for folder, own in grouped(singles, lambda one: one.folder).items()
    }
    linked = {}
    for first, ones in folders.items():
        for second, others in folders.items():
            names = ones.keys() & others.keys() if first != second else set()
            pairs = [(ones[name], others[name]) for name in names]
            same_numbers = pairs and most(name in names for name in min(ones, others, key=len))
            if same_numbers and _are_scattered(names) and _sexes_agree(pairs):
                linked[first, second] = True
                continue
            if not pairs or not most(not differ(*pair) for pair in pairs):
                continue
            by_name = most(map(str.isalpha, names)) and not mixed.isdisjoint((first, second))
            if by_name or _sexes_agree(pairs) or most(births(a) and births(b) for a, b in pairs):
                linked[first, second] = False
    return linked


def _are_scattered(names: Collection[str]) -> bool:
    """Two groups of children would not both be numbered 1, 2, 6, 10, 13 and so on."""
    numbers = {int(match[0]) for name in names if (match := re.search(r"\d+", name))}
    return 3 * sum(number + 1 not in numbers for number in numbers) > len(names)


def _sexes_agree(pairs: list[tuple[list[Appearance], list[Appearance]]]) -> bool:
    stated = [(min(sexes(a)), min(sexes(b))) for a, b in pairs if sexes(a) and sexes(b)]
    matching = [a for a, b in stated if a == b]
    slips = len(stated) - len(matching)
    return len(set(matching)) > 1 and len(matching) >= _MATCHING_SEXES * (1 + slips)
