"""The two tables of FIDE's handbook B.02. No formula gives them: the logistic curve is often 0.01 off."""

from bisect import bisect_left

from bot.ratings.system import shown

# fmt: off
_WIDEST_GAP = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
"""8.1.2: the widest gap for each expected score from 0.50 to 0.99."""
_DP = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
"""8.1.1: dp for each p from 0.50 to 1.00."""
# fmt: on


def hundredths(gap: float) -> int:
    """8.1.2: the expected score in whole hundredths, for a gap in whole points."""
    step = bisect_left(_WIDEST_GAP, abs(gap))
    return 50 + step if gap > 0 else 50 - step


def row_of(gap: float) -> tuple[int, int | None]:
    """The narrowest and the widest gap that have this one's expected score. The last row has no end."""
    step = bisect_left(_WIDEST_GAP, abs(gap))
    return _WIDEST_GAP[step - 1] + 1 if step else 0, _WIDEST_GAP[step] if step < len(_WIDEST_GAP) else None


def expected(gap: float) -> float:
    """8.1.2: the expected score of someone `gap` points stronger. The 400 rule is the caller's."""
    return hundredths(shown(abs(gap)) * (1 if gap > 0 else -1)) / 100


def percent(p: float) -> int:
    """A share in whole hundredths, halves up. The inner rounding keeps 0.565 from being 56.4999…"""
    return int(shown(round(p * 100, 9)))


def dp(p: float) -> int:
    """8.1.1: the rating difference that a share `p` of the points, from 0 to 1, stands for."""
    step = percent(p) - 50
    return _DP[step] if step >= 0 else -_DP[-step]
