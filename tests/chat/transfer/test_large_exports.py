"""Exports that are larger than Discord takes, or than a workbook holds in memory."""

import io
import tempfile
import zipfile
from dataclasses import replace
from datetime import date

import pytest
from python_calamine import CalamineWorkbook

from bot.club.core import heavy
from bot.club.transfer import exports
from bot.club.transfer.exports import FileType
from bot.formats.tables import to_xlsx, workbook_writer
from bot.formats.values import Sheet
from bot.model.errors import UserError
from bot.model.player import Person


async def test_a_worker_zips_a_large_file_and_refuses_a_larger_one(club, world, monkeypatch):
    await club.load("date,white,black,result\n" + "2026-01-05,Anna,Ben,1-0\n2026-01-06,Ben,Cem,0-1\n" * 50)
    whole = {kind: await club.export(kind) for kind in (FileType.CSV, FileType.PGN)}
    monkeypatch.setattr(heavy, "LIGHT", 0)
    actor = replace(await world.actor(club.guild.id), person=Person(club.olga.id, "Olga"))
    for kind, plain in whole.items():
        made = await exports.export(replace(actor, upload_limit=1000), kind)
        with zipfile.ZipFile(io.BytesIO(made.data)) as archive:
            assert archive.read(made.name.removesuffix(".zip")) == plain and len(made.data) <= 1000
        with pytest.raises(UserError, match="too large for Discord, even zipped"):
            await exports.export(replace(actor, upload_limit=100), kind)


@pytest.mark.parametrize("in_memory", [1, 100])
def test_a_workbook_of_any_size_holds_its_rows_and_needs_no_file(monkeypatch, tmp_path, in_memory):
    monkeypatch.setattr(workbook_writer, "_ROWS_IN_MEMORY", in_memory)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    rows = [
        [date(2026, 1, 5), "<r>A B</r>", 1500.5],
        [date(1900, 3, 1), "=1+1", -3],
        [" Zoë & 李 ", "", "a\x01_x0041_\n'\""],
    ]
    sheets = [Sheet("One", ["a", "b", "c"], [*rows, [date(1850, 1, 2), None]]), Sheet("Two", ["d"], [])]
    book = CalamineWorkbook.from_filelike(io.BytesIO(to_xlsx(sheets)))
    assert book.get_sheet_by_name("One").to_python() == [["a", "b", "c"], *rows, ["1850-01-02", "", ""]]
    assert book.get_sheet_by_name("Two").to_python() == [["d"]]
