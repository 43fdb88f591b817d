"""Which transcripts are of one child, going by how they are filed and what their headers imply.

A folder may hold one child's sessions or one session of many children. Where nothing shows which,
each file is its own child: a curve drawn through several children would be a wrong result.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePosixPath
from typing import TypeVar

from wuglet.corpora.ages import DAYS_PER_MONTH
from wuglet.corpora.children.appearance import (
    BIRTH_TOLERANCE,
    Appearance,
    births,
    conflict,
    differ,
    fold,
    sexes,
)
from wuglet.corpora.roles import ROLES, role_named

# Words that name an occasion or a language in a file's or folder's name, and never a child.
_OCCASIONS = frozenset(
    """target children transcript transcripts data chat cha session sessions visit visits tape
    recording recordings sample samples diary diaries home lab play freeplay toys book books meal
    dinner lunch breakfast bath age month months mo year years week day time wave part
    eng english spa spanish fra french deu german ita italian can yue cantonese zho mandarin
    """.split()
)
_DATED = re.compile(r"(\D*)(?:\d{6}|\d{8}|\d{1,4}[-_.;]\d\d?[-_.;]\d{1,4})(?:\D.*)?")
_SERIAL = re.compile(r"(\D*)(\d+)[a-z]?")
#: The share of a folder's files that must show a pattern.
_MOST = 0.8
#: Fewer rising ages than this, or fewer matching sexes, come about by chance.
_RISING_AGES, _MATCHING_SEXES = 4, 10

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


@dataclass
class Household:
    """The transcripts about one child, and what to call the child if they do not say."""

    members: list[Appearance]
    name: str
    folder: PurePosixPath
    #: Whether it is all of the folder, which is then what it is named after.
    whole: bool


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def households(mains: list[Appearance]) -> list[Household]:
    """`mains` has the main child of each transcript of one corpus."""
    homes = grouped(mains, lambda one: _home(one.path.parent))
    folders: dict[PurePosixPath, list[Appearance]] = {}
    whole: list[Household] = []
    for home, members in homes.items():
        inner = grouped(members, lambda one: one.path.parent)
        if len(inner) > 1 and _subfolders_are_one_child(inner):
            whole.append(Household(members, home.name or "child", home, True))
        else:
            folders |= inner
    shared = {}
    for folder, members in folders.items():
        if _is_one_child(members, folder) or _files_name_occasions(folder, folders):
            home = _home(folder)
            place = home if len(homes.get(home, ())) == len(members) else folder
            whole.append(Household(members, place.name or "child", place, True))
        else:
            shared[folder] = members
    return _with_subfolders(whole) + _by_file_name(shared)


def _is_occasion(name: str) -> bool:
    words = re.findall(r"[^\W\d_]+", name.lower())
    return role_named(name) in ROLES or all(
        w in _OCCASIONS or role_named(w) in ROLES for w in words
    )


def _home(folder: PurePosixPath) -> PurePosixPath:
    """The nearest folder that could be named after a child, unlike `father` or `24`."""
    named = [one for one in (folder, *folder.parents) if not _is_occasion(one.name)]
    return named[0] if named else folder


def _most(flags: Iterable[object]) -> bool:
    counted = list(map(bool, flags))
    return sum(counted) >= _MOST * len(counted)


def _is_one_child(members: list[Appearance], folder: PurePosixPath) -> bool:
    stems = [one.path.stem.lower() for one in members]
    if conflict(members):
        return False
    if len(set(stems)) == 1 or _share_a_name(members):
        return True
    dated = Counter(match[1] for stem in stems if (match := _DATED.fullmatch(stem)))
    if dated and max(dated.values()) >= _MOST * len(stems):
        # Infants numbered 100101, 100102 and so on are all of one age.
        return len({one.age for one in members}) > 1 or len({s[:6] for s in stems}) == 1
    visits = [one for one in members if one.heading.named_after_adult]
    if len(visits) >= max(len(members) / 3, 2) or _most(map(_names_an_occasion, stems)):
        return True
    return _share_a_birth(members) or _is_series(members, folder)


def _names_an_occasion(stem: str) -> bool:
    """As `visit2` does. `02` and `child2` may name children."""
    return any(map(str.isalpha, stem)) and "chi" not in stem and _is_occasion(stem)


def _share_a_birth(members: list[Appearance]) -> bool:
    """Children of one age who are seen in one week imply one birth too, so ages must vary."""
    stated = {one.child.birth for one in members}
    if len(stated) == 1 and None not in stated:
        return True
    ages = [one.age for one in members]
    known = len(births(members)) >= _MOST * len(members)
    return known and (max(ages) - min(ages)) * DAYS_PER_MONTH > 2 * BIRTH_TOLERANCE


def _share_a_name(members: list[Appearance]) -> bool:
    """Half or more have one name, and their files are not named after it unless all are."""
    names = Counter(fold(one.child.name) for one in members if one.child.name)
    if len(names) != 1 or 2 * names.total() < len(members):
        return False
    start = next(iter(names))[:3]
    return len({fold(one.path.stem).startswith(start) for one in members}) == 1


def _is_series(members: list[Appearance], folder: PurePosixPath) -> bool:
    """Numbered files in which the child grows older."""
    matches = [(m, one) for one in members if (m := _SERIAL.fullmatch(one.path.stem.lower()))]
    prefixes = {match[1].strip("-_ .") for match, _ in matches}
    if len(matches) < _MOST * len(members) or len(prefixes) != 1:
        return False
    if prefixes == {_home(folder).name.lower()}:
        return len({one.age for one in members}) > 1
    ages = [age for _, age in sorted((int(match[2]), one.age) for match, one in matches)]
    steps = [later > earlier for earlier, later in pairwise(ages) if later != earlier]
    return len(set(ages)) >= _RISING_AGES and _most(steps)


def _subfolders_are_one_child(folders: dict[PurePosixPath, list[Appearance]]) -> bool:
    """`Tim/mother` and `Tim/father` are. Numbered folders are if they follow one another in age."""
    members = [one for own in folders.values() for one in own]
    if conflict(members) or not all(_is_one_child(own, folder) for folder, own in folders.items()):
        return False
    numbered = sorted(
        ([int(n) for n in re.findall(r"\d+", folder.name)], [one.age for one in own])
        for folder, own in folders.items()
        if re.search(r"\d", folder.name) and not re.match(r"\d[a-z]", folder.name)
    )
    return all(max(earlier) < min(later) for (_, earlier), (_, later) in pairwise(numbered))


def _files_name_occasions(
    folder: PurePosixPath, folders: dict[PurePosixPath, list[Appearance]]
) -> bool:
    """`Ann/park` and `Bob/park` are different children, so `park` is no child's name."""
    own = folders[folder]
    stems = {one.path.stem for one in own if one.path.stem[0].isalpha()}
    return not conflict(own) and any(
        other.parent == folder.parent
        and 2 * len(stems & {one.path.stem for one in members}) > len(own)
        and not conflict(members)
        and differ(own, members)
        and not any(c.isdecimal() for stem in stems for c in stem)
        for other, members in folders.items()
    )


def _with_subfolders(whole: list[Household]) -> list[Household]:
    """A child's folder takes in its subfolders, such as a diary, unless they are of another."""
    kept: dict[PurePosixPath, Household] = {}
    apart = []
    for household in sorted(whole, key=lambda one: len(one.folder.parts)):
        places = (household.folder, *household.folder.parents)
        above = next((kept[folder] for folder in places if folder in kept), None)
        siblings = [one for one in whole if one.folder.parent == household.folder.parent]
        # Many subfolders beside a stray file are many children.
        if (
            above
            and not differ(above.members, household.members)
            and (len(above.members) > 1 or len(siblings) == 1)
        ):
            above.members += household.members
        elif kept.setdefault(household.folder, household) is not household:
            apart.append(household)
    return [*kept.values(), *apart]


def _by_file_name(folders: dict[PurePosixPath, list[Appearance]]) -> list[Household]:
    """Each file is a child, who may be found again under the same name in other folders."""
    singles = []
    for folder, members in folders.items():
        names = _without_common_ending({one.path.stem for one in members})
        by_name = grouped(members, lambda one, names=names: names[one.path.stem])  # type: ignore[misc]
        singles += [Household(own, name, folder, False) for name, own in by_name.items()]
    linked = _linked_folders(singles, {folder for folder, own in folders.items() if conflict(own)})
    found: list[Household] = []
    for namesakes in grouped(singles, lambda one: fold(one.name)).values():
        for group in _gathered(namesakes, lambda a, b: (a.folder, b.folder) in linked):
            slips_only = not conflict([one for single in group for one in single.members])
            alike = _gathered(group, lambda a, b: not differ(a.members, b.members))
            for same in [group] if slips_only else alike:
                members = [one for single in same for one in single.members]
                found.append(replace(same[0], members=members))
    return found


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


def _without_common_ending(stems: set[str]) -> dict[str, str]:
    """`amy28` and `betty28` are `amy` and `betty`, and `amy1` and `amy2` are both `amy`."""
    ending = ""
    for length in range(1, max(map(len, stems)) - 1):
        common, count = Counter(stem[-length:] for stem in sorted(stems)).most_common(1)[0]
        if len(stems) < _RISING_AGES or count < _MOST * len(stems):
            break
        ending = common
    names = {stem: stem.removesuffix(ending).strip("-_ .") or stem for stem in stems}
    unnumbered = {
        stem: re.sub(r"(?<=[^\W\d_]{3})[-_ ]?\d+[a-z]?$", "", name) for stem, name in names.items()
    }
    # In `kid01` and `boy02` the number is what tells children apart.
    kinds = set(unnumbered.values())
    return unnumbered if len(kinds) > _RISING_AGES else names


def _linked_folders(
    singles: list[Household], mixed: set[PurePosixPath]
) -> set[tuple[PurePosixPath, PurePosixPath]]:
    """The pairs of folders in which one file name is one child.

    Names are, in folders known to hold several children. Numbers may start again in each study,
    so they are only if sexes or births agree too well for chance.
    """
    folders = {
        folder: {fold(one.name): one.members for one in own}
        for folder, own in grouped(singles, lambda one: one.folder).items()
    }
    linked = set()
    for first, ones in folders.items():
        for second, others in folders.items():
            names = ones.keys() & others.keys() if first != second else set()
            pairs = [(ones[name], others[name]) for name in names]
            if not pairs or not _most(not differ(*pair) for pair in pairs):
                continue
            by_name = _most(map(str.isalpha, names)) and not mixed.isdisjoint((first, second))
            if by_name or _sexes_agree(pairs) or _most(births(a) and births(b) for a, b in pairs):
                linked.add((first, second))
    return linked


def _sexes_agree(pairs: list[tuple[list[Appearance], list[Appearance]]]) -> bool:
    stated = [(min(sexes(a)), min(sexes(b))) for a, b in pairs if sexes(a) and sexes(b)]
    matching = [a for a, b in stated if a == b]
    slips = len(stated) - len(matching)
    return len(set(matching)) > 1 and len(matching) >= _MATCHING_SEXES * (1 + slips)
