import asyncio
import logging
import signal
import sys

import pytest
from aiohttp import web

from bot.cli.run import start_logging
from bot.config import Config, load
from tests.cli.running import ROOT, elobot, refusal


def test_example_config_loads_and_names_every_key(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "from-the-environment")
    example = ROOT / "config.example.toml"
    config = load(example)
    assert (
        config.token.get_secret_value() == "from-the-environment"
        and config.data_dir == ROOT.resolve() / "data"
    )
    assert [key for key in Config.model_fields if f"{key} = " not in example.read_text()] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "There is no token"),
        ('tokn = "s3cret"', "unknown key “tokn”"),
        ("token = s3cret", "isn't valid TOML"),
        ('token = ["s3cret"]', "“token”"),
    ],
)
def test_bad_config_gets_one_line(config_file, content, cause):
    config_file.write_text(content)
    message = refusal(elobot("run", "--config", config_file))
    assert cause in message and message.count("\n") == 1 and "s3cret" not in message


def test_token_is_never_logged(capsys, monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    start_logging(Config(token="s3cret"))
    logging.getLogger("discord").error("sent %s", "s3cret")
    assert "sent [token]" in capsys.readouterr().err


@pytest.fixture
async def start_against(config_file):
    """Starts `elobot run` with Discord's address replaced by a local server."""
    runners = []

    async def start(handler):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", handler)
        runners.append(runner := web.AppRunner(app, shutdown_timeout=0.1))
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        config_file.write_text('token = "s3cret"')
        address = f"http://127.0.0.1:{runner.addresses[0][1]}"
        code = f"import discord.http as h, bot.cli; h.Route.BASE = {address!r}; bot.cli.main()"
        arguments = ["-c", code, "run", "--config", config_file]
        return await asyncio.create_subprocess_exec(
            sys.executable, *arguments, stdout=-1, stderr=-1, cwd=ROOT
        )

    yield start
    for runner in runners:
        await runner.cleanup()


async def test_refused_token_gets_one_line(start_against):
    async def refuse(request):
        return web.json_response({"message": "401: Unauthorized"}, status=401)

    process = await start_against(refuse)
    _, error = await process.communicate()
    assert process.returncode == 1 and error.count(b"\n") == 1 and b"refused the token" in error


async def test_sigterm_closes_the_database(start_against, config_file):
    syncing = asyncio.Event()
    user = {"id": "7", "username": "elobot", "discriminator": "0", "avatar": None}
    application = {"id": "7", "name": "", "description": "", "icon": None, "owner": user, "verify_key": ""}

    async def discord(request):
        if request.method == "PUT":
            syncing.set()
            await asyncio.sleep(60)
        body = (
            user if "users" in request.path else application | {"bot_public": 1, "bot_require_code_grant": 0}
        )
        return web.Response(body=web.json_response(body).body, headers={"Content-Type": "application/json"})

    process = await start_against(discord)
    await asyncio.wait_for(syncing.wait(), 30)
    process.send_signal(signal.SIGTERM)
    _, error = await asyncio.wait_for(process.communicate(), 10)
    assert process.returncode == 0 and b"Traceback" not in error
    assert not list((config_file.parent / "data").glob("*-wal"))


async def test_check_finds_and_repairs_a_wrong_rating(club, config_file):
    await club.play(club.anna, club.ben)
    assert "1 rated games, ok" in elobot("check", "--config", config_file).stdout
    club.sql("UPDATE standings SET rating = 1600 WHERE player = 1")
    done = elobot("check", "--config", config_file)
    assert done.returncode == 1 and "differs from the replay for Anna" in done.stdout
    assert elobot("check", "--config", config_file, "--repair").returncode == 0
    assert club.ratings()["Anna"] == 1520
