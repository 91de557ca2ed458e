"""Leagues, their events and live messages, and the club's own set-up."""
