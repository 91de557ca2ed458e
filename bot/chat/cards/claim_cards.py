"""A member's claim to a name: as they see it, as the organisers see it, and what became of it."""

from bot.chat import actions
from bot.chat.cards.drawing import GONE, draws
from bot.chat.cards.layout import Button, Card, Show, Tone, danger, primary
from bot.club.core.actor import Actor
from bot.club.players import claims
from bot.club.players.claims import ClaimView
from bot.locales import Text
from bot.model.player import Player
from bot.model.stored.subjects import ClaimCard
from bot.store.tables.identities import NameClaim, Outcome


def claim_line(claim: NameClaim, name: str) -> Text:
    return Text("The member {member} says that they are {name}.", member=claim.name, name=name)


def own_claim_card(wanted: Player, in_the_way: Player | None = None) -> Card:
    claimed = in_the_way or wanted
    buttons = [Button(Text("Take my claim back"), actions.TakeClaimBack(claimed.id))]
    if claimed.id != wanted.id:
        label = Text("Claim {name} instead", name=wanted.name)
        buttons.insert(0, primary(label, actions.TakeClaimBack(claimed.id, wanted.id)))
    title = (
        Text("Your claim to {name} still waits", name=claimed.name)
        if in_the_way
        else Text("You claimed {name}", name=claimed.name)
    )
    lines = [Text("An organiser decides, and I'll tell you the outcome.")]
    return Card(title, lines, buttons=buttons, tone=Tone.WAITING)


def claim_card(view: ClaimView, show: Show) -> Card:
    claim, member, name = view.claim, view.claim.name, view.player.name
    subject = ClaimCard(claim.user, claim.player)
    if view.outcome is None:
        buttons = [
            primary(Text("Approve"), actions.ApproveClaim(claim.user, claim.player)),
            danger(Text("Refuse"), actions.RefuseClaim(claim.user, claim.player)),
        ]
        lines = [Text("Approving gives them the games and ratings of that name. You see a preview first.")]
        return Card(
            claim_line(claim, name), lines, buttons=buttons, tone=Tone.WAITING, show=show, subject=subject
        )
    words = {
        Outcome.APPROVED: Text("The claim of {member} to {name} was approved.", member=member, name=name),
        Outcome.REFUSED: Text("The claim of {member} to {name} was refused.", member=member, name=name),
        Outcome.WITHDRAWN: Text("{member} took back the claim to {name}.", member=member, name=name),
        Outcome.LAPSED: Text(
            "The claim of {member} to {name} has lapsed, since one of them was linked or merged meanwhile.",
            member=member,
            name=name,
        ),
    }[view.outcome]
    tone = Tone.GOOD if view.outcome is Outcome.APPROVED else Tone.MUTED
    return Card(None, [words], tone=tone, show=show, subject=subject, final=True)


@draws(ClaimCard, actions.ApproveClaim, actions.RefuseClaim)
async def _draw(actor: Actor, subject: ClaimCard) -> Card:
    view = await claims.show(actor, subject.user)
    return claim_card(view, Show.PUBLIC) if view and view.player.id == subject.player else GONE


def outcome_card(view: ClaimView) -> Card:
    """What the member hears."""
    name, users = view.player.name, [view.claim.user]
    if view.outcome is Outcome.APPROVED:
        title = Text("Your claim to {name} was approved", name=name)
        return Card(
            title, [Text("`/profile` shows your games and your rating.")], tone=Tone.GOOD, users=users
        )
    if view.outcome is Outcome.REFUSED:
        title = Text("Your claim to {name} was refused", name=name)
        advice = Text("Ask an organiser why, or claim another name with `/me claim`.")
    else:
        title = Text("Your claim to {name} has lapsed", name=name)
        advice = (
            Text("{name} now belongs to another member. Ask an organiser if that is wrong.", name=name)
            if view.player.user
            else Text(
                "An organiser has linked or merged players meanwhile. Claim again if you still need to."
            )
        )
    return Card(title, [advice], tone=Tone.MUTED, users=users)
