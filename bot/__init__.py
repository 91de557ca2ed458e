"""elobot keeps a club's ratings and runs its league in Discord."""
