"""What every page of the website must get right, checked in its files and in a real browser."""

import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import lxml.html
from axe_playwright_python.base import AXE_SCRIPT

from bot.club.core.visitors import visitor
from bot.web import site

PHONE, TABLET, DESKTOP = ({"width": width, "height": 844} for width in (390, 768, 1280))

SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("body *")].filter((one) => {
  if (!one.checkVisibility() || one.closest(".unseen")) return false;
  const scrolls = one === document.documentElement || /auto|scroll/.test(getComputedStyle(one).overflowX);
  const edge = (one.parentElement?.closest(".card") ?? document.documentElement).getBoundingClientRect().right;
  return (scrolls && one.scrollWidth > one.clientWidth) || one.getBoundingClientRect().right > edge + 1;
}).slice(0, 3).map((one) => one.cloneNode().outerHTML)"""
SQUEEZED = """() => [...document.querySelectorAll("main a")]
  .filter((one) => one.getClientRects().length > 1 + one.textContent.length / 4).slice(0, 3).map((one) => one.outerHTML)"""
CONTROLS = """[...document.querySelectorAll("a[href], button, input, select, textarea, summary, [tabindex='0']")]
  .filter((one) => one.checkVisibility({ visibilityProperty: true }) && !one.disabled)"""
AXE = """async (rules) => (await axe.run({ resultTypes: ["violations"], preload: false, ...(rules && { runOnly: rules }) }))
  .violations.filter((one) => ["serious", "critical"].includes(one.impact))
  .map((one) => `${one.id}: ${one.nodes[0].html} ${one.nodes[0].failureSummary}`)"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
"""Only these can differ between light and dark."""
WATCH = (
    "addEventListener('securitypolicyviolation', (event) => console.error('CSP', event.violatedDirective))"
)


async def visitor_of(club):
    return await visitor(club.env.bot.db, club.guild.id, club.env.now(), club.guild.name)


async def write(club, folder):
    folder.mkdir(parents=True)
    async for path, file in site.files(await visitor_of(club)):
        (folder / path).write_bytes(file.body)
    return folder


def broken_links(folder):
    """The links, pictures, styles and scripts that lead to no file or no anchor of the site."""
    anchors, wanted = {path.name: set() for path in folder.iterdir()}, {}
    for path in folder.glob("*.html"):
        tree = lxml.html.fromstring(path.read_bytes())
        anchors[path.name] = set(tree.xpath("//@id", smart_strings=False))
        for link in tree.xpath("//@href | //@src", smart_strings=False):
            wanted.setdefault(path.name + link if link.startswith("#") else link, path.name)
    return [
        f"{source}: {link}"
        for link, source in wanted.items()
        for name, _, anchor in [link.partition("#")]
        if name not in anchors or (anchor and anchor not in anchors[name])
    ]


def one_of_each_kind(folder):
    """The largest page of each address. A season's results are a crosstable or a bracket, which are two kinds."""
    found = {}
    for path in sorted(folder.glob("*.html"), key=lambda path: (path.stat().st_size, path.name)):
        bracket = "results" in path.name and b'class="card bracket"' in path.read_bytes()
        found[re.sub(r"\d+", "", path.name), bracket] = path.name
    return sorted(found.values())


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        """A request that fails is reported by the browser."""


@contextmanager
def web_space(folder):
    """Serves the folder as a sub-folder of a plain web space, and gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


def _keyboard(page):
    """Tab must stop at as many places as there are controls, so that it ends on the last, and show where it is."""
    # Tab goes on from the last control that had the focus, even if a wider screen has hidden it.
    page.reload()
    for _ in range(page.evaluate(f"{CONTROLS}.length")):
        page.keyboard.press("Tab")
    if not page.evaluate(f"document.activeElement === {CONTROLS}.at(-1)"):
        yield "the keyboard misses a control"
    elif page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "none":
        yield "the focus can't be seen"


def _axe(page, scheme, rules=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.emulate_media(color_scheme=scheme)
    return [f"{scheme}: {fault}" for fault in page.evaluate(AXE, rules)]


def _faults_at(page, screen, script, thorough):
    page.set_viewport_size(screen)
    if screen is not TABLET and (thorough or (script and screen is PHONE)):
        yield from _keyboard(page)
    # What is folded away must be right too, and a few show what all of them look like.
    page.evaluate("[...document.querySelectorAll('details')].slice(0, 3).forEach((one) => one.open = true)")
    yield from (f"sticks out sideways: {one}" for one in page.evaluate(SIDEWAYS))
    yield from (f"has a few letters a line: {one}" for one in page.evaluate(SQUEEZED))
    if not script:
        # axe-core is a script itself, so it can't run here.
        if page.locator("input:visible, button:visible, select:visible").count():
            yield "a control shows that needs JavaScript"
    elif screen is not TABLET:
        if thorough or screen is PHONE:
            yield from _axe(page, "light")
        if thorough or screen is DESKTOP:
            yield from _axe(page, "dark", COLOUR_RULES)


def faults(browser, address, paths, thorough=False):
    """Unless it is `thorough`, axe-core sees a light phone and a dark desktop, and the keyboard is tried once."""
    found = []
    for script in (True, False):
        with browser.new_context(java_script_enabled=script) as context:
            page = context.new_page()

            def note(fault, page=page, script=script):
                found.append(
                    f"{page.url.removeprefix(address)}{'' if script else ' without script'}: {fault}"
                )

            def leave(route, note=note):
                note(f"asks for {route.request.url}")
                route.abort()

            page.add_init_script(WATCH)
            page.route(re.compile(f"^(?!{re.escape(address)})"), leave)
            page.on("console", lambda message, note=note: message.type == "error" and note(message.text))
            page.on("pageerror", note)
            for path in paths:
                page.goto(address + path)
                for screen in (PHONE, TABLET, DESKTOP) if thorough else (PHONE, DESKTOP):
                    for fault in _faults_at(page, screen, script, thorough):
                        note(f"at {screen['width']} px, {fault}")
    return found
