"""Chooses how to read a table with a game a row, by what its cells hold. Headers are one clue among others.

`header` finds the header and `profiles` describes each column. `lineups` lists who could have played, and
`witnesses` what could tell the result. `choice` tries each lineup with each witness on a sample, and takes
the best or asks. `details` adds dates, events and the like, and `checks` doubts the columns once more.
"""
