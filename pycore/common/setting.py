"""How a setting is declared: as a field of its stage's options, `name: Annotated[type, Setting(...)]`.

The keyword, the flag, the page's control, the help and the validation all come from that one field.
Its type says what it takes:

    Literal["a", "b"]    one of these words          tuple[str, ...]     a list, divided by commas
    bool                 a switch                    Mapping[str, ...]   entries, each given as KEY=VALUE
    int, float           a number within `limits`    str                 any text
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pycore.common.messages import Message


# Compared by identity, because `typing` hashes annotations.
@dataclass(frozen=True, eq=False)
class Setting:
    #: What the page calls it.
    label: Message
    #: What `--help` says.
    help: str
    #: What stands for the value in `--help`.
    metavar: str | None = None
    #: What the page calls each of its words. Where the type is `str`, these are the only words.
    names: Mapping[str, Message] = field(default_factory=dict)
    #: The least and the greatest number.
    limits: tuple[float, float] | None = None
    #: The flag, where it is not the setting's name: a mapping is given one entry at a time.
    flag: str | None = None
    #: Checks a given value, or a mapping's key, and returns it in its usual form, where the type cannot.
    parse: Callable[[object], object] | None = None
