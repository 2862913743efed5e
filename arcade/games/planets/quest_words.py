"""The eight quests in words."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from arcade.errors import IllegalMoveError
from arcade.narration.narrator import move_for_answer, not_an_answer
from arcade.rules.planets import quests
from arcade.rules.protocol import Move, number_in
from arcade.text import counted, one_of, quoted, whole_number

HAND_NAMES = {number: name.capitalize() for name, number in quests.HANDS.items()}


class QuestWords(ABC):
    """One kind of quest in words."""

    rules: ClassVar[str]  # a section of assets/text/planets.txt
    tells_the_move: ClassVar[bool] = False  # whether `tell` always says what the player chose

    @abstractmethod
    def tell(self, turn: Any) -> str:
        """Returns what happened in an hour."""

    @abstractmethod
    def outcome(self, quest: Any) -> str:
        """Returns, in a few words, the answer that has just left the quest like this, and still open."""

    def situation(self, quest: Any) -> str:
        """Returns what the player needs to know before choosing."""
        return ""

    def recap(self, quest: Any) -> list[str]:
        """Returns the earlier answers that still matter."""
        return []

    @abstractmethod
    def prompt(self, quest: Any) -> str:
        """Returns the question, starting with the word that says what is wanted."""

    def understand(self, answer: str, quest: Any) -> Move:
        """Returns the move that an answer stands for. Raises IllegalMoveError with the cause."""
        moves: dict[int, Move] = {number_in(move): move for move in quest.choices()}
        number = whole_number(answer)
        if number is None or number not in moves:
            raise not_an_answer(answer, one_of(moves) if len(moves) <= 3 else f"a number from 1 to {len(moves)}")
        return moves[number]


class GuessWords(QuestWords):
    """Tells Guess a Number."""

    rules = "guess"

    def tell(self, turn: quests.Clue) -> str:
        return f"{turn.guess} is the number!" if turn.answer == quests.HIT else f"Go {turn.answer}"

    def outcome(self, quest: quests.GuessANumber) -> str:
        return f"{quest.last.answer}: {len(quest.possible())} left" if quest.last else ""

    def recap(self, quest: quests.GuessANumber) -> list[str]:
        return [f"You tried {clue.guess}: {self.tell(clue)}" for clue in sorted(quest.clues)]

    def prompt(self, quest: quests.GuessANumber) -> str:
        return f"Guess (1-{quest.numbers[-1]})"


class EvilGuessWords(GuessWords):
    """Tells Evil Guess a Number, which differs only in its rules."""

    rules = "evil"


class AdditionWords(QuestWords):
    """Tells Cumulative Addition."""

    rules = "addition"

    def tell(self, turn: quests.Sum) -> str:
        if turn.total > turn.target:
            return f"{turn.total} overshoots {turn.target}. Start again, with a new target."
        return f"Exactly {turn.target}!" if turn.total == turn.target else f"That makes {turn.total}."

    def outcome(self, quest: quests.Addition) -> str:
        return f"{quest.target - quest.total} to go" if quest.target and quest.total else "overshoots"

    def situation(self, quest: quests.Addition) -> str:
        return f"Target {quest.target}, total {quest.total}."

    def prompt(self, quest: quests.Addition) -> str:
        return "Add (2, 3 or 5)"


class DiceWords(QuestWords):
    """Tells the dice championship."""

    rules = "dice"

    def _throws(self, turn: quests.Round) -> str:
        return f"You throw {turn.mine}, they throw {turn.theirs}"

    def tell(self, turn: quests.Round) -> str:
        if turn.won == quests.ROUNDS_TO_WIN:
            return f"{self._throws(turn)}: you win the match!"
        if turn.lost == quests.ROUNDS_TO_WIN:
            return f"{self._throws(turn)}: match lost. Rematch!"
        verdicts = {True: "your round", False: "their round", None: "a draw"}
        return f"{self._throws(turn)}: {verdicts[turn.taken]}."

    def outcome(self, quest: quests.Contest) -> str:
        if quest.last and quest.last.lost == quests.ROUNDS_TO_WIN:
            return "match lost"
        return f"you {quest.won}, they {quest.lost}"

    def situation(self, quest: quests.Contest) -> str:
        return f"Score: you {quest.won}, they {quest.lost}."

    def prompt(self, quest: quests.Contest) -> str:
        return "Roll (press Enter)"

    def understand(self, answer: str, quest: quests.Contest) -> Move:
        return move_for_answer(answer, {"": quests.ROLL, quests.ROLL: quests.ROLL}, "an empty line to roll")


class RoshamboWords(DiceWords):
    """Tells Roshambo, which is scored like the dice."""

    rules = "roshambo"

    def _throws(self, turn: quests.Round) -> str:
        return f"{HAND_NAMES[turn.mine]} against {HAND_NAMES[turn.theirs]}"

    def prompt(self, quest: quests.Contest) -> str:
        return "Rock (1), Paper (2) or Scissor (3)"

    def understand(self, answer: str, quest: quests.Contest) -> Move:
        moves = {
            word: hand for hand, number in quests.HANDS.items() for word in (hand, f"{hand}s", hand[0], str(number))
        }
        return move_for_answer(answer, moves, "1, 2, 3, rock, paper or scissor")


class CodeWords(QuestWords):
    """Tells Codebreaker."""

    rules = "code"
    tells_the_move = True

    def tell(self, turn: quests.Attempt) -> str:
        if turn.answer.placed == quests.CODE_LENGTH:
            return f"{turn.guess} is the code!"
        return f"{turn.guess}: {turn.answer.placed} in place, {turn.answer.misplaced} misplaced."

    def outcome(self, quest: quests.Codebreaker) -> str:
        return "{} placed, {} misplaced".format(*quest.last.answer) if quest.last else ""

    def recap(self, quest: quests.Codebreaker) -> list[str]:
        return [self.tell(attempt) for attempt in quest.clues]

    def prompt(self, quest: quests.Codebreaker) -> str:
        return "Code (three different digits, 1-5)"

    def understand(self, answer: str, quest: quests.Codebreaker) -> Move:
        code = answer.replace(" ", "").replace(",", "")
        if len(code) != quests.CODE_LENGTH or not set(code) <= set(quests.DIGITS):
            raise not_an_answer(answer, "three digits from 1 to 5")
        if len(set(code)) != quests.CODE_LENGTH:
            raise IllegalMoveError(f"{quoted(answer)} repeats a digit: give three different ones.")
        return f"code {code}"


class StoneWords(QuestWords):
    """Tells Last Stone."""

    rules = "stones"
    tells_the_move = True

    def tell(self, turn: quests.Exchange) -> str:
        if turn.taken == turn.pile:
            return "You take the last stone!"
        if turn.taken + turn.reply == turn.pile:
            return f"You take {turn.taken}, and they take the last. A new pile!"
        return f"You take {turn.taken}, and they take {turn.reply}."

    def outcome(self, quest: quests.LastStone) -> str:
        if quest.last and quest.last.taken + quest.last.reply < quest.last.pile:
            return f"they take {quest.last.reply}: {quest.pile} left"
        return "they take the last"

    def situation(self, quest: quests.LastStone) -> str:
        return f"The pile has {counted(quest.pile, 'stone')}."

    def prompt(self, quest: quests.LastStone) -> str:
        return f"Take (1-{min(quests.MOST, quest.pile)})" if quest.pile > 1 else "Take (1)"

    def understand(self, answer: str, quest: quests.LastStone) -> Move:
        if quest.pile < (whole_number(answer) or 0) <= quests.MOST:
            raise IllegalMoveError(f"You cannot take {answer}: the pile has only {counted(quest.pile, 'stone')}.")
        return super().understand(answer, quest)


class DoorWords(QuestWords):
    """Tells Three Doors."""

    rules = "doors"

    def tell(self, turn: quests.Reveal) -> str:
        if turn.final == turn.beacon:
            return f"The beacon is behind door {turn.final}!"
        return f"Door {turn.final} is empty: it was door {turn.beacon}. A new round!"

    def outcome(self, quest: quests.ThreeDoors) -> str:
        return f"door {quest.opened} is opened" if quest.opened else "empty: a new round"

    def situation(self, quest: quests.ThreeDoors) -> str:
        return f"You picked {quest.picked}. The host opens door {quest.opened}: empty." if quest.opened else ""

    def prompt(self, quest: quests.ThreeDoors) -> str:
        return f"Stay with {quest.picked}, or switch to {quest.other_door()}?" if quest.opened else "Door (1-3)"

    def understand(self, answer: str, quest: quests.ThreeDoors) -> Move:
        if quest.opened:
            return move_for_answer(answer, {move: move for move in quest.choices()})
        return super().understand(answer, quest)


_WORDS: dict[type[quests.AnyQuest], QuestWords] = {
    quests.GuessANumber: GuessWords(),
    quests.EvilGuess: EvilGuessWords(),
    quests.Addition: AdditionWords(),
    quests.DiceChampionship: DiceWords(),
    quests.Roshambo: RoshamboWords(),
    quests.Codebreaker: CodeWords(),
    quests.LastStone: StoneWords(),
    quests.ThreeDoors: DoorWords(),
}


def words_for(quest: quests.AnyQuest) -> QuestWords:
    """Returns the words of that kind of quest."""
    return _WORDS[type(quest)]
