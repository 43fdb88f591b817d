"""Which transcripts are of one child, going by how they are filed and what their headers imply.

A folder may hold one child's sessions or one session of many children. Where nothing shows which,
each file is its own child: a curve drawn through several children would be a wrong result.
"""

import re
from collections import Counter
from itertools import pairwise
from pathlib import PurePosixPath

from wuglet.corpora.children.appearance import Appearance, Household, conflict, differ, grouped
from wuglet.corpora.children.cross_sections import by_file_name
from wuglet.corpora.children.sessions import are_sessions, is_occasion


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
        if are_sessions(members, _home(folder).name) or _files_name_occasions(folder, folders):
            home = _home(folder)
            place = home if len(homes.get(home, ())) == len(members) else folder
            whole.append(Household(members, place.name or "child", place, True))
        else:
            shared[folder] = members
    return _with_subfolders(whole) + by_file_name(shared)


def _home(folder: PurePosixPath) -> PurePosixPath:
    """The nearest folder that could be named after a child, unlike `father` or `24`."""
    named = [one for one in (folder, *folder.parents) if not is_occasion(one.name)]
    return named[0] if named else folder


def _subfolders_are_one_child(folders: dict[PurePosixPath, list[Appearance]]) -> bool:
    """`Tim/mother` and `Tim/father` are. Numbered folders are if they follow one another in age."""
    members = [one for own in folders.values() for one in own]
    if conflict(members) or not all(
        are_sessions(own, _home(folder).name) for folder, own in folders.items()
    ):
        return False
    numbered = sorted(
        ([int(n) for n in re.findall(r"\d+", folder.name)], [one.age for one in own])
        for folder, own in folders.items()
        # TalkBank puts a 0 before `diary` to list it first.
        if re.search(r"\d", folder.name) and not re.match("0[a-z]", folder.name)
    )
    return all(max(earlier) < min(later) for (_, earlier), (_, later) in pairwise(numbered))


def _files_name_occasions(
    folder: PurePosixPath, folders: dict[PurePosixPath, list[Appearance]]
) -> bool:
    """`Ann/park` and `Bob/park` are different children, so `park` is no child's name."""
    own = folders[folder]
    stems = {one.path.stem for one in own if one.path.stem.isalpha()}
    return (
        bool(stems)
        and not conflict(own)
        and any(
            other.parent == folder.parent
            and 2 * len(stems & {one.path.stem for one in members}) > len(own)
            and not conflict(members)
            and differ(own, members)
            for other, members in folders.items()
        )
    )


def _with_subfolders(whole: list[Household]) -> list[Household]:
    """A child's folder takes in its subfolders, such as a diary, unless they are of another."""
    kept: dict[PurePosixPath, Household] = {}
    apart = []
    siblings = Counter(one.folder.parent for one in whole)
    for household in sorted(whole, key=lambda one: len(one.folder.parts)):
        places = (household.folder, *household.folder.parents)
        above = next((kept[folder] for folder in places if folder in kept), None)
        # Many subfolders beside a stray file are many children.
        if (
            above
            and not differ(above.members, household.members)
            and (len(above.members) > 1 or siblings[household.folder.parent] == 1)
        ):
            above.members += household.members
        elif kept.setdefault(household.folder, household) is not household:
            apart.append(household)
    return [*kept.values(), *apart]
