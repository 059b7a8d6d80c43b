"""Rules in Python for those who work through every position, and so cannot follow a count that grows without end."""

from collections.abc import Collection
from typing import Any, NoReturn

from ...rules import Rules
from ...rules.python_rules import RuleFunction
from ..asking import RuleError
from ..move import Move
from ..position import Position


def blind_to(rules: Rules, counts: Collection[str], or_else: str) -> Rules:
    """The same rules, but any that reads one of these fields of a `Position` raises an error that says `or_else`."""
    for rule in rules.python_rules:
        allow, after = (each and _blind(rule.name, each, counts, or_else) for each in (rule.allow, rule.after))
        rules = rules.with_rule(rule.name, allow, after)
    return rules


def _blind(name: str, function: RuleFunction, counts: Collection[str], or_else: str) -> RuleFunction:
    def refusal(count: str) -> Any:
        def refuse(position: Position) -> NoReturn:
            raise RuleError(
                f"The rule {name!r} reads position.{count}, so {or_else}: "
                "that count can grow without end, and each value of it would be another position."
            )

        return property(refuse)

    uncounted = type("Position", (Position,), {count: refusal(count) for count in counts})

    def blind(position: Position, move: Move) -> Any:
        object.__setattr__(position, "__class__", uncounted)
        return function(position, move)

    return blind
