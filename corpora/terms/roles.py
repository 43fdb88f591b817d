"""Speakers' roles, as CHAT names them but in lower case."""

from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

TARGET_CHILD = "target_child"
CHILD = "child"
UNKNOWN = "unidentified"
#: Those who can be studied although the transcript does not call them a target.
CHILD_ROLES = (CHILD, "boy", "girl")

# Friend, Student, Participant and the like may be of any age, so they are left out.
ADULT_ROLES = frozenset(
    {
        *("mother", "father", "parent", "grandmother", "grandfather", "aunt", "uncle"),
        *("relative", "adult", "target_adult", "family_friend", "visitor", "caretaker"),
        *("caregiver", "babysitter", "housekeeper", "nurse", "doctor", "teacher"),
        *("investigator", "observer", "camera_operator", "therapist", "clinician"),
    }
)

ROLES = ADULT_ROLES | {TARGET_CHILD, *CHILD_ROLES, UNKNOWN, "brother", "sister", "sibling"}

_SHORT_FORMS = {
    "mother": "mot mom mum mommy mummy",
    "father": "fat dad daddy",
    "grandmother": "grm gma grandma",
    "grandfather": "grf gpa grandpa",
    "investigator": "inv exp experimenter",
    "adult": "adu",
    "brother": "bro",
    "sister": "sis",
    TARGET_CHILD: "chi",
}
_ROLE_OF = {short: role for role, forms in _SHORT_FORMS.items() for short in forms.split()}


@lru_cache(maxsize=1 << 10)
def role_named(text: str) -> str:
    """The role meant by `Mother`, `MOT`, `target child` and so on."""
    name = "_".join(normalize("NFKC", text).lower().replace("-", " ").strip("*:. ").split())
    return _ROLE_OF.get(name, name) or UNKNOWN


def roles_meant(names: Iterable[str], present: Iterable[str]) -> set[str]:
    """The roles that a setting names, where `all` means those present."""
    groups = {"adults": set(ADULT_ROLES), "all": set(present)}
    return {role for name in names for role in groups.get(name.lower(), {role_named(name)})}
