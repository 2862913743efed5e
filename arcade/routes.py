"""Every destination, once. Both menus, both command parsers and a server's warm-up are made from this table.

A new mode is one more row. `arcade.play.route` explains the columns.
"""

from arcade.engine.dice import SEED
from arcade.modes.classic.mode import Classic
from arcade.modes.climb.mode import LEVEL, TheClimb
from arcade.modes.daily.mode import Daily
from arcade.modes.puzzles.mode import Puzzles
from arcade.modes.tour.mode import Tour
from arcade.modes.versus.hot_seat import HotSeat
from arcade.play.catalog import Catalog
from arcade.play.game_type import AnyGameType
from arcade.play.route import GAME_ID, Flag, Offered, Route, Routes, flag_for, parse_date
from arcade.rules.options import Choice, Number

_EVERYWHERE = Offered.EVERYWHERE
_CLASSIC = Classic()

JSON = Flag("--json", "print JSON instead", offered=_EVERYWHERE)
TRUST = Flag("--trust", "run bots with all your rights, unconfined")
_CHOICE = Number("choice", 1, 1_000_000, "which of the game's choices, as the review numbers them")
_PLAYER = Flag("--player", "look in this player's history, on a server's store", str, "NAME")
_FINISHED_GAME = (
    Flag("source", f"{GAME_ID.help}, or a replay file", str, "ID|FILE", is_required=True),
    Flag("source", GAME_ID.help, GAME_ID.parse, "ID", is_required=True, offered=Offered.OVER_SSH),  # never a path
    _PLAYER,
)


def game_flags(game_type: AnyGameType) -> list[Flag]:
    """Returns a game's own options, and --stage if it has stages. A server keeps to the standard sizes."""
    flags = []
    for option in game_type.options:
        default = f"default: {option.default}"
        limits = default if isinstance(option, Choice) else f"{option.low:,} to {option.high:,}; {default}"
        offered = _EVERYWHERE if option in game_type.ways else Offered.LOCALLY
        flags.append(flag_for(option, f"{option.help} ({limits})" if option.default else "", offered=offered))
    if game_type.stage_keys:
        explanation = "a stage of the Tour or of the stages folder, or a file, in place of the options above"
        flags.append(Flag("--stage", explanation, str, "NAME|FILE", offered=_EVERYWHERE))
    return flags


def _game_route(game_type: AnyGameType) -> Route:
    flags = game_flags(game_type)
    if game_type.daily_name:
        flags.append(Flag("--daily", "the same game for everyone today; the first try counts", offered=_EVERYWHERE))
    return Route(
        game_type.name,
        f"Play {game_type.title}.",
        offered=_EVERYWHERE,
        flags=(*flags, flag_for(SEED), Flag("--bot", "watch a bot play your seat", str, "BOT"), TRUST),
        mode=_CLASSIC,
        prepare="arcade.modes.classic.mode:read_flags",
        on_screen="arcade.modes.classic.screen:introduce",
        in_lines="arcade.screens.plain_session:PlainSession.start",
    )


def _rows(catalog: Catalog) -> list[Route]:
    return [
        *map(_game_route, catalog),
        Route(
            "tour",
            "Twelve stages of each game, with three stars on each.",
            title="Tour",
            key="t",
            mode=Tour(),
            on_screen="arcade.modes.tour.screen:TourScene",
            in_lines="arcade.modes.tour.plain:pick_stage",
        ),
        Route(
            "climb",
            "Build your dice on seven mountains. With good dice, bad luck is forgiven.",
            title="Climb",
            key="c",
            offered=_EVERYWHERE,
            flags=(
                flag_for(LEVEL, offered=_EVERYWHERE),
                flag_for(SEED, "the same seed gives the same climb, which is not ranked"),
                Flag("--weekly", "the same climb for everyone this week; the first try counts", offered=_EVERYWHERE),
            ),
            mode=TheClimb(),
            prepare="arcade.modes.climb.mode:read_flags",
            on_screen="arcade.modes.climb.screen:ClimbScene",
            in_lines="arcade.modes.climb.plain:play_climb",
            odds="arcade.modes.climb.plain:guides_way",
            odds_flags=(flag_for(SEED, "which climb", is_required=True), flag_for(LEVEL, "default: 1")),
        ),
        Route(
            "daily",
            "Three new stages every day, the same for everyone.",
            title="Daily",
            key="d",
            offered=_EVERYWHERE,
            flags=(Flag("--date", "play a past day, unranked", parse_date, "DATE", offered=_EVERYWHERE),),
            mode=Daily(),
            prepare="arcade.modes.daily.mode:read_flags",
            on_screen="arcade.modes.daily.screen:DailyScene",
            in_lines="arcade.modes.daily.plain:play_daily",
        ),
        Route(
            "puzzles",
            "Find the best move, until you have missed three.",
            title="Puzzles",
            key="z",
            offered=_EVERYWHERE,
            flags=(flag_for(SEED, "the same seed gives the same run, which is not ranked"),),
            mode=Puzzles(),
            on_screen="arcade.modes.puzzles.screen:new_run",
            in_lines="arcade.modes.puzzles.plain:play_run",
        ),
        Route(
            "resume",
            "Go on with an unfinished game.",
            title="Continue",
            offered=Offered.LOCALLY,
            flags=(Flag("id", "default: the latest", GAME_ID.parse, "ID"),),
            prepare="arcade.screens.reports:game_to_resume",
            on_screen="arcade.screens.manager:ScreenManager.continue_game",
            in_lines="arcade.screens.plain_session:PlainSession.continue_game",
        ),
        Route(
            "history",
            "Your games, to continue, review or export.",
            title="History",
            offered=_EVERYWHERE,
            flags=(JSON,),
            on_screen="arcade.screens.history:HistoryScene",
            in_lines="arcade.screens.plain_menu:list_history",
            report="arcade.screens.reports:history",
        ),
        Route(
            "scores",
            "The best results, and who makes the fewest mistakes.",
            title="Scores",
            offered=_EVERYWHERE,
            flags=(
                Flag("game", "default: all", str, "GAME", choices=catalog.names, offered=_EVERYWHERE),
                Flag("--all", "every row, and not only the best ten", offered=_EVERYWHERE),
                Flag("--daily", "the daily tables of that day", parse_date, "DATE", offered=_EVERYWHERE),
                JSON,
            ),
            on_screen="arcade.screens.scores:ScoresScene",
            in_lines="arcade.screens.plain_menu:list_scores",
            report="arcade.screens.reports:scores",
        ),
        Route(
            "settings",
            "Theme, speed, motion and keys.",
            title="Settings",
            on_screen="arcade.screens.settings:SettingsScene",
            in_lines="arcade.screens.plain_menu:list_settings",
        ),
        Route(
            "lobby",
            "See who is here. Challenge them, or watch them play.",
            title="Lobby",
            offered=Offered.OVER_SSH,
            needs_server=True,
            prepare="arcade.modes.versus.lobby:read_flags",
            on_screen="arcade.modes.versus.lobby_screen:open_lobby",
            in_lines="arcade.modes.versus.plain:visit_lobby",
        ),
        Route(
            "progress",
            "Your stars, streak and best run, and mistakes to put right.",
            title="Progress",
            on_screen="arcade.screens.progress:ProgressScene",
            in_lines="arcade.screens.progress:tell_progress",
        ),
        # Commands that are not on the menu.
        Route(
            "replay",
            "See a finished game on its board.",
            offered=Offered.LOCALLY,
            flags=(*_FINISHED_GAME, flag_for(_CHOICE)),
            prepare="arcade.screens.reports:game_to_replay",
            on_screen="arcade.screens.manager:ScreenManager.replay",
            in_lines="arcade.screens.plain_session:PlainSession.replay",
        ),
        Route(
            "retry",
            "Play on from a choice of a finished game.",
            offered=_EVERYWHERE,
            flags=(*_FINISHED_GAME, flag_for(_CHOICE, is_required=True, offered=_EVERYWHERE)),
            prepare="arcade.screens.reports:game_to_retry",
            on_screen="arcade.screens.manager:ScreenManager.start",
            in_lines="arcade.screens.plain_session:PlainSession.start",
        ),
        Route(
            "review",
            "Split a result into par, luck and mistakes.",
            offered=_EVERYWHERE,
            flags=(*_FINISHED_GAME, JSON),
            report="arcade.screens.reports:review",
        ),
        Route(
            "export",
            "Print a finished game as a replay file.",
            offered=_EVERYWHERE,
            flags=(Flag("id", GAME_ID.help, GAME_ID.parse, "ID", is_required=True, offered=_EVERYWHERE), _PLAYER),
            report="arcade.screens.reports:export",
        ),
        Route(
            "league",
            offered=Offered.OVER_SSH,  # the host's own command does more; see `arcade.cli.leagues`
            flags=(Flag("name", "default: all", str, "NAME", offered=_EVERYWHERE), JSON),
            on_screen="arcade.modes.versus.league_table:LeagueScene",
            in_lines="arcade.modes.versus.plain:show_league",
            report="arcade.modes.versus.league_table:report",
        ),
        # Places that only other screens lead to.
        Route(
            "menu",
            on_screen="arcade.screens.manager:ScreenManager.go_home",
            in_lines="arcade.screens.plain_menu:menu",
        ),
        Route(
            "play",
            on_screen="arcade.screens.manager:ScreenManager.start",
            in_lines="arcade.screens.plain_session:PlainSession.start",
        ),
        Route(
            "match",
            mode=HotSeat(),
            on_screen="arcade.modes.versus.lobby_screen:start_hot_seat",
            in_lines="arcade.modes.versus.plain:play_hot_seat",
        ),
        Route("ready", on_screen="arcade.modes.versus.lobby_screen:declare_ready"),
        Route(
            "mistakes",
            on_screen="arcade.modes.puzzles.screen:own_mistakes",
            in_lines="arcade.modes.puzzles.plain:practise_mistakes",
        ),
    ]


def standard_routes(catalog: Catalog, *extras: Route) -> Routes:
    """Returns the arcade's own destinations for those games, and then any others."""
    return Routes(catalog, [*_rows(catalog), *extras])
