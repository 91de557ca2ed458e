"""How points and scores are spelled, on cards, in pictures and on paper alike."""


def half_points(score: float) -> str:
    """Spell 2.5 as 2½ and 0.5 as ½. Any other number is written in digits."""
    if score % 1 == 0.5 and score > 0:
        return f"{int(score) or ''}½"
    return f"{score:.10g}"
