import ast
from pathlib import Path

import bot.chat

CHAT = Path(bot.chat.__file__).parent


def transactions_in(source):
    """The lines that open a transaction, whatever the actor or the database is called there."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.AsyncWith)
        for item in node.items
        if isinstance(call := item.context_expr, ast.Call)
        and getattr(call.func, "attr", None) in ("read", "write", "memberships")
    ]


def test_a_transaction_is_recognised_and_reading_an_upload_is_not():
    source = """async def handler():
        async with actor.write() as store: ...
        async with _database(client).read(club) as store: ...
        await attachment.read()
    """
    assert transactions_in(source) == [2, 3]


def test_chat_leaves_every_transaction_to_club():
    found = {
        str(path.relative_to(CHAT)): transactions_in(path.read_text("utf-8")) for path in CHAT.rglob("*.py")
    }
    assert {name: lines for name, lines in found.items() if lines} == {}
