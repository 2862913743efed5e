"""Plain mode's menu, which has the entries of the full-screen one, and the lists that it leads to."""

from arcade.errors import ArcadeError
from arcade.narration.listings import history_lines, score_lines
from arcade.play.history import result_of
from arcade.play.mode import Visit
from arcade.play.reviews import score_tables
from arcade.screens.form import visit_to_play
from arcade.screens.plain_session import PlainSession
from arcade.store.home import config_path
from arcade.store.settings import speed_name
from arcade.text import sentence

_RECENT_GAMES = 20


async def menu(plain: PlainSession) -> None:
    """Offers the menu until the person quits."""
    entries = _entries(plain)
    summaries = {name: summary for name, (summary, _) in entries.items()}
    while True:
        try:
            name = await plain.pick("OUCH Arcade", "Game", summaries)
            await plain.go_to(entries[name][1])
        except ArcadeError as error:
            await plain.say(sentence(error))


def _entries(plain: PlainSession) -> dict[str, tuple[str, Visit]]:
    """Returns each entry's summary and where it leads, by name. The games come first, then their other ways to play."""
    games, other_ways = {}, {}
    for game_type in plain.account.catalog:
        usual = game_type.setup()
        games[game_type.name] = game_type.title, visit_to_play(usual)
        for name, setup in game_type.ways_to_play().items():
            if setup.mode != usual.mode:
                other_ways[name] = f"{game_type.title}: {name}", visit_to_play(setup)
    routes = plain.routes.on_menu(is_on_server=plain.room is not None)
    return games | other_ways | {route.title.lower(): (route.summary, Visit(route.name)) for route in routes}


async def list_history(plain: PlainSession) -> None:
    """Prints the latest games."""
    account = plain.account
    entries = await account.workers.store.submit(account.library.history, _RECENT_GAMES)
    await plain.say(*history_lines([result_of(account.catalog, entry) for entry in entries]))


async def list_scores(plain: PlainSession) -> None:
    """Prints the score tables."""
    tables = await plain.account.workers.solve.submit(score_tables, plain.account, plain.routes.modes)
    await plain.say(*score_lines(tables))


async def list_settings(plain: PlainSession) -> None:
    """Prints the settings that bear on plain mode, and says where to change them."""
    settings = plain.account.settings
    where = "with --speed and --words" if plain.account.is_remote() else f"in {config_path()}"
    await plain.say(
        f"Speed: {speed_name(settings.speed)}.",
        f"Positions in sentences: {'on' if settings.words else 'off'}.",
        f"Change these {where}. The other settings are for the full screen.",
    )
