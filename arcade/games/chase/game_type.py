"""The chase's options, and where its parts are.

`play/game_type.py` explains each method. A part is imported when it is first needed, so that the arcade starts quickly.
"""

from collections.abc import Mapping
from types import MappingProxyType

from arcade.analysis.coach import Coach, Progress
from arcade.engine.dice import Draws
from arcade.engine.players import PERFECT, PERSON, Player
from arcade.engine.setup import Setup
from arcade.engine.stage import Fields
from arcade.errors import BadInputError
from arcade.games.chase import stage
from arcade.games.chase.players import CAREFUL, EASY, JUDGES, NEAREST, NORMAL
from arcade.games.chase.prospects import catch_chance, escape_chance, least_catch_chance
from arcade.games.chase.stage import MAX_MOVE, SIZE, TURNS
from arcade.narration.narrator import Narrator
from arcade.play.game_type import GameType
from arcade.rules.chase import CHASER, RUNNER, Chase, ChaseState, open_board
from arcade.rules.options import Choice, Options
from arcade.rules.protocol import Move, Rules, Seat

BOTH = "both"
PLAY = Choice(
    "play",
    {None: "Watch", RUNNER: "Runner", CHASER: "Chaser", BOTH: "Two players"},
    "duel as one side or as both, instead of watching",
)
LEVEL = Choice("level", {EASY: "Easy", NORMAL: "Normal", PERFECT: "Perfect"}, "how well the computer duels", NORMAL)


class ChaseType(GameType[ChaseState]):
    """Runner and Chaser."""

    name = Chase.name
    title = "Runner and Chaser"
    tagline = "Reach the top row before you are caught."
    look = "arcade.games.chase.look:ChaseLook"
    ways = (PLAY, LEVEL)
    house_rules = (SIZE, MAX_MOVE, TURNS)
    options_for_two = MappingProxyType({PLAY.name: BOTH})
    stage_keys = stage.KEYS
    stand_in = NORMAL

    def rules(self, options: Options) -> Chase:
        duel = options[PLAY.name] is not None
        return Chase(duel, open_board(SIZE.of(options)), MAX_MOVE.of(options), TURNS.of(options))

    def seating(self, options: Options) -> Mapping[Seat, str]:
        play, level = options[PLAY.name], str(options[LEVEL.name])
        if play is None:
            return {}
        return {side: PERSON if play in (side, BOTH) else level for side in Chase.seats}

    def mode(self, options: Options) -> str:
        play, level = options[PLAY.name], options[LEVEL.name]
        if play is None:
            return self.name
        return "duel" if play == BOTH else f"duel {play} {level}"

    def check_flags(self, given: Options) -> None:
        if LEVEL.name in given and PLAY.name not in given:
            raise BadInputError("--level is for a duel: add --play runner or --play chaser")

    def read_stage(self, fields: Fields) -> tuple[Chase, Mapping[Seat, str]]:
        rules, own_side = stage.read(fields)
        return rules, {side: PERSON if side == own_side else PERFECT for side in rules.seats}

    def stage_warnings(self, rules: Rules[ChaseState]) -> list[str]:
        assert isinstance(rules, Chase)
        return stage.warnings(rules)

    def draft_stage(self, draws: Draws) -> str:
        return stage.draft(draws)

    def own_players(self, rules: Rules[ChaseState]) -> list[Player[ChaseState]]:
        return [judge(name, rules) for name, judge in JUDGES.items()]

    def rules_of_thumb(self, seat: Seat) -> tuple[str, ...]:
        return (NEAREST, CAREFUL) if seat == RUNNER else (NEAREST,)

    def figures_on_card(self, rules: Rules[ChaseState], view: ChaseState, move: Move) -> tuple[float, ...]:
        assert isinstance(rules, Chase)
        after = rules.after(view, move)
        if rules.turn(view) == CHASER:
            return (float(least_catch_chance(rules, after.runner, after.chaser)),)
        return -float(catch_chance(rules, after)), float(escape_chance(rules, after.runner))

    def solve(self, rules: Rules[ChaseState], progress: Progress) -> Coach[ChaseState]:
        from arcade.games.chase.solver import ChaseCoach

        return ChaseCoach(rules, progress)

    def narrator(self, setup: Setup[ChaseState], words: bool = False) -> Narrator[ChaseState]:
        from arcade.games.chase.stage_words import StageNarrator
        from arcade.games.chase.words import ChaseNarrator

        return (StageNarrator if setup.stage else ChaseNarrator)(setup, words)
