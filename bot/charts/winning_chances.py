"""The winning chances over a game of chess."""

from bot.charts import canvas
from bot.charts.canvas import Picture
from bot.locales import Text
from bot.strength.values import Analysis

LETTERS = "ABC"
_WHITE, _BLACK = "#f4f1ea", "#55524e"


def chances_chart(analysis: Analysis) -> Picture:
    """White's share lies below the line and Black's above it. The turning points have the card's letters."""
    chances = [100 * chance for chance in analysis.chances]
    # White's move n stands at n, and Black's reply half a step later.
    moves = [(ply + 1) / 2 for ply in range(len(chances))]
    with canvas.figure(2.7) as figure:
        axes = canvas.axes(figure, Text("White's winning chances"), Text("Move"))
        white = axes.fill_between(moves, 0, chances, facecolor=_WHITE, edgecolor=canvas.FAINT, lw=0.6)
        black = axes.fill_between(moves, chances, 100, facecolor=_BLACK, lw=0)
        axes.axhline(50, color="#9a9a9a", lw=0.8, linestyle="--")
        axes.plot(moves, chances, color=canvas.PENS[4].colour, lw=1.6)
        for letter, point in zip(LETTERS, analysis.turning_points, strict=False):
            axes.text(
                moves[point.ply],
                chances[point.ply],
                letter,
                color=canvas.PAPER,
                fontsize=canvas.TYPE - 2,
                fontweight="bold",
                ha="center",
                va="center",
                bbox={"boxstyle": "circle,pad=0.2", "facecolor": canvas.PENS[1].colour, "lw": 0},
            )
        axes.set_xlim(moves[0], moves[-1])
        axes.set_ylim(0, 100)
        axes.set_yticks([0, 50, 100], ["0%", "50%", "100%"])
        axes.locator_params(axis="x", integer=True, nbins=6, steps=[1, 2, 5, 10])
        canvas.legend(axes, {white: Text("White"), black: Text("Black")})
        alt = Text(
            "Chart of White's winning chances, move by move: between {low}% and {high}%, and {last}% at the end.",
            low=round(min(chances)),
            high=round(max(chances)),
            last=round(chances[-1]),
        )
        return canvas.picture(figure, alt)
