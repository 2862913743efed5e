"""The players command."""

from argparse import Namespace

from arcade.cli.common import opened_database, show
from arcade.errors import ArcadeError
from arcade.hosts.ssh import keys
from arcade.session.catalog import Catalog
from arcade.store.roster import Roster
from arcade.width import padded


def players(arguments: Namespace, catalog: Catalog) -> int:
    """Lists a server's players, or changes one."""
    with opened_database() as database:
        roll = Roster(database)
        if arguments.action is None:
            lines = [f"{padded(p.name, 17)} {p.fingerprint}{'  banned' if p.banned else ''}" for p in roll.everyone()]
            show(lines or ["No players yet. They appear here once they connect with a key and choose a name."])
            return 0
        if database.trouble:
            raise ArcadeError(f"cannot write to {database.trouble}")
        player = roll.named(arguments.name)
        match arguments.action:
            case "ban" | "unban":
                roll.set_banned(player.id, arguments.action == "ban")
                show([f"{player.name} is {'now' if arguments.action == 'ban' else 'no longer'} banned."])
            case "rename":
                roll.rename(player.id, arguments.new_name)
                show([f"{player.name} is now {roll.named(arguments.new_name).name}."])
            case "rekey":
                roll.rekey(player.id, fingerprint := keys.fingerprint_in(arguments.key))
                show([f"{player.name} now has the key {fingerprint}."])
            case "remove":
                roll.remove(player.id)
                show([f"{player.name} is removed, with all their games and scores."])
    return 0
