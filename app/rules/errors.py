"""What the rules refuse. Each message names the rule, and never a card that its reader may not see."""


class RuleError(ValueError):
    """Something that the rules forbid."""


class NotYourTurn(RuleError):
    """The seat is not waited for."""


class IllegalAction(RuleError):
    """The seat is waited for, but not for this action."""


class ImpossibleSetup(RuleError):
    """An option, score or deal that cannot occur in this variant."""


class BadRecord(RuleError):
    """A hand record that is not in the form of one, or that stops before its hand ends."""
