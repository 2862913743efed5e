"""The first screen."""

from arcade.narration.listings import mode_name
from arcade.play.mode import Step, Visit
from arcade.play.opening import latest_pause, latest_unfinished
from arcade.play.route import Route
from arcade.play.session import Session
from arcade.screens.form import Form
from arcade.screens.posters import draw_poster, draw_sign
from arcade.text import counted
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press, moved_shortcuts
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import KeyHint, arrows, buttons, card, key_name, notice

_GAMES_SHOWN = 3
_SIGN_ROWS, _WORDS_WIDTH = 5, 49  # at the least
_LEAD_ROWS = 3
_ROOMY = 30  # rows, from which there is space between the parts


class MenuScene(Scene):
    """A game to play next, the classic games, a row of the destinations that have a letter, and a row of the others.

    The first destination with a letter says which game is next.
    """

    def __init__(self, window: Window, session: Session, forms: list[Form]) -> None:
        super().__init__(window)
        self._session, self._forms = session, forms
        routes = window.routes.on_menu(is_on_server=session.room is not None)
        self._hubs = [route for route in routes if route.key]
        self._others = [route for route in routes if not route.key]
        self._notes: dict[str, str] = {}  # by the route's name
        first = self._hubs[0]
        self._lead = Step("Enter", first.title, Visit(first.name), first.summary)  # until the store has been read
        self._cursor = 0
        self._unfinished = ""  # what Continue goes back to

    def on_show(self) -> None:
        self.run(self._load())

    def on_cover(self) -> None:
        self.discard()

    async def _load(self) -> None:
        account, leader = self.account, self._hubs[0].mode

        def read_store() -> tuple[str, dict[str, str], Step]:
            notes = {route.name: route.mode.menu_note(account) for route in self._hubs if route.mode}
            invitation = leader.invitation(account) if leader else None
            return self._name_unfinished(), notes, invitation or self._lead

        self._unfinished, self._notes, self._lead = await account.workers.store.submit(read_store)

    def _name_unfinished(self) -> str:
        if pause := latest_pause(self.account, self.window.routes.modes):
            return pause.name
        if entry := latest_unfinished(self.account):
            made = f", {counted(entry.choices, 'choice')} in" if entry.choices else ""
            return f"game {entry.id}: {mode_name(entry)}{made}"
        return ""

    def _entries(self) -> list[Step | Form | Route]:
        """Returns everything that the cursor can be on, in order."""
        return [self._lead, *self._forms, *self._hubs, *self._others]

    def on_key(self, press: Press) -> bool:
        entries = self._entries()
        numbered: list[Form | Route] = [*self._forms, *self._others]
        sideways, digit, aimed = press.step("left", "right"), press.digit(), entries[self._cursor]
        if sideways and isinstance(aimed, Form):
            aimed.cycle_mode(sideways)
        elif step := sideways or press.step("up", "down"):
            self._cursor = (self._cursor + step) % len(entries)
        elif press.action == "choose":
            self._choose(aimed)
        elif digit and digit <= len(numbered):
            self._choose(numbered[digit - 1])
        elif hubs := [route for route in self._hubs if route.key == press.key]:
            self._choose(hubs[0])
        else:
            return False
        return True

    def _choose(self, entry: Step | Form | Route) -> None:
        self._cursor = self._entries().index(entry)
        if isinstance(entry, Form):
            self.window.go_to(Visit(entry.game_type.name, {"form": entry}))
        elif isinstance(entry, Route):
            self.window.go_to(Visit(entry.name))
        else:
            self.window.go_to(entry.visit)

    def keys(self) -> list[KeyHint]:
        aimed = self._entries()[self._cursor]
        mode = [("◄►", "way to play")] if isinstance(aimed, Form) and aimed.modes() else []
        jumps = " ".join([f"1-{len(self._forms) + len(self._others)}", *(route.key for route in self._hubs)])
        return [("▲▼", "move"), *mode, ("Enter", "choose"), (jumps, "jump")]

    def draw(self, canvas: Canvas) -> None:
        space = int(canvas.height >= _ROOMY)
        above, doors = canvas.split_rows(-3 - 2 * space)
        rows_each = (above.height - _SIGN_ROWS - _LEAD_ROWS) * 5 // (5 * _GAMES_SHOWN + space * 2)
        above, shelf = above.split_rows(-rows_each * _GAMES_SHOWN)
        sign, lead = above.split_rows(-_LEAD_ROWS)
        draw_sign(sign.split_rows(sign.height - space)[0])
        self._draw_lead(lead.part(1, 0, lead.width - 2, _LEAD_ROWS - 1))
        games = len(self._forms)
        first = max(0, min(self._cursor, games) - _GAMES_SHOWN)
        for row, index in enumerate(range(first, min(games, first + _GAMES_SHOWN))):
            self._draw_game(shelf.part(1, row * rows_each, shelf.width - 2, rows_each - space), index, 1 - space)
        moved = moved_shortcuts(self.account.settings.keys)
        hubs = {moved.get(route.key, route.key): self._label(route) for route in self._hubs}
        others = {str(number): route.title for number, route in enumerate(self._others, start=games + 1)}
        for y, names, first_index in ((0, hubs, 1 + games), (1 + space, others, 1 + games + len(hubs))):
            labels = [f"{key_name(key)} {name}" for key, name in names.items()]
            buttons(doors.part(0, y, doors.width, 1), labels, self._cursor - first_index, [[key] for key in names])
        notice(canvas, self._remark(), "dim")

    def _label(self, route: Route) -> str:
        note = self._notes.get(route.name)
        return f"{route.title}: {note}" if note else route.title

    def _draw_lead(self, canvas: Canvas) -> None:
        is_aimed = self._cursor == 0
        canvas.clickable(*arrows(-self._cursor), "enter")
        card(canvas, self._lead.label, is_aimed).put(1, 0, self._lead.remark, "text" if is_aimed else "dim")

    def _draw_game(self, canvas: Canvas, index: int, gap: int) -> None:
        """Draws a game's picture and its card, which is `gap` rows shorter."""
        form, steps_away = self._forms[index], index + 1 - self._cursor
        is_aimed = steps_away == 0
        canvas.clickable(str(index + 1))
        picture, words = canvas.split_columns(-max(_WORDS_WIDTH, canvas.width * 2 // 5))
        draw_poster(picture, form.game_type)
        inside = card(words.split_rows(words.height - gap)[0], f"{index + 1} {form.game_type.title}", is_aimed)
        inside = inside.middle(inside.width - 2, 2 + (inside.height > 3))
        inside.put(0, 0, form.game_type.tagline, "text" if is_aimed else "dim")
        x, y = 0, inside.height - 1
        modes = form.modes() or [("Play", True)]
        chosen_mode = next((mode for mode, (_, chosen) in enumerate(modes) if chosen), 0)
        for mode, (label, chosen) in enumerate(modes):
            keys = *arrows(steps_away), *arrows(mode - chosen_mode, "left", "right"), "enter"
            inside.part(x, y, len(label) + 2, 1).clickable(*keys)
            x = inside.spans(x, y, (f"[{label}]", "key" if is_aimed else "dim") if chosen else (f" {label} ", "dim"))
        inside.put(x + 1, y, form.size_note()[: inside.width - x - 1], "dim")

    def _remark(self) -> str:
        aimed = self._entries()[self._cursor]
        if isinstance(aimed, Route) and aimed.name != "resume":
            return aimed.summary
        parked = self._session.parked
        if parked and parked.is_only_in_memory():
            return f"Continue goes back to your game of {parked.setup.mode}."
        if self._unfinished:
            return f"Continue goes back to {self._unfinished}."
        account = self.account
        if isinstance(aimed, Route):
            return "There is no unfinished game."
        if account.is_guest():
            return f"You are {account.name}. Connect with an SSH key to keep games and scores."
        return f"Welcome, {account.name}." if account.name else ""
