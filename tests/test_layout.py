"""What the import contracts cannot see."""

import re

from tests.support.terminal import ROOT

OWN_PLACES = ("games", "rules/race.py", "rules/chase.py", "rules/planets")
SHARED = [
    path
    for path in (ROOT / "arcade").rglob("*.py")
    if not str(path.relative_to(ROOT / "arcade")).startswith(OWN_PLACES)
]


def test_no_shared_module_speaks_of_a_particular_game():
    words = re.compile(r"\b(tortoise|hare|carrots?|runner|chaser|planets?|years?|fuel)\b", re.IGNORECASE)
    assert len(SHARED) > 50
    assert [(path.name, found[0]) for path in SHARED if (found := words.search(path.read_text()))] == []
