"""The Tour in plain mode."""

from arcade.modes.tour.mode import TourProgress
from arcade.play.stages import TOUR_PREFIX, served_stage, title_of_file
from arcade.screens.plain_session import PlainSession
from arcade.store.user_files import files_in, has_stage_ending
from arcade.text import counted


async def pick_stage(plain: PlainSession) -> None:
    """Lists the stages that are open, and plays the one that is chosen."""
    account = plain.account
    tour = await account.workers.store.submit(TourProgress, account)
    stops = (stop for path in tour.paths.values() for stop in path if tour.is_open(stop))
    titles = {stop.key: f"{stop.game} {stop.number}, {counted(len(tour.stars(stop)), 'star')}" for stop in stops}
    titles |= {
        path.name.lower(): title_of_file(account, path) for path in files_in(account.venue.stage_folder).values()
    }
    name = await plain.pick("The Tour: {} of {} stars".format(*tour.total()), "Stage", titles | {"back": ""})
    if name != "back":
        wanted = name if has_stage_ending(name) else TOUR_PREFIX + name
        await plain.start(await account.workers.solve.submit(served_stage, account, wanted))
