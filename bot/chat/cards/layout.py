"""What the bot shows, and how it becomes a Discord message inside Discord's limits."""

import copyreg
import io
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

import discord

from bot.charts.canvas import Picture
from bot.chat.cards.action import Entry, Press
from bot.locales import Joined, Markup, Plural, Strong, Text, Unformatted, render, writing_file
from bot.model.player import Notify, Player
from bot.model.scripts import fenced, without_piles
from bot.model.stored.subjects import Subject

DESCRIPTION = 4096
MENU_LENGTH = 25
_SHORTEST_NAME = 3
_SPECIAL = re.compile(r"[\\*_~|`<>\[\]]|:(?=//)|^[-+#](?=#* |#*$)|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )")


def escape(text: str) -> str:
    """Make a user's text show as typed: no formatting, link or mention, and no effect on its neighbours."""
    plain = _SPECIAL.sub(r"\\\g<0>", without_piles(text))
    return fenced(re.sub(r"@(?=everyone|here)", "@\u200b", plain))


def clip(text: str, limit: int) -> str:
    """Discord counts UTF-16 units, so an emoji takes two."""
    units = text.encode("utf-16-le")
    return text if len(units) <= 2 * limit else units[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def within(words: object, limit: int) -> str:
    """A label or hint of at most `limit` characters. The longest names give way, so that the outcome stays."""
    text = render(words)
    for length in range(limit, _SHORTEST_NAME - 1, -1):
        if clip(text, limit) == text:
            break
        text = render(words, Unformatted(partial(clip, limit=length)))
    return clip(text, limit)


class Show(Enum):
    PRIVATE = auto()
    """Only for this person. It replaces a private message whose button was pressed."""
    ASIDE = auto()
    """Only for this person, and always a new message."""
    PUBLIC = auto()
    HERE = auto()
    """Replaces the message whose button was pressed, whoever sees that."""


class Tone(IntEnum):
    PLAIN = 0x5865F2
    GOOD = 0x2E9E5B
    WAITING = 0xE0A030
    BAD = 0xD04545
    MUTED = 0x80848E


# A card may be drawn in a worker, and the values of discord.py's enums can't be pickled by themselves.
copyreg.pickle(type(discord.ButtonStyle.primary), lambda style: (discord.ButtonStyle, (style.value,)))


class Button(NamedTuple):
    label: Text
    action: Press
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False


class Option(NamedTuple):
    label: object
    value: str
    description: object = None


class Menu(NamedTuple):
    prompt: Text
    action: Entry
    options: Sequence[Option]
    many: bool = False
    ticked: Sequence[str] | None = None
    """The values that are chosen already, in a menu that shows a state. All of them can be unticked."""


class Upload(NamedTuple):
    name: str
    data: bytes
    description: Text | None = None
    """The alt text of a picture."""


@dataclass(frozen=True, slots=True)
class Card:
    title: Text | None
    lines: Sequence[object] = ()
    """An empty string makes a gap, and None is left out."""
    footer: Text | None = None
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    files: Sequence[Upload] = ()
    tone: Tone = Tone.PLAIN
    show: Show = Show.PRIVATE
    call: Text | None = None
    """Words above the card for the people who are pinged."""
    users: Sequence[int] = ()
    role: int | None = None
    subject: Subject | None = None
    """In public, the message is drawn again whenever this changes. `drawing.py` says by which function."""
    holds_until: int | None = None
    """When the subject's card will look different although nothing has changed."""
    homes: Sequence[int | None] = ()
    """Where the subject's card is posted again if its message was deleted, since somebody must press it."""
    final: bool = False
    """The subject's card will never change again, so its message needn't be remembered."""
    on_sent: Callable[[int, int], Awaitable[None]] | None = None
    """For a live message. It is called with the channel and the message, if the card went out in public."""
    page: str | None = None
    """The path of the page that shows the same on the club's website."""
    link: str | None = field(default=None, repr=False)
    """That page's address. `drawing.linked` fills it in while the website is on."""
    then: "Card | None" = None
    """A second card, which follows as a message of its own."""


def primary(label: Text, action: Press) -> Button:
    return Button(label, action, discord.ButtonStyle.success)


def danger(label: Text, action: Press) -> Button:
    return Button(label, action, discord.ButtonStyle.danger)


def pager(page: int, pages: int, target: Callable[[int], Press]) -> list[Button]:
    if pages < 2:
        return []
    return [
        Button(Text("Previous"), target(page - 1), disabled=page == 0),
        Button(Text("Next"), target(page + 1), disabled=page == pages - 1),
    ]


def page_of(page: int, pages: int) -> Text | None:
    return Text("Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None


def fitted(details: Sequence[Text], most: int = 40, room: int = 2400) -> tuple[list[Text], list[Upload]]:
    """The details that fit on the card. If some don't, all of them go into a file."""
    lengths = accumulate(len(line.render(escape)) + 1 for line in details[:most])
    shown = [line for line, length in zip(details, lengths, strict=False) if length <= room]
    if len(shown) == len(details):
        return shown, []
    more = Plural(
        "… and {n} more line, in the file", "… and {n} more lines, in the file", len(details) - len(shown)
    )
    with writing_file():
        return [*shown, more], [Upload("details.txt", "\n".join(map(str, details)).encode())]


def picture(drawn: Picture) -> Upload:
    return Upload("chart.png", drawn.png, drawn.alt)


def select_option(option: Option, default: bool = False) -> discord.SelectOption:
    hint = None if option.description is None else within(option.description, 100)
    return discord.SelectOption(
        label=within(option.label, 100), value=option.value, description=hint, default=default
    )


def _view(card: Card) -> discord.ui.View | None:
    if not card.buttons and not card.menus:
        return None
    view = discord.ui.View(timeout=None)
    for menu in card.menus:
        options = [select_option(one, one.value in (menu.ticked or ())) for one in menu.options[:MENU_LENGTH]]
        prompt, most = within(menu.prompt, 150), len(options) if menu.many else 1
        view.add_item(
            discord.ui.Select(
                custom_id=menu.action.id,
                placeholder=prompt,
                options=options,
                min_values=int(menu.ticked is None),
                max_values=most,
            )
        )
    for label, action, style, disabled in card.buttons:
        view.add_item(
            discord.ui.Button(label=within(label, 80), custom_id=action.id, style=style, disabled=disabled)
        )
    # Presses are routed by their ids, so the library needn't remember the view.
    view.stop()
    return view


def description(card: Card) -> str:
    """Where long names don't fit, they are shortened, so that no line is lost."""
    lines = [line for line in (card.title and Strong(card.title), *card.lines) if line is not None]
    label = Text("On the website")
    link = f"\n[{label}]({card.link})" if card.link else ""
    room = DESCRIPTION - len(link)
    for length in (1000, 40, 20, 10):
        shortened = partial(_escape_at_most, length)
        text = "\n".join(render(line, shortened) for line in lines).strip()
        # Discord would take a line that begins with a date such as “1. März” for a numbered list.
        text = re.sub(r"(?m)^(\d+)\.(?= )", r"\1\\.", text)
        if clip(text, room) == text:
            break
    return clip(text, room) + link


def _escape_at_most(length: int, text: str) -> str:
    return escape(clip(text, length))


def message(card: Card, editing: bool) -> dict[str, Any]:
    """The arguments to send or edit a message with, in the language being spoken."""
    embed = discord.Embed(description=description(card), colour=card.tone)
    if card.footer:
        embed.set_footer(text=within(card.footer, 1000))
    files = [
        discord.File(io.BytesIO(data), name, description=within(alt, 1024) if alt else None)
        for name, data, alt in card.files
    ]
    if picture := next((file.name for file in card.files if file.name.endswith((".png", ".jpg"))), None):
        embed.set_image(url=f"attachment://{picture}")
    users = card.users[:50]
    pings = [f"<@{user}>" for user in users] + ([f"<@&{card.role}>"] if card.role else [])
    content = " ".join([*pings, render(card.call or Markup(""), escape)]).strip()
    mentions = discord.AllowedMentions(
        everyone=False,
        users=[discord.Object(user) for user in users],
        roles=[discord.Object(card.role)] if card.role else False,
    )
    parts = {
        "content": clip(content, 2000) or None,
        "embed": embed,
        "allowed_mentions": mentions,
        "view": _view(card),
    }
    if editing:
        return parts | {"attachments": files}
    return {name: part for name, part in (parts | {"files": files or None}).items() if part is not None}


def to_ping(players: Iterable[Player]) -> list[int]:
    """The Discord users among these players who haven't turned reminders off, each once."""
    return list(dict.fromkeys(one.user for one in players if one.user and one.notify is not Notify.OFF))


def struck(words: Text) -> Text:
    return Joined("", Markup("~~"), words, Markup("~~"))
