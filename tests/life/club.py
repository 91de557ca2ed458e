"""The club, its people, and the things they can do. Each is one step, which is then checked."""

import random
import re
from collections import Counter, defaultdict
from datetime import timedelta
from zoneinfo import ZoneInfo

from simcord.results import ResponseMessage

from tests.life.cards import Card
from tests.life.checks import check
from tests.life.games import GameList
from tests.life.steps import Step
from tests.life.stored import Reader
from tests.world import Server, message_of, private

LADDER = 1
"""This league stays plain Elo between two players, so that `tests/reference.py` can rate it."""

TEAMS, FOOSBALL = 3, 4


def replied_to(message):
    return int(message.reference["message_id"]) if message.reference else None


class Club:
    def __init__(self, world, seed, errors):
        self.world, self.env, self.errors = world, world.env, errors
        self.dice = random.Random(seed)
        self.decks = {}
        self.server = server = Server(world)
        self.members = [server.anna, server.ben, server.cem, server.dora]
        self.organisers = [server.olga, server.member("Otto", roles=[server.staff])]
        self.players = [*self.members, server.olga]
        self.people = [*self.members, *self.organisers]
        self.judge = server.member("Judith", roles=[server.staff])
        """An organiser who never plays, and so may decide every game."""
        self.role = server.guild.create_role("Masters")
        self.zone = ZoneInfo(self.dice.choice(["UTC", "Europe/Berlin", "America/Los_Angeles"]))
        self.strangers = ["Zoe", "Kurt", "Wim", "Ida", "Pavel", "Ngozi", "Théo", "Quentin"]
        self.games = GameList()
        self.tellings = {}
        """By the version of the card that asks about one."""
        self.answered = {}
        """For each message that mentions the bot, when its author last wrote it or answered a question."""
        self.names = defaultdict(set)
        """Every name that each player has had."""
        self.users = defaultdict(set)
        """Every Discord account that each player has had."""
        self.backup = None
        self.lost = {}
        """For each version of a card from a time that a restore took back, what the backup held."""
        self.quiet = {}
        """For each season, what was last seen of its open games, and since when."""
        self.reader = Reader(world.config.database, server.guild.id)
        self.stored = self.reader.read()
        self.steps, self.count, self.tally = [], 0, Counter()

    @property
    def today(self):
        return self.env.now().astimezone(self.zone).date()

    def chance(self, probability):
        return self.dice.random() < probability

    def pick(self, things):
        things = list(things)
        return self.dice.choice(things) if things else None

    def pick_recent(self, things):
        things = list(things)
        return self.pick(things[-self.dice.choice([2, 6, 20, len(things)]) :])

    def deal(self, deck, weights):
        """The next card of a shuffled deck, so that even a short life sees most of them."""
        if not self.decks.get(deck):
            cards = [one for one, weight in weights.items() for _ in range(int(weight + self.dice.random()))]
            self.decks[deck] = self.dice.sample(cards, len(cards))
        return self.decks[deck].pop()

    def organiser(self):
        return self.pick(self.organisers)

    def league_name(self, league):
        return self.stored.leagues[league]["name"]

    def either_list(self, league):
        """A name under which the league's games may be told."""
        return self.league_name(self.pick(self.games.both_lists(league)))

    def nickname(self, member):
        return self.env.backend.get_member(self.server.guild.id, member.id).nick or member.name

    def members_among(self, seats):
        """`seats` are players' ids, or the words for those who aren't players yet."""
        return [member for member in self.people if self.stored.meaning(member.mention) in seats]

    def messages(self):
        """Those that still have a button or a menu, from the oldest."""
        stored = self.env.backend.messages.get(self.server.channel.id, {})
        return [message for _, message in sorted(stored.items()) if message.components]

    def written(self, message):
        return self.env.backend.get_message(self.server.channel.id, message)

    def replies(self, message):
        """The bot's messages under a member's, from the oldest."""
        stored = self.env.backend.messages[self.server.channel.id] if message else {}
        return [self.read(one) for _, one in sorted(stored.items()) if replied_to(one) == message]

    def read(self, message):
        return Card.of(ResponseMessage(self.env, message))

    def readers(self, card):
        message = self.env.backend.get_message(self.server.channel.id, card.id)
        return [member for member in [*self.people, self.judge] if message.visible_to(member.id)]

    async def step(self, name, words, happening, **facts):
        step = Step(name, words, self.env.now().astimezone(self.zone), self.stored, **facts)
        self.steps, self.count = [*self.steps[-99:], step], self.count + 1
        if name in ("restart", "restore"):
            self.reader.close()
        step.shown = await (self._before_any_job(self._hear(step, happening)) if step.who else happening)
        step.after = self.stored = self.reader.read()
        for row in step.after.names.values():
            self.names[row["player"]].add(row["name"])
        for player, row in step.after.players.items():
            self.users[player] |= {row["user"]} - {None}
        if step.shown is not None and not step.form:
            assert step.shown.acknowledged, "The bot didn't answer."
            step.reply = step.reply or Card.of(message_of(step.shown) or step.card.message)
        if step.telling and step.reply:
            self.tellings[step.reply.version] = step.telling
        self.tally[name, step.outcome] += 1
        await check(self, step)
        return step

    async def _hear(self, step, happening):
        """The answer to a message, or to a press on its question, is what is new under that message."""
        earlier = {(one.id, str(one), one.version) for one in self.replies(step.message)}
        shown = await happening
        if step.name == "mention":
            step.message, shown = shown, None
        new = [one for one in self.replies(step.message) if (one.id, str(one), one.version) not in earlier]
        if new and not (shown and message_of(shown) and private(shown)):
            step.reply, self.answered[step.message] = new[-1], self.env.now()
        assert step.reply or step.name != "mention", "The bot didn't answer."
        return shown

    async def _before_any_job(self, answering):
        """A reply and the jobs that it causes would race, and a seed must always give the same life."""
        db, dues = self.env.bot.db, []
        notice, db.on_job = db.on_job, lambda club, due: dues.append(due)
        shown = await answering
        db.on_job = notice
        if dues:
            with self.env._bot_scope():
                notice(self.server.guild.id, 0)
            await self.env.settle()
        return shown

    async def run(self, who, command, /, telling=None, **options):
        options = {name: value for name, value in options.items() if value is not None}
        words = " ".join(f"{name}:{getattr(value, 'name', value)!r:.400}" for name, value in options.items())
        running = self.server.run(who, command, **options)
        return await self.step(f"/{command}", f"runs /{command} {words}", running, who=who, telling=telling)

    async def mention(self, who, words, telling=None, noted=None):
        async def send():
            message = (await self.server.send(who, words)).id
            if telling:
                telling.mention, self.games.mentions[message] = message, noted
            return message

        return await self.step("mention", f"writes to the bot: {words!r}", send(), who=who, telling=telling)

    async def edit(self, who, message, words, telling=None):
        old = self.written(message)
        said = f"edits {old.content.partition(' ')[2]!r} to {words!r}"
        editing = who.edit(ResponseMessage(self.env, old), self.server.addressed(words))
        return await self.step("edit of a mention", said, editing, who=who, telling=telling, message=message)

    async def use_menu(self, who, name, target, telling=None):
        words = f"uses “{name}” on {getattr(target, 'content', None) or target.name!r}"
        using = who.context_menu(self.server.channel, name, target)
        return await self.step(name, words, using, who=who, telling=telling)

    async def press(self, who, card, control, values=(), telling=None):
        """`control` may be given by its label. A menu needs `values`."""
        control = card.control(control) if isinstance(control, str) else control
        if control.values:
            words = f"chooses {values} in “{control.label}”"
            pressing = who.select(card.message, values, custom_id=control.id)
        else:
            words, pressing = f"presses “{control.label}”", who.click(card.message, custom_id=control.id)
        facts = {"who": who, "card": card, "control": control, "values": values, "telling": telling}
        facts["message"] = telling and telling.mention
        return await self.step(control.action, f"{words} ({control.id})", pressing, **facts)

    async def submit(self, opened, values, telling=None):
        """Fill in the form that the step `opened` has opened."""
        name, who = re.split("[:@]", opened.form["custom_id"])[1], opened.who
        sending = who.submit_modal(opened.shown, values)
        facts = {"who": who, "card": opened.card, "telling": telling, "message": opened.message}
        return await self.step(name, f"submits {values}", sending, **facts)

    async def wait(self, seconds):
        words = f"{timedelta(seconds=seconds)} passes"
        return await self.step("time", words, self.world.wait(seconds))

    async def pause(self, seconds):
        """A short wait, which is a step only if the bot did something in it."""
        await self.world.wait(seconds)
        stored = self.reader.read()
        if stored.tables() != self.stored.tables():
            await self.wait(0)
