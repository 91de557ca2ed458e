"""Figures as PNG or PDF. matplotlib is imported on first use, as it doubles the memory."""
