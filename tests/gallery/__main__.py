"""Draws every kind of card, form and chart at a phone's width, for review."""

import argparse
import asyncio
import sys
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import discord

from tests.gallery import camera, website
from tests.gallery.stage import VARIANTS, play, scenes_of, topics

ROOT = Path(__file__).parents[2]


def arguments():
    parser = argparse.ArgumentParser("make cards ARGS=", description=__doc__)
    parser.add_argument("topics", nargs="*", help=f"TOPIC or TOPIC.SCENE. Default: {', '.join(topics())}.")
    parser.add_argument(
        "--variant", "-v", action="append", choices=VARIANTS, help="`long` is German with long names."
    )
    parser.add_argument("--docs", action="store_true", help="Take the pictures in docs/images instead.")
    given = parser.parse_args()
    for name in given.topics:
        if not chosen(name):
            parser.error(f"There is no topic or scene {name}.")
    return given


def chosen(name):
    topic, _, only = name.partition(".")
    return [one for one in scenes_of(topic) if only in ("", one.__name__)] if topic in topics() else []


def shots_of(name, variant, faults):
    for scene in chosen(name):
        shots, wrong = asyncio.run(play(scene, VARIANTS[variant]))
        faults += [f"{name} ({variant}), {scene.__name__}: {fault}" for fault in wrong]
        yield from ((scene.__name__, shot) for shot in shots)


def write_index(folder):
    """It lists the sheets of earlier runs too, so that drawing one topic again keeps the others."""
    links, sections = [], []
    for name, paths in groupby(sorted(folder.glob("*.png")), lambda path: path.stem.rpartition("-")[0]):
        links.append(f'<a href="#{name}">{name}</a>')
        sections += [f'<h2 id="{name}">{name}</h2>']
        sections += [f'<p><img src="{path.name}" alt="{path.stem}" loading="lazy">' for path in paths]
    head = '<!doctype html><meta charset="utf-8"><title>Cards</title><h1>Cards</h1>'
    (folder / "index.html").write_text("\n".join([head, " · ".join(links), *sections]), encoding="utf-8")
    return folder / "index.html"


def draw_gallery(names, variants, faults):
    folder = ROOT / "build" / "cards"
    folder.mkdir(parents=True, exist_ok=True)
    sets = {
        f"{name}-{variant}": [
            replace(shot, caption=f"{scene}: {shot.caption}")
            for scene, shot in shots_of(name, variant, faults)
        ]
        for name in names
        for variant in variants
    }
    with camera.studio() as page:
        for name, shots in sets.items():
            faults += [f"{name}, {caption}: scrolls sideways" for caption in camera.draw(page, shots)]
            print(*camera.save_sheets(page, folder, name), sep="\n")
    print(write_index(folder))


def draw_docs(faults):
    shots = [shot for _, shot in shots_of("docs", "en", faults)]
    with camera.studio() as page:
        faults += [f"{caption}: scrolls sideways" for caption in camera.draw(page, shots)]
        if not faults:
            print(*camera.save_cards(page, shots, ROOT / "docs" / "images"), sep="\n")
    print(website.save(ROOT / "docs" / "images" / "website.png"))


def main():
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    given, faults = arguments(), []
    if given.docs:
        draw_docs(faults)
    else:
        draw_gallery(given.topics or topics(), given.variant or list(VARIANTS), faults)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
