"""Names that have moved."""

from wuglet.conf.schema import PATH_KEYS as PATH_KEYS
from wuglet.conf.values import as_list as as_list
from wuglet.conf.values import with_attributes as with_attributes
