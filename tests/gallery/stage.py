"""Plays scenes against the real bot, and keeps what they show.

A scene is an async function in a file of `scenes/`, whose name is its topic. It gets an empty `Club`:

    async def disputed(club):
        card = await club.show("Waiting", await club.report(club.anna, club.ben))
        await club.show("The form", await club.press(club.ben, card, "Dispute"))

Functions whose names start with an underscore are helpers. A scene names buttons and looks for posts in
English, whatever the variant. It takes names from the club (`club.anna.name`, `club.xia`), as they vary.
"""

import base64
import importlib
import inspect
import logging
import tempfile
import traceback
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

from simcord import ChannelHandle, MemberActor, UserHandle, interactions
from simcord.results import InteractionResult

from bot.cli.sample_club import sample_csv
from tests import discord_rules, world
from tests.fake_sites import FakeSites
from tests.gallery.english import Label, readings
from tests.simulated import simulated

LONG_NAMES = {
    "Anna": "Anna-Theresa Müller-Lüdenscheid",
    "Ben": "Ben_the_**Unbeatable**_2000_WWWW",
    "Cem": "Cem 🔥 Büyükçekmeceli Karaosman",
    "Dora": "Dora 王小明 Παπαδοπούλου",
    "Xia": "Xia Maximiliane Freifrau von und zu Hohenlohe-Schillingsfürst",
    "Yan": "Yan Venkatanarasimharajuvaripeta",
}


@dataclass(frozen=True)
class Variant:
    language: str
    long_names: bool = False


VARIANTS = {"en": Variant("en"), "de": Variant("de"), "long": Variant("de", long_names=True)}


@dataclass
class Shot:
    caption: str
    source: str | None
    """The command or action that it answers."""
    snapshot: dict | None = None
    """What simcord's page draws it from."""
    files: dict = field(default_factory=dict)


class Club(world.Server):
    """A server with a camera. `xia` and `yan` are names for players who aren't on Discord."""

    def __init__(self, running, variant, sites, drawn):
        self.variant, self.sites, self.drawn = variant, sites, drawn
        self.shots, self.sources = [], {}
        self.xia, self.yan = self.named("Xia"), self.named("Yan")
        running.env.backend.bot_user.name = "elobot"
        self.world, self.env = running, running.env

    async def found(self):
        """Move to a new, empty server."""
        super().__init__(self.world)
        await self.env.settle()
        if self.variant.language != "en":
            await self.organise("league setup", language=self.variant.language)

    def named(self, name):
        return LONG_NAMES.get(name, name) if self.variant.long_names else name

    def member(self, name, **options):
        return super().member(self.named(name), **options)

    async def press(self, member, shown, label):
        found = [one["custom_id"] for one in world.controls(shown) if one.get("label") == label]
        assert found, f"No {label!r} among {world.buttons(shown)} under: {world.text(shown)}"
        return await member.click(world.message_of(shown), custom_id=found[0])

    async def fill(self):
        """Import the demo's half year of games, in which Anna, Ben, Cem and Dora are the members."""
        games = sample_csv(self.env.now().date()).decode()
        for name in LONG_NAMES:
            games = games.replace(name, self.named(name))
        await self.load(games)
        for member in (self.anna, self.ben, self.cem, self.dora):
            await self.correct("player link", player=member.name, member=member)

    async def show(self, caption, shown):
        """Keep an answer, a form or a posted message as it looks now, and hand it back."""
        answer = isinstance(shown, InteractionResult)
        source, user = self.sources.get(shown._interaction.id, (None, None)) if answer else (None, None)
        targets = [shown] if not answer or shown.modal else [shown.response, *shown.followups]
        assert any(targets), f"{caption}: there is nothing to show"
        for target in filter(None, targets):
            shot = Shot(caption, source)
            self.shots.append(shot)
            if self.drawn:
                await self._capture(shot, target, user)
        return shown

    async def _capture(self, shot, target, user):
        form = isinstance(target, InteractionResult)
        place = target._interaction.channel_id if form else getattr(target, "channel_id", None)
        channel, viewer = self._seat(place or target.channel.id, user, None if form else target.id)
        locale = {"en": "en-GB"}.get(self.variant.language, self.variant.language)
        async with self.env.preview(channel, viewers=[viewer], locale=locale) as preview:
            await preview.show(target)
            shot.snapshot = await preview.snapshot()
        for one in [] if form else target.attachments:
            if one.filename.endswith((".png", ".jpg")):
                shot.files[one.filename] = base64.b64encode(await one.read()).decode()

    def _seat(self, place, user, message):
        """A channel, and someone who can see the message there."""
        backend = self.env.backend
        for recipient, direct in backend.dm_channels.items():
            if direct == place:
                viewer = UserHandle(self.env, backend.users[recipient])
                return viewer.dm_channel, viewer
        if message is not None and (metadata := backend.get_message(place, message).interaction_metadata):
            user = int(metadata["user"]["id"])
        viewer = MemberActor(self.env, self.guild, UserHandle(self.env, backend.users[user or self.owner.id]))
        return ChannelHandle(self.env, self.guild, backend.get_channel(place)), viewer


def topics():
    return sorted(path.stem for path in (Path(__file__).parent / "scenes").glob("[a-z]*.py"))


def scenes_of(topic):
    module = importlib.import_module(f"tests.gallery.scenes.{topic}")
    return [
        one
        for name, one in vars(module).items()
        if inspect.iscoroutinefunction(one) and one.__module__ == module.__name__ and name[0] != "_"
    ]


def _source(data):
    """The name that the log gives a command or an action."""
    if "custom_id" in data:
        return data["custom_id"].split(":")[1].partition("@")[0]
    if "target_id" in data:
        return data["name"]
    inner = [one["name"] for one in data.get("options", []) if one["type"] == 1]
    return " ".join([f"/{data['name']}", *inner])


def _speaking(club):
    """Set every member's app to the variant's language, and let the helpers of `world` read it as English."""
    language, stack = club.variant.language, ExitStack()
    base_payload, controls, raw = interactions.base_payload, world.controls, world.raw

    def payload(*arguments, **options):
        record, data = base_payload(*arguments, **options)
        club.sources[record.id] = _source(options["data"]), record.user_id
        return record, data if language == "en" else data | {"locale": language}

    def english_controls(shown):
        return [
            one | {key: Label(one[key], language) for key in ("label", "placeholder") if one.get(key)}
            for one in controls(shown)
        ]

    def english_raw(shown):
        return "\n".join([raw(shown), *readings(raw(shown).replace("**", ""), language)])

    stack.enter_context(patch.object(interactions, "base_payload", payload))
    if language != "en":
        stack.enter_context(patch.multiple(world, controls=english_controls, raw=english_raw))
    return stack


async def play(scene, variant, drawn=True):
    """What the scene showed, and what went wrong in it or in the bot."""
    faults = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: faults.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    with tempfile.TemporaryDirectory() as folder:
        async with FakeSites() as sites:
            config = Path(folder, "config.toml")
            config.write_text(sites.config)
            async with simulated(config) as running:
                club = Club(running, variant, sites, drawn)
                try:
                    with _speaking(club):
                        await club.found()
                        await scene(club)
                    club.env.raise_errors()
                except Exception:
                    faults.append(traceback.format_exc(limit=4))
                faults += discord_rules.faults(club.env.http_requests)
    logging.getLogger().removeHandler(handler)
    return club.shots, faults
