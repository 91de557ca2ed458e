"""One module for each kind of page. `site.py` imports them all."""
