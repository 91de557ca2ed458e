import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser import phone
from tests.cli.running import ROOT

expect.set_options(timeout=20_000)


@contextmanager
def demo(*arguments):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", *arguments]
    with phone() as page, subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as process:
        try:
            page.goto(process.stdout.readline().strip())
            address = process.stdout.readline().split()[-1]
            assert "Demo Club" in page.request.get(address).text()
            yield page
        finally:
            process.terminate()
    assert process.returncode == 0


def test_report_switch_member_and_confirm():
    with demo() as page:
        page.get_by_role("button", name="Confirm").click()
        expect(page.get_by_text("If it counts")).to_have_count(0)
        page.get_by_role("textbox", name="Message").press_sequentially("/report")
        page.get_by_role("option", name="/report").click()
        page.keyboard.type("Gus")
        page.get_by_role("listbox").get_by_role("option", name="Gus").click()
        page.keyboard.type("won")
        page.get_by_role("option", name="I won").click()
        page.get_by_role("button", name="Send").click()
        expect(page.get_by_text("Waiting for Gus to confirm.")).to_be_visible()
        page.get_by_role("combobox", name="Viewing as").select_option(label="Gus")
        page.wait_for_timeout(500)
        page.get_by_role("button", name="Confirm").click()
        expect(page.get_by_text("Waiting for Gus to confirm.")).to_have_count(0)
        expect(page.get_by_role("log").get_by_text("Anna beat Gus")).to_be_visible()


def test_demo_starts_from_a_file(tmp_path):
    (file := tmp_path / "games.csv").write_text("2013-11-15,Xaver,Yuri,1\n")
    with demo(file) as page:
        expect(page.get_by_role("log")).to_contain_text(re.compile(r"1520\?\s+Xaver"))
