"""The web server's process beside `elobot run`."""

import asyncio
import os
import socket

import aiohttp
import pytest

from bot.cli.process import is_healthy
from bot.config import Config, load
from bot.model.errors import UserError
from bot.web.serving.supervisor import serving
from tests.fake_discord import FakeDiscord
from tests.web.serving.hosting import fetch, free_port


async def until_served(port, wanted=True):
    async with asyncio.timeout(60):
        while True:
            try:
                served = (await fetch(port, "/robots.txt")).status == 200
            except aiohttp.ClientError:
                served = False
            if served == wanted:
                return
            await asyncio.sleep(0.05)


async def test_server_gives_way_and_is_restarted(tmp_path):
    async with serving(tmp_path / "none.sqlite3", "127.0.0.1", 0) as server:
        first = server.process
        assert os.getpriority(os.PRIO_PROCESS, first.pid) >= 10
        first.kill()
        await first.wait()
        await until_served(server.port)
    assert server.process is not first and server.process.returncode is not None


async def test_server_never_outlives_a_killed_bot(config_file):
    config_file.write_text(f'token = "s3cret"\nweb_port = {(port := free_port())}')
    async with FakeDiscord(config_file) as discord:
        bot = await discord.start("run")
        async with asyncio.timeout(60):
            while not is_healthy(load(config_file)):
                await asyncio.sleep(0.1)
        assert f"ok       website: It answers on port {port}." in (await discord.finish("doctor"))[1]
        bot.kill()
        await until_served(port, False)


async def test_taken_port_gets_one_line_before_the_login(config_file):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        config_file.write_text(f'token = "s3cret"\nweb_port = {(port := taken.getsockname()[1])}')
        async with FakeDiscord(config_file) as discord:
            status, _, error = await discord.finish("run")
    assert status == 1 and error.count("\n") == 1 and discord.requests == []
    assert f"port {port}: Address already in use" in error and "web_port" in error


def test_only_the_process_with_shard_0_serves():
    assert [Config(web_port=80, shard_count=2, shard_ids=[n]).serves_websites for n in (0, 1)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("host", "url"),
    [("127.0.0.1", "http://127.0.0.1:81"), ("0.0.0.0", "http://127.0.0.1:81"), ("::", "http://[::1]:81")],
)
def test_address_without_a_public_url(host, url):
    assert Config(web_port=81, web_host=host).site_url == url


@pytest.mark.parametrize(
    "content",
    [
        "web_port = 0",
        'web_host = ""',
        'web_url = "https://example.org"',
        'web_url = "example.org"\nweb_port = 80',
        'web_url = "https://example.org/?a"\nweb_port = 80',
    ],
)
def test_impossible_config_is_refused(config_file, content):
    config_file.write_text(content)
    with pytest.raises(UserError, match=content.split()[0]):
        load(config_file)
