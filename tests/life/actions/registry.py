"""The lists that actions put themselves on."""

ACTIONS = {}
"""Each takes the club and makes some steps. The value says how often it is chosen."""
CONTROLS = {}
"""By the action in a control's id, what to do in place of simply pressing it."""


def action(weight):
    def register(act):
        ACTIONS[act] = weight
        return act

    return register


def instead_of(name):
    def register(act):
        CONTROLS[name] = act
        return act

    return register
