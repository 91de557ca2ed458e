"""What the programs that the bot starts may know of its environment."""

import os


def environment_without_tokens() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if "TOKEN" not in name.upper()}
