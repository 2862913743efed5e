"""What a client may ask for on its ssh command line."""

from collections.abc import Callable
from typing import NamedTuple

from arcade.hosts.errands import Errand
from arcade.session.account import Account
from arcade.store.settings import Changes


class Play(NamedTuple):
    """Something to do in the arcade."""

    errand_for: Callable[[Account], Errand]  # it may read the store or a stage, so it runs on a worker
    flags: Changes
    plain: bool


class Report(NamedTuple):
    """Something to print, after which the session ends."""

    text_for: Callable[[Account], str]  # it runs on a worker


Request = Play | Report
