"""Draws a matplotlib chart into a ReportLab page, with sharp lines and text that can be selected."""

from collections.abc import Callable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Bbox, Transform
from numpy import asarray
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from bot.charts import canvas
from bot.charts.pdf.fonts import BOLD, REGULAR, runs, width_of, write
from bot.locales import Layout

# The room around the axes. Their labels are to the left and below.
_LEFT, _BOTTOM, _RIGHT, _TOP = 52.0, 40.0, 5.0, 5.0
_POINTS_PER_INCH = 72


class Plot(Flowable):
    def __init__(self, plot: Callable[[Axes], object], width: float, height: float, text_size: float) -> None:
        super().__init__()
        self.width, self.height = width, height
        self._plot, self._text_size = plot, text_size

    def draw(self) -> None:
        width, height = self.width, self.height
        with canvas.figure(height / _POINTS_PER_INCH, width / _POINTS_PER_INCH) as figure:
            figure.set(dpi=_POINTS_PER_INCH, layout_engine="none")
            axes = canvas.axes(figure, Layout(""))
            axes.set_position(
                Bbox.from_extents(_LEFT / width, _BOTTOM / height, 1 - _RIGHT / width, 1 - _TOP / height)
            )
            self._plot(axes)
            for text in axes.findobj(Text):
                text.set_fontsize(self._text_size)
            figure.draw(_Renderer(self.canv))


def _font(properties: FontProperties) -> TTFont:
    return BOLD if properties.get_weight() == "bold" else REGULAR


class _Renderer(RendererBase):
    """The least that matplotlib asks of a renderer: paths and text. It can't draw images."""

    def __init__(self, page: Canvas) -> None:
        super().__init__()
        self._page = page

    def flipy(self) -> bool:
        return False

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        page, outline = self._page, self._page.beginPath()
        for point, code in path.iter_segments(transform, curves=False):
            if code == Path.CLOSEPOLY:
                outline.close()
            else:
                (outline.moveTo if code == Path.MOVETO else outline.lineTo)(*point)
        page.saveState()
        if box := gc.get_clip_rectangle():
            clip = page.beginPath()
            clip.rect(*box.bounds)
            page.clipPath(clip, stroke=0)
        if rgbFace is not None:
            page.setFillColorRGB(*rgbFace)
        page.setStrokeColorRGB(*gc.get_rgb())
        page.setLineWidth(gc.get_linewidth())
        offset, dashes = gc.get_dashes()
        page.setDash([] if dashes is None else asarray(dashes).tolist(), offset)
        page.drawPath(outline, stroke=gc.get_linewidth() > 0, fill=rgbFace is not None)
        page.restoreState()

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: object
    ) -> tuple[float, float, float]:
        font, size = _font(prop), prop.get_size_in_points()
        ascent, descent = font.face.ascent * size / 1000, -font.face.descent * size / 1000
        return width_of(runs(s, font), size), ascent + descent, descent

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: object = False,
        mtext: Text | None = None,
    ) -> None:
        page, font = self._page, _font(prop)
        page.saveState()
        page.translate(x, y)
        page.rotate(angle)
        page.setFillColorRGB(*gc.get_rgb())
        write(page, runs(s, font), prop.get_size_in_points())
        page.restoreState()
