"""What the kernel raises. Each error is one sentence that names the cause."""

from rules_kernel.text import Text


class RulesError(ValueError):
    """Something was asked that the rules, or a stated limit, do not allow."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class ScenarioError(RulesError):
    """A game, its players, an option, a setup or a scenario file cannot be used."""


class IllegalMove(RulesError):
    """A move breaks the rule whose id is `rule`."""

    def __init__(self, rule: str, reason: Text) -> None:
        super().__init__(reason)
        self.rule = rule

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rule, self.reason)
