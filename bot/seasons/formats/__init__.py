"""The season formats: one file each, behind `protocol.SeasonFormat` and listed in `registry`."""
