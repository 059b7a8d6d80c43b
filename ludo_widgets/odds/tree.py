"""The dice tree behind a chance of capture."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from ..engine import Position, Token
from ..engine.kernel.records import State
from ..rules import Place
from ..support.wording import listed
from .chance import Chance, exactness, written
from .graph import Edge, Fork, Node
from .search import Search
from .steps import Option

DEEPEST = 6  # rolls; what lies beyond is summed up in one branch

Ending = Literal["captures", "stands", "misses", "undone", "goes on", "repeats"]
Route = tuple[Place, ...]


@dataclass(frozen=True)
class Branch:
    """The die shows one of `faces`, which has this `chance`, and the attacker makes `moves`: numbers and paths.

    `worth` is the chance of the capture from then on, and `branches` are the next roll, if they are spelled out.
    No faces means a number that is in hand already. A capture "stands" when a run of 6s ends short of undoing it;
    a roll "repeats" when it changes nothing and is rolled again.
    """

    faces: tuple[int, ...]
    chance: Fraction
    ending: Ending
    worth: Fraction
    moves: tuple[tuple[int, Route], ...] = ()
    branches: tuple[Branch, ...] = ()

    @property
    def label(self) -> str:
        """The faces, such as "1–3, 5"."""
        runs: list[list[int]] = []
        for face in self.faces:
            if runs and runs[-1][-1] == face - 1:
                runs[-1].append(face)
            else:
                runs.append([face])
        return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


@dataclass(frozen=True)
class Tree:
    attacker: int
    chance: Chance
    branches: tuple[Branch, ...]


@dataclass(frozen=True, repr=False)
class Explanation:
    """A `chance` with its `trees`, one for each opponent who could capture. A notebook draws it."""

    chance: Chance
    trees: tuple[Tree, ...]
    _position: Position
    _prey: Token

    def __repr__(self) -> str:
        lines = [f"{self.chance._about}: {self.chance!r}"]
        for tree in self.trees:
            lines += [f"Player {tree.attacker}: {tree.chance!r}", *_lines(tree.branches, 1, tree.chance.exact)]
        return "\n".join([*lines, f"{exactness(self.chance.error)} {self.chance.assumes}"])

    def _repr_html_(self) -> str:
        from .pictures import cards

        return cards.explanation(self)


def _lines(branches: tuple[Branch, ...], depth: int, exact: bool) -> Iterator[str]:
    for branch in branches:
        moves = listed(f"{path[0]} to {path[-1]}" for _, path in branch.moves)
        words = [moves] * bool(moves) + [branch.ending]
        if not branch.branches and 0 < branch.worth < 1:
            words.append(f"worth {written(branch.worth, percent=not exact)}")
        yield f"{'  ' * depth}{branch.label or 'in hand'} ({branch.chance}): {', '.join(words)}"
        yield from _lines(branch.branches, depth + 1, exact)


def tree_of(search: Search) -> tuple[Branch, ...]:
    """The best way to play, as a finished search has found it."""
    return _branches(search, search.graph.root, 1)


def _branches(search: Search, node: Node, depth: int) -> tuple[Branch, ...]:
    graph = search.graph
    repeats = Fraction(sum(count for face, count in graph.stepper.faces if face in node.loops), graph.rulebook.faces)
    forks = node.forks or graph.grow(node)
    found = [
        replace(branch, chance=branch.chance * (1 - repeats))
        for fork in forks
        for branch in _follow(search, node, fork, depth)
    ]
    if repeats:
        found.append(Branch(node.loops, repeats, "repeats", Fraction(search.bounds(node)[0], graph.one)))
    return _merged(found)


def _follow(search: Search, node: Node, fork: Fork, depth: int) -> list[Branch]:
    """One fork played out as far as the next roll: a single branch, unless a bot plays a bank by chance."""
    graph, bit = search.graph, 1 << search.target
    s = graph.stepper.roll(node.state, fork.faces[0])[0] if fork.faces else node.state
    chance = Fraction(fork.weight, node.total)
    if fork.hits & bit:
        if node.caught:
            return [Branch(fork.faces, chance, "stands", Fraction(1))]
        catching = (option for option in fork.options if graph.catches(s, option[1], option[3]))
        moves = _moves(search, s, next(catching, None)) or ((0, ("yard", 0)),)  # no move: the free entry
        return [Branch(fork.faces, chance, "captures", Fraction(1), moves)]
    edge = _best_edge(search, fork)
    if edge is None:
        return [Branch(fork.faces, chance, "undone" if node.caught else "misses", Fraction(0))]
    moves = _moves(search, s, edge.option)
    if edge.node.options:
        return [
            replace(rest, faces=fork.faces, chance=chance * rest.chance, moves=moves + rest.moves if rest.worth else ())
            for rest in _branches(search, edge.node, depth)
        ]
    ending: Ending = "captures" if edge.node.caught and not node.caught else "goes on"
    further = _branches(search, edge.node, depth + 1) if depth < DEEPEST else ()
    return [Branch(fork.faces, chance, ending, Fraction(search.bounds(edge.node)[0], graph.one), moves, further)]


def _best_edge(search: Search, fork: Fork) -> Edge | None:
    """None if no move leaves any chance."""
    best = max(fork.edges, key=lambda edge: search.bounds(edge.node)[0], default=None)
    return best if best and search.bounds(best.node)[0] else None


def _moves(search: Search, s: State, option: Option | None) -> tuple[tuple[int, Route], ...]:
    return ((option[0], search.graph.stepper.path(s, option)),) if option else ()


def _merged(branches: list[Branch]) -> tuple[Branch, ...]:
    """Faces that end alike share a branch. Captures come first, and misses last."""
    alike: dict[object, Branch] = {}
    for branch in branches:
        key = branch.ending, branch.worth, branch.moves, branch.branches
        if twin := alike.get(key):
            faces = tuple(sorted({*twin.faces, *branch.faces}))
            branch = replace(twin, faces=faces, chance=twin.chance + branch.chance)
        alike[key] = branch
    return tuple(sorted(alike.values(), key=lambda each: (not each.worth, each.worth < 1, each.faces)))
