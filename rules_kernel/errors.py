"""What the kernel raises. Each error is one sentence that names the cause."""

from collections.abc import Iterator

from rules_kernel.text import Text, _


class Place(str):
    """A key of a scenario file, such as `setup.oven.devil` or `setup.chips (Ana)`.

    A reason holds it as a field, so that a form can find it and put its own label there.
    """

    def key_and_part(self) -> tuple[str, str]:
        """Give the key within its section, and the kind of piece or the player, if there is one."""
        path, _bracket, player = self.partition(" (")
        key, _dot, kind = path.partition(".")[2].partition(".")
        return key, kind or player[:-1]


def under(place: str, reason: Text) -> Text:
    """Put a key or a section of a scenario file in front of a reason."""
    return _("{place}: {reason}", place=Place(place), reason=reason)


def places_in(reason: Text) -> Iterator[Place]:
    """Give the places that a reason names, the one at fault first."""
    for field in reason.fields.values():
        if isinstance(field, Place):
            yield field
        elif isinstance(field, Text):
            yield from places_in(field)


class RulesError(ValueError):
    """Something was asked that the rules, or a stated limit, do not allow."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class ScenarioError(RulesError):
    """A game, its players, an option, a setup or a scenario file cannot be used."""

    @property
    def place(self) -> Place | None:
        """The key at fault, such as `setup.bets (Ana)`, if it is any one key."""
        return next(places_in(self.reason), None)

    @property
    def cause(self) -> Text:
        """The reason, without the places that were put in front of it."""
        cause = self.reason
        while isinstance(inner := cause.fields.get("reason"), Text):
            cause = inner
        return cause


def impossible(key: str, cause: Text, part: object = "") -> ScenarioError:
    """Make the error for a key of `[setup]`, or for one player's or one set's part of it."""
    return ScenarioError(under(f"setup.{key} ({part})" if part else f"setup.{key}", cause))


class IllegalMove(RulesError):
    """A move breaks the rule whose id is `rule`."""

    def __init__(self, rule: str, reason: Text) -> None:
        super().__init__(reason)
        self.rule = rule

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rule, self.reason)
