"""What seeded games give through the public interfaces.

`1.0.json` is this file's output on release 1.0.0: `python -m tests.released.transcripts > 1.0.json`.
"""

import json
import random
import tempfile

from arcade import api
from tests.support.terminal import run

GAMES = [
    ("race", {}),
    ("race", {"length": 25}),
    ("race", {"ride": True, "length": 30}),
    ("planets", {}),
    ("planets", {"fuel": 900}),
    ("chase", {"size": 5, "turns": 30}),
    ("chase", {"play": "runner"}),
    ("chase", {"play": "runner", "level": "easy", "size": 6}),
    ("chase", {"play": "chaser", "level": "perfect"}),
    ("chase", {"play": "both", "size": 7, "max_move": 2}),
]
SEED = 11
CARELESS_CHOICES = 12  # after these, best play brings the game to an end


def flags(options):
    words = [(f"--{name.replace('_', '-')}", value) for name, value in options.items()]
    return [str(word) for flag, value in words for word in ([flag] if value is True else [flag, value])]


def through_the_api(name, options):
    game, randomness, steps = api.new_game(name, seed=SEED, **options), random.Random(SEED), []
    while game.choices:
        best = game.best_move()
        careless = len(steps) < CARELESS_CHOICES and randomness.random() < 0.4
        move = game.choices[int(randomness.random() * len(game.choices))] if careless else best
        steps.append({"view": game.view, "choices": " ".join(game.choices), "best": best, "move": move})
        game.play(move)
    ending = {"outcome": game.outcome, "view": game.view, "review": game.review(), "replay": game.replay()}
    return {"steps": steps, "odds": api.odds(name, **options), **ending}


def through_commands(name, options, moves):
    answers = "nonsense\nhint\n" + "".join(f"{move.split()[-1]}\n" for move in moves)
    with tempfile.TemporaryDirectory() as home:

        def output(*words, answers=""):
            return run(*words, answers=answers, env={"ARCADE_HOME": home}).stdout

        played = output(name, *flags(options), "--seed", SEED, answers=answers)
        history = [entry | {"played_at": None} for entry in json.loads(output("history", "--json"))]
        simulated = output("simulate", name, *flags(options), "--games", 300, "--seed", SEED, "--json")
        return {
            "plain": played.splitlines(),
            "words": output("replay", 1, "--words").splitlines(),
            "review text": output("review", 1).splitlines(),
            "odds text": output("odds", name, *flags(options)).splitlines(),
            "history": history,
            "simulate": json.loads(simulated),
        }


def transcript(name, options):
    played = through_the_api(name, options)
    commands = through_commands(name, options, [step["move"] for step in played["steps"]])
    return json.loads(json.dumps(played | commands))


def label(name, options):
    return " ".join([name, *flags(options)])


def menu():
    return run(answers="help\nquit\n").stdout.splitlines()


if __name__ == "__main__":
    recorded = {label(*game): transcript(*game) for game in GAMES} | {"menu": menu()}
    entries = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in recorded.items())
    print("{\n" + ",\n".join(entries) + "\n}")
