"""One attacker's turn as a graph of positions, grown by the kernel as the search asks for it.

Until something lands on it, a lone token changes nothing in an attacker's turn. So a graph can be built with the
prey lifted off the board, as a ghost, noting on each branch the places where it would have been caught. That one
graph then serves every square of a danger map. Sets of places are bits, numbered as the attacker counts them.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..engine.encode import members
from ..engine.kernel.board import first, is_open, own_on, owner, place_of, put, square_of, tokens_of, victims
from ..engine.kernel.event_flags import FREE_ENTRY, TURN_ENDED, UNDONE
from ..engine.kernel.records import MOVE, SIX, START, UNDO, YARD, State
from ..engine.step import Moment
from .ceiling import Outlook, ceiling_for, certainty
from .choosing import SHARES, WHOLE, Chooser
from .steps import Option, Outcome, Stepper, in_any_order, in_full, own_places

EVERYWHERE = -1


@dataclass(slots=True, eq=False)
class Node:
    state: State
    options: list[Option]  # empty when the next step is a roll
    caught: bool  # the prey is in its yard, but three 6s could still bring it back
    places: list[int]
    outlook: Outlook
    reach: int = EVERYWHERE  # nothing outside these places is ever hit from here
    forks: list[Fork] | None = None
    total: int = 0  # the weight of the forks
    loops: tuple[int, ...] = ()  # faces that only lead back here, and so are left out


class Edge(NamedTuple):
    places: int  # it exists if the prey is on one of these
    node: Node
    option: Option | None


class Fork(NamedTuple):
    """What chance may bring, and the choices that the attacker then has."""

    faces: tuple[int, ...]  # none for a number already in hand
    weight: int
    hits: int  # the places where the prey can be caught for good
    edges: list[Edge]
    options: list[Option]


def _is_loop(node: Node, fork: Fork) -> bool:
    return not fork.options and bool(fork.edges) and fork.edges[0].node is node


class Graph:
    def __init__(self, start: Moment, prey: int, *, ghost: bool = False, chooser: Chooser | None = None) -> None:
        s, r = start.state, start.rulebook
        self.rulebook, self.stepper, self.one = r, Stepper(r), certainty(start.rules)
        self._shares = SHARES if chooser else 1
        self.one *= self._shares
        self._prey, self._ghost, self._chooser = 1 << prey, ghost, chooser
        self._unforced = Stepper(replace(r, must_capture=0)) if ghost and r.must_capture else None
        self._key, self._whole = (in_full, WHOLE) if chooser else (in_any_order, 1)
        others = members(sum(s.on) & ~tokens_of(s.to_move) & ~self._prey) if r.bonus_on_capture else ()
        squares = {square_of(r, owner(token), s.place[token]) for token in others if is_open(s.place[token])}
        self.ceiling = ceiling_for(start.rules, sum(1 << place_of(r, s.to_move, at) for at in squares) & ~r.safe)
        self.nodes: dict[tuple[bool, tuple[int, ...]], Node] = {}
        self._without_six: dict[tuple[int, ...], list[Fork]] = {}
        self._landings: dict[tuple[int, bool, int], bool] = {}
        self.root = self._node(s, self.stepper.options(s), caught=False)

    def _node(self, s: State, options: list[Option], caught: bool) -> Node:
        hangs_on_one_roll = caught and s.sixes == 2  # wherever the tokens stand
        key = caught, () if hangs_on_one_roll else self._key(s, s.sixes)
        node = self.nodes.get(key)
        if node is None:
            places = own_places(s)[: self.rulebook.tokens]
            node = self.nodes[key] = Node(s, options, caught, places, self.ceiling.outlook(places, s.sixes))
        return node

    def upper_bound(self, node: Node, target: int) -> int:
        if node.caught or not node.reach >> target & 1:
            return self.one * node.caught
        faces = at_once = 0
        for place in node.places:
            more, count = self.ceiling.aim(place, target)
            faces, at_once = faces | more, at_once + count
        if self.rulebook.bank_sixes and node is not self.root:
            return self.ceiling.chance_with_bank(faces, node.places, node.state) * self._shares
        if node.options or node.state.banked or self.rulebook.bank_sixes:
            return self.one
        return self.ceiling.chance(faces, at_once, node.outlook) * self._shares

    def grow(self, node: Node) -> list[Fork]:
        """Work out every way on from a node."""
        s = node.state
        if s.phase == MOVE:
            forks = self._forks(node, (), 1, (s, 0, node.options))
        elif node.caught:
            others = [(face, count) for face, count in self.stepper.faces if face != SIX]
            forks = [Fork((face,), count * self._whole, EVERYWHERE, [], []) for face, count in others]
        else:
            key = self._key(s, 0)  # any number but a 6 ends the run, so how long it was does not matter
            if key not in self._without_six:
                self._without_six[key] = self._rolled(node, [way for way in self.stepper.faces if way[0] != SIX])
            forks = self._without_six[key]
        if s.phase != MOVE:
            forks = forks + self._rolled(node, [way for way in self.stepper.faces if way[0] == SIX])
        node.loops = tuple(face for fork in forks if _is_loop(node, fork) for face in fork.faces)
        node.forks = [fork for fork in forks if not _is_loop(node, fork)] if node.loops else forks
        node.total = sum(fork.weight for fork in node.forks)
        return node.forks

    def _rolled(self, node: Node, faces: list[tuple[int, int]]) -> list[Fork]:
        """Faces that offer no move and lead to the same position share a fork."""
        forks: list[Fork] = []
        for face, count in faces:
            for fork in self._forks(node, (face,), count, self.stepper.roll(node.state, face)):
                if forks and fork.edges and not fork.options and forks[-1].edges == fork.edges:
                    twin = forks.pop()
                    fork = fork._replace(faces=(*twin.faces, face), weight=twin.weight + fork.weight)
                forks.append(fork)
        return forks

    def _forks(self, node: Node, faces: tuple[int, ...], count: int, outcome: Outcome) -> list[Fork]:
        s, _, options = outcome
        if not options:
            return [Fork(faces, count * self._whole, *self._idle(node, outcome), [])]
        if not self._chooser:
            return [Fork(faces, count, *self._choices(node, s, options), options)]
        chosen = self._chooser(s, options).items()
        return [Fork(faces, count * share, *self._choices(node, s, [option]), [option]) for option, share in chosen]

    def _idle(self, node: Node, outcome: Outcome) -> tuple[int, list[Edge]]:
        """The hits and edges of a roll that offers no move."""
        s, flags, _ = outcome
        if not flags & TURN_ENDED:
            return 0, [Edge(EVERYWHERE, self._node(s, [], node.caught), None)]
        if node.caught:
            return (0 if flags & UNDONE else EVERYWHERE), []
        if flags & FREE_ENTRY:
            return self.catches(node.state, 1 << first(own_on(node.state, self.rulebook, YARD)), START) << START, []
        return 0, []

    def _choices(self, node: Node, s: State, options: list[Option]) -> tuple[int, list[Edge]]:
        """The hits and edges of a choice among these moves."""
        hits, edges, catching = 0, [], 0
        for option in self._unforced.options(s) if self._unforced else options:
            if node.caught or self.catches(s, option[1], option[3]):
                places = EVERYWHERE if node.caught else 1 << option[3]
                catching |= places
                if unsettled := self._unsettled(node, s, option):
                    edges.append(Edge(places, unsettled, option))
                else:
                    hits |= places
        for option in () if node.caught else options:
            if not self.stepper.may_go_on(s, option):
                continue
            caught_on = catching & 1 << option[3] and self.catches(s, option[1], option[3]) << option[3]
            if caught_on and not self._ghost:
                continue
            if self._unforced and not victims(s, self.rulebook, option[1], option[3]):
                caught_on = catching  # catching the ghost would be compulsory
            after, flags, further = self.stepper.play(s, option)
            if not flags & TURN_ENDED:
                edges.append(Edge(~caught_on, self._node(after, further, caught=False), option))
        return hits, edges

    def catches(self, s: State, movers: int, target: int) -> bool:
        """Whether landing on `target` captures the prey, or would if the ghost stood there."""
        if not self._ghost:
            return victims(s, self.rulebook, movers, target) & self._prey != 0
        if not is_open(target):
            return False
        square = square_of(self.rulebook, s.to_move, target)
        key = target, movers.bit_count() > 1, s.on[square] & ~tokens_of(s.to_move)
        if key not in self._landings:
            haunted = s.copy()
            haunted.on[square] |= self._prey
            self._landings[key] = victims(haunted, self.rulebook, movers, target) & self._prey != 0
        return self._landings[key]

    def _unsettled(self, node: Node, s: State, option: Option) -> Node | None:
        """Where a capture leads if three 6s could still undo it."""
        r = self.rulebook
        if r.three_sixes != UNDO or not s.sixes:
            return None
        if self._ghost and not node.caught:
            s = s.copy()
            put(s, r, self._prey, place_of(r, owner(first(self._prey)), square_of(r, s.to_move, option[3])))
        after, flags, further = self.stepper.play(s, option)
        return None if flags & TURN_ENDED else self._node(after, further, caught=True)
