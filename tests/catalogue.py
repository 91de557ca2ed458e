"""Extracts the messages from the source. Run as a module, it updates the German catalogue."""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parent.parent / "bot"
GERMAN = SOURCE / "locales" / "de.po"
MAKERS = {"Text", "Plural", "mark", "UserError", "NotAllowed", "NotPlayed", "Ambiguous", "AmbiguousDates"}


def source_messages():
    messages = set()
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in MAKERS and node.args:
                first = node.args[0]
                assert not isinstance(first, ast.JoinedStr), (
                    f"{path}:{node.lineno}: an f-string can't be translated"
                )
                if isinstance(first, ast.Constant):
                    messages.add(
                        (first.value, node.args[1].value) if node.func.id == "Plural" else first.value
                    )
    return messages


def german():
    with GERMAN.open("rb") as file:
        return read_po(file)


def save(translations):
    catalogue = Catalog("de", project="elobot", fuzzy=False, header_comment="# German messages of elobot.")
    for message in sorted(source_messages(), key=lambda m: m if isinstance(m, str) else m[0]):
        catalogue.add(message, translations.get(message, "" if isinstance(message, str) else ("", "")))
    with GERMAN.open("wb") as file:
        write_po(file, catalogue, width=None)


if __name__ == "__main__":
    save({message.id: message.string for message in german()})
