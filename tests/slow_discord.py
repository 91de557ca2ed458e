"""Makes every request to Discord slow, and every answer so late that it has to be deferred."""

import asyncio
from contextlib import ExitStack
from unittest.mock import patch

from simcord import MemberActor
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

from bot.chat.plumbing import replies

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

    def late_reply(inner, values, options):
        """Its timer is made to run out at once, since simcord would wait for it in real time."""
        inner(*values, **options)
        reply, _, patience = values
        if slow and patience < replies.FORM_PATIENCE:
            reply.defer()

    async def step(inner, values, options):
        shown = await inner(*values, **options)
        await env.advance_time(PAUSE_SECONDS)
        return shown

    wrap(FakeHTTPClient, "request", request)
    wrap(FakeWebhookAdapter, "request", request)
    wrap(replies.Reply, "__init__", late_reply)
    for verb in VERBS:
        wrap(MemberActor, verb, step)
    return stack
