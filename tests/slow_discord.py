"""Makes every request to Discord slow, and every answer so late that it has to be deferred."""

import asyncio
from contextlib import ExitStack
from unittest.mock import patch

from simcord import MemberActor
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

from bot.chat.plumbing import routing

ONE_WAY_SECONDS = 0.9
PAUSE_SECONDS = 30
VERBS = ("slash", "click", "select", "submit_modal", "context_menu")


def slow_discord(env, slow=True):
    """Members pause after each step. With `slow` off they only pause, which gives a run to compare with."""
    stack = ExitStack()

    async def take(seconds):
        if slow:
            await env.external_wait(asyncio.sleep(seconds), reason="a slow Discord")

    def wrap(owner, name, around):
        inner = getattr(owner, name)
        stack.enter_context(
            patch.object(owner, name, lambda *values, **options: around(inner, values, options))
        )

    async def request(inner, values, options):
        await take(ONE_WAY_SECONDS)
        answer = await inner(*values, **options)
        await take(ONE_WAY_SECONDS)
        return answer

    async def step(inner, values, options):
        shown = await inner(*values, **options)
        await env.advance_time(PAUSE_SECONDS)
        return shown

    wrap(FakeHTTPClient, "request", request)
    wrap(FakeWebhookAdapter, "request", request)
    if slow:
        # simcord would wait out the usual half second in real time.
        stack.enter_context(patch.object(routing, "PATIENCE", 0))
    for verb in VERBS:
        wrap(MemberActor, verb, step)
    return stack
