"""The bot stays well, and does nothing that it wasn't asked to."""

from tests.life.stored import KEYS, players_of

RECORD = ("games", "adjustments", "leagues", "events", "players", "standings", "history")
"""What ratings depend on, and the ratings."""


def nothing_went_wrong(club, step):
    errors = [*club.errors, *map(repr, club.env.errors)]
    club.errors.clear()
    assert not errors, "An error was logged:\n" + "\n".join(errors)
    assert step.reply is None or "Something went wrong" not in step.reply.text, "Something went wrong."


def a_refusal_changes_nothing(club, step):
    """Nor does Cancel, or an Apply that only shows the preview again."""
    if step.refused or step.name == "cancel" or (step.name == "apply" and not step.applied):
        touched = step.touched(*(table for table in KEYS if table != "drafts"))
        touched = [one for one in touched if not _remembers_a_zone(step, *one)]
        assert not touched, f"Nothing was to change, but these did: {touched}"


def _remembers_a_zone(step, table, key):
    """A member whose time is refused needn't name their time zone again."""
    if step.name not in ("propose_form", "choose_zone") or (table, key) != (
        "players",
        step.before.player_of(step.who.id),
    ):
        return False
    old, new = (dict(stored.players[key]) | {"time_zone": None} for stored in (step.before, step.after))
    return old == new


def _moved_with_the_member(step, backup):
    """An answer to “Is that you?” is about two people, so it takes the member's games along, whatever their age."""
    if step.name not in ("thats_me", "not_me") or step.refused:
        return set()
    user, *named = step.control.numbers
    if not set(named) <= backup.players.keys():
        return set()
    own = step.before.player_of(user)
    return {number for number, game in step.before.played.items() if own in players_of(game.ranking)}


def a_card_from_before_a_restore_touches_nothing_new(club, step):
    backup = club.lost.get(step.card.version) if step.card else None
    if backup is None:
        return
    club.tally["a card that a restore outlived", step.outcome] += 1
    moved = _moved_with_the_member(step, backup)
    for table in ("games", "reports", "meetups", "seasons", "fixtures", "drafts"):
        # Anybody's step may clear away the previews that have expired.
        new = [
            key
            for key in step.changed(table)
            if key not in getattr(backup, table)
            and not (table in ("games", "reports") and key in moved)
            and (table != "drafts" or step.before.drafts[key]["expires"] > step.at.timestamp())
        ]
        assert not new, f"This card knows nothing of {table} {new}, which came after the restore."
    seasons = {season for _, (season, _) in step.touched("entrants")} & step.before.seasons.keys()
    assert seasons <= backup.seasons.keys(), "This card changed a season that came after the restore."
