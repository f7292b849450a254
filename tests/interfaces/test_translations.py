from string import Formatter

import pytest

from pycore.common.messages import LANGUAGES
from tools.translations import catalogue_files, load, source_messages


def slots(template):
    return {slot for _, slot, _, _ in Formatter().parse(template) if slot}


def test_every_language_but_english_has_a_catalogue():
    assert [path.parts[-3] for path in catalogue_files()] == sorted(set(LANGUAGES) - {"en"})


@pytest.mark.parametrize("path", catalogue_files(), ids=lambda path: path.parts[-3])
def test_every_message_is_translated_and_keeps_its_slots(path):
    catalogue, source, faults = load(path), source_messages(), []
    for message in filter(lambda message: message.id, source):
        found = catalogue.get(message.id, message.context)
        forms = (
            [""] if found is None or found.fuzzy else found.string if found.pluralizable else [found.string]
        )
        wanted = slots(message.id[1] if message.pluralizable else message.id)
        # Polish writes kappa with a subscript F, and a singular may do without its number.
        spare = {"F", "n"} if message.pluralizable else {"F"}
        if not all(form and slots(form) - spare == wanted - spare for form in forms):
            faults.append(message.id)
    assert faults == [], "Run `python3 build.py messages` and translate these"
    assert len(catalogue) == len(source), "Run `python3 build.py messages` to drop unused messages"
