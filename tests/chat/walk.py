"""Finds every command, menu entry and action, and uses each with arguments that fit a filled club."""

import dataclasses
from functools import partial

from discord import AppCommandOptionType as Type
from discord import AppCommandType, app_commands
from simcord import interactions
from simcord.backend import serializers
from simcord.results import InteractionResult

import bot.chat.commands  # noqa: F401
from bot.chat.cards.action import Action, Entry
from bot.chat.plumbing import routing

WORDS = {
    **dict.fromkeys(["player", "a", "rating"], "Xia"),
    **dict.fromkeys(["into", "b", "opponent"], "Yan"),
    **dict.fromkeys(["date", "as_of", "since", "until"], "yesterday"),
    "league": "Blitz",
    "season": "Spring",
    "players": "Xia, Yan",
    "result": "won",
    "games": "Xia - Yan 1-0",
    "time_zone": "Europe/Berlin",
    "username": "stranger",
    "speed": "blitz",
}
FIELDS = {
    **WORDS,
    "league": "1",
    "day": "2026-03-11",
    "time": "19:30",
    "name": "Another",
    "reason": "Wrong",
    "first": "Xia",
    "second": "Yan",
    "mates": "",
}
IDS = {
    "call_off": {"meetup": 2},
    "meetup_result": {"meetup": 2},
    "queue_join": {"meetup": 3},
    "queue_leave": {"meetup": 3},
    "queue_now": {"meetup": 3},
    "queue_ready": {"meetup": 4},
    "night_form": {"day": 739685},
    "board": {"at": None},
    "find_me": {"at": None},
}
"""Any other number is 1."""


def commands():
    """By the name that the log gives them."""
    found = {}
    for top in routing.TOP_LEVEL:
        for one in top.walk_commands() if isinstance(top, app_commands.Group) else [top]:
            if isinstance(one, app_commands.ContextMenu):
                found[one.name] = one
            elif isinstance(one, app_commands.Command):
                found[f"/{one.qualified_name}"] = one
    return found


class Walker:
    """One member in one server, who uses the names and ids of the server `home`."""

    def __init__(self, server, member, message, home):
        self.server, self.member, self.message, self.home = server, member, message, home
        self.ids = {}
        """Whole ids by action, where one can't be made up."""

    def uses(self, name, every_option=True):
        """With what is required, and then with each other option, as that may take another branch."""
        server, member = self.server, self.member
        if name in routing.ACTIONS:
            return [partial(self.press, name)]
        command = commands()[name]
        if isinstance(command, app_commands.ContextMenu):
            target = server.anna if command.type is AppCommandType.user else self.message
            return [partial(member.context_menu, server.channel, name, target)]
        needed = {one.display_name: self._value(one) for one in command.parameters if one.required}
        others = [{one.display_name: self._value(one)} for one in command.parameters if not one.required]
        variants = [{}, *others] if every_option else [{}]
        return [partial(server.run, member, name[1:], **needed, **more) for more in variants]

    def _value(self, option):
        if option.choices:
            return option.choices[-1].value
        return {
            Type.string: WORDS.get(option.name, "Another"),
            Type.integer: option.min_value or 1,
            Type.number: float(option.max_value or 20),
            Type.boolean: not option.default,
            Type.user: self.server.ben,
            Type.role: self.server.staff,
            Type.channel: self.server.channel,
            Type.attachment: ("games.csv", b"2026-03-01,Xia,Yan,1-0\n"),
        }[option.type]

    async def press(self, name):
        """Deliver the action's id, whether or not a message offers it to this member."""
        kind = Action.kind_named(name)
        ids = {"user": self.home.dora.id, "player": 3} | IDS.get(name, {})
        data = {
            "custom_id": self.ids.get(name)
            or kind(
                *(ids.get(one.name, True if one.type is bool else 1) for one in dataclasses.fields(kind))
            ).id,
            "component_type": 2,
        }
        if issubclass(kind, Entry):
            places = dict.fromkeys(["results_channel", "organiser_channel"], str(self.home.channel.id))
            fields = [{"custom_id": key, "value": value} for key, value in (FIELDS | places).items()]
            data |= {"component_type": 3, "values": ["1"], "components": fields}
        env, channel = self.server.env, self.server.channel.id
        record, payload = interactions.base_payload(
            env.backend,
            type=3,
            channel_id=channel,
            guild_id=self.server.guild.id,
            user_id=self.member.id,
            data=data,
        )
        record.source_message_id = self.message.id
        message = serializers.message_payload(env.backend, env.backend.get_message(channel, self.message.id))
        env.backend.emit("INTERACTION_CREATE", payload | {"message": message})
        await env.settle()
        return InteractionResult(env, record)

    async def suggestions(self):
        """What each option offers before anything is typed."""
        return {
            (name, option.display_name): [
                choice["name"]
                for choice in await self.member.autocomplete(
                    self.server.channel, name[1:], option.display_name, ""
                )
            ]
            for name, command in commands().items()
            for option in getattr(command, "parameters", ())
            if option.autocomplete
        }
