"""One attacker's turn as a graph of positions, grown by the engine as the search asks for it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...engine.interface import EVERYWHERE, Chase, Option, Outcome, State, Way
from .choosing import SHARES, WHOLE, Chooser


@dataclass(slots=True, eq=False)
class Node:
    state: State
    options: list[Option]  # empty when the next step is a roll
    caught: bool  # the prey is in its yard, but a later roll could bring it back
    bound: Callable[[int], int]
    reach: int = EVERYWHERE  # nothing outside these places is ever hit from here
    forks: list[Fork] | None = None
    total: int = 0  # the weight of the forks
    loops: tuple[int, ...] = ()  # throws that only lead back here, and so are left out


class Edge(NamedTuple):
    places: int  # it exists if the prey is on one of these
    node: Node
    option: Option | None


class Fork(NamedTuple):
    """What chance may bring, and the choices that the attacker then has."""

    throws: tuple[int, ...]  # none for a number already in hand
    weight: int
    hits: int  # the places where the prey can be caught for good
    edges: list[Edge]
    capture: Option | None  # the first move that does so
    before: State  # the throws; nodes that share a fork may number their tokens differently

    @property
    def only_leads_to(self) -> Node | None:
        """Where a roll that offers no move goes on."""
        return self.edges[0].node if self.edges and self.edges[0].option is None else None


class Graph:
    """Chances are whole numbers out of `one`."""

    def __init__(self, chase: Chase, chooser: Chooser | None = None) -> None:
        self.chase, self.referee, self._chooser = chase, chase.referee, chooser
        self._shares, self._whole = (SHARES, WHOLE) if chooser else (1, 1)
        self.one = chase.certainty * self._shares
        self.nodes: dict[Hashable, Node] = {}
        self._shared: dict[Hashable, list[Fork]] = {}
        self.root = self._node(chase.start, self.referee.options(chase.start), caught=False)

    def _node(self, s: State, options: list[Option], caught: bool) -> Node:
        node = self.nodes.get(key := self.chase.key(s, caught))
        if node is None:
            node = self.nodes[key] = Node(s, options, caught, self.chase.bound(s))
        return node

    def upper_bound(self, node: Node, target: int) -> int:
        return self.one if node.caught else node.reach >> target & 1 and node.bound(target) * self._shares

    def grow(self, node: Node) -> list[Fork]:
        """Work out every way on from a node."""
        if node.options:
            forks = self._forks(node, (), 1, Outcome(node.state, 0, node.options))
        else:
            if (key := self.chase.key_but_for_run(node.state, node.caught)) not in self._shared:
                self._shared[key] = self._rolled(node, in_run=False)
            forks = self._shared[key] + self._rolled(node, in_run=True)
        node.loops = tuple(throw for fork in forks if fork.only_leads_to is node for throw in fork.throws)
        node.forks = [fork for fork in forks if fork.only_leads_to is not node] if node.loops else forks
        node.total = sum(fork.weight for fork in node.forks)
        return node.forks

    def _rolled(self, node: Node, in_run: bool) -> list[Fork]:
        """Throws that offer no move and lead to the same position share a fork."""
        forks: list[Fork] = []
        for throw, weight in self.referee.throws(node.state.to_move):
            if (throw in self.chase.run_throws) != in_run:
                continue
            for fork in self._forks(node, (throw,), weight, self.referee.roll(node.state, throw)):
                if forks and fork.only_leads_to and forks[-1].edges == fork.edges:
                    twin = forks.pop()
                    fork = fork._replace(throws=(*twin.throws, throw), weight=twin.weight + fork.weight)
                forks.append(fork)
        return forks

    def _forks(self, node: Node, throws: tuple[int, ...], weight: int, outcome: Outcome) -> list[Fork]:
        """One with all the moves; or, where a bot chooses, one for each move that it might make."""
        (s, _, options), chase = outcome, self.chase
        if not options:
            return [self._fork(node, throws, weight * self._whole, chase.after_roll(node.state, outcome, node.caught))]
        if not self._chooser:
            return [self._fork(node, throws, weight, chase.moves(s, options, node.caught))]
        chosen = self._chooser(s, options).items()
        return [self._fork(node, throws, weight * share, chase.moves(s, [one], node.caught)) for one, share in chosen]

    def _fork(self, node: Node, throws: tuple[int, ...], weight: int, ways: Iterator[Way]) -> Fork:
        hits, edges, capture = 0, [], None
        for places, option, outcome, caught in ways:
            if outcome:
                edges.append(Edge(places, self._node(outcome.state, outcome.options, caught), option))
                continue
            hits, capture = hits | places, capture or option
            if hits == EVERYWHERE:
                return Fork(throws, weight, hits, [], capture, node.state)
        return Fork(throws, weight, hits, edges, capture, node.state)
