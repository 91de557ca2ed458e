"""What a member sees when Discord, or the bot's rights there, get in the way."""

import discord


async def late_answer(club):
    await club.play(club.anna, club.ben)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.run(club.anna, "me export")
    await club.show("As a direct message", club.anna.user.dm_channel.history()[-1])
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    club.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await club.run(club.ben, "me export")
    notice = await club.show("With direct messages closed", club.channel.history()[-1])
    await club.show("Pressed by someone else", await club.press(club.anna, notice, "Show my answer"))
    await club.show("Pressed by its member", await club.press(club.ben, notice, "Show my answer"))


async def refusals(club):
    await club.show("Not an organiser", await club.run(club.anna, "league board"))


async def channel_without_rights(club):
    mute = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    notices = club.guild.create_text_channel("notices", overwrites=mute)
    await club.show("The bot can't post there", await club.organise("league setup", results_channel=notices))
