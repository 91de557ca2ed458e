"""Puts flowables on numbered A4 pages."""

import io
from collections.abc import Callable, Iterable

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, CondPageBreak, Flowable, Frame, KeepInFrame, PageTemplate

from bot.charts.canvas import INK
from bot.charts.pdf.fonts import REGULAR, write
from bot.charts.pdf.parts import SMALL_SIZE, TEXT_SIZE, cut_to

_A4 = 595.28, 841.89
_MARGIN = 50.0
_WIDTH, _HEIGHT = (length - 2 * _MARGIN for length in _A4)

Content = Callable[[float], Iterable[Flowable]]
"""Makes a document's flowables for a given width."""


class _NumberedCanvas(Canvas):
    """Writes "2 / 3" on the pages of a document that has several.

    The total is known only at the end, so each page refers to a PDF form that `save` fills in.
    """

    def showPage(self) -> None:
        self.doForm(f"number{self.getPageNumber()}")
        super().showPage()

    def save(self) -> None:
        total = self.getPageNumber() - 1
        for number in range(1, total + 1):
            self.beginForm(f"number{number}")
            if total > 1:
                self.setFont(REGULAR.fontName, 8)
                self.setFillColor(INK)
                self.drawRightString(_MARGIN + _WIDTH, _MARGIN - 18, f"{number} / {total}")
            self.endForm()
        super().save()


def _on_one_page(content: Content) -> Flowable:
    """Content that is too tall is made wider in proportion, so that it fills the page once it is shrunk."""

    def unbroken(width: float) -> list[Flowable]:
        return [part for part in content(width) if not isinstance(part, CondPageBreak)]

    height = sum(part.wrap(_WIDTH, float("inf"))[1] for part in unbroken(_WIDTH))
    return KeepInFrame(_WIDTH, _HEIGHT, unbroken(_WIDTH * max(1, height / _HEIGHT)), mode="shrink")


def build(title: str, content: Content, one_page: bool, footer: str) -> bytes:
    def write_footer(page: Canvas, _: BaseDocTemplate) -> None:
        page.saveState()
        page.translate(_MARGIN, _MARGIN - 18)
        page.setFillColor(INK)
        write(page, cut_to(footer, REGULAR, (_WIDTH - _MARGIN) * TEXT_SIZE / SMALL_SIZE), SMALL_SIZE)
        page.restoreState()

    data = io.BytesIO()
    frame = Frame(_MARGIN, _MARGIN, _WIDTH, _HEIGHT, 0, 0, 0, 0)
    document = BaseDocTemplate(
        data,
        pagesize=_A4,
        pageTemplates=[PageTemplate(frames=[frame], onPageEnd=write_footer)],
        title=title,
        author="",
        subject="",
        creator="elobot",
        initialFontName=REGULAR.fontName,
        # No time of creation goes in, so the same sheet is always the same file.
        invariant=True,
    )
    document.build([_on_one_page(content)] if one_page else [*content(_WIDTH)], canvasmaker=_NumberedCanvas)
    return data.getvalue()
