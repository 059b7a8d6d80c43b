"""The odds for one moment of a game, ready to draw. Safe to call from a worker thread on a copy of the game."""

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from ...bots.heuristics import progress
from ...drawing.scene import Layer, Scene
from ...drawing.stage import Stage, stage_for
from ...drawing.svg import to_image
from ...drawing.view import Look
from ...engine import Game, Token
from ...engine.encode import code_of, spelled
from ...engine.kernel.board import is_open
from ...engine.kernel.records import EACH
from ...rules import Place
from ...rules.naming import token_label
from ...support.cancellation import Cancelled, never
from ...support.errors import unknown, whole_number
from ...support.report import column, paragraph
from .. import OVERLAYS, Chance
from ..budget import Budget, a_glance
from ..capture import Question, question_for
from ..chance import exactness, written
from ..danger import attack_on, map_danger, moved, own_chances, token_risks, weigh_moves
from ..whereabouts import where_turn_ends
from . import on_board
from .notes import names_of, risk_table, together
from .scale import DANGER, WHEREABOUTS, legend
from .trees import LONGEST, tree_scenes


@dataclass(frozen=True)
class Why:
    """What selecting a square adds to an overlay."""

    paths: Layer = ()  # arrows, to go under the overlay's badges
    html: Markup | None = None  # the dice trees


@dataclass(frozen=True)
class Overlay:
    under: Layer  # for `draw`
    over: Layer
    legend: Scene
    caption: str  # what is shown, whether it is exact, and what it assumes
    numbers: str  # the same as the picture, for screen readers
    places: tuple[Place, ...] = ()  # those that are worth selecting, as the token's owner counts
    _explain: Callable[[Place, Cancelled], Why] = lambda place, cancelled: Why()

    def why(self, place: Place | None, cancelled: Cancelled = never) -> Why:
        """On a danger map, the trees of the token if it stood there; otherwise those of the badged token that does."""
        return Why() if place is None else self._explain(place, cancelled)


def overlay(
    game: Game,
    look: Look,
    kind: str,
    token: tuple[int, int | None] | None = None,
    percent: bool = False,
    cancelled: Cancelled = never,
) -> Overlay:
    """One of `OVERLAYS`, for (player, token): by default the player to move, and their foremost token on the track."""
    if kind not in OVERLAYS:
        raise unknown("overlay", kind, OVERLAYS)
    player, number = token or (game.to_move, None)
    player = whole_number("player", player, 0, game.players - 1)
    chosen = (
        player,
        foremost(game, player) if number is None else whole_number("token", number, 0, game.rules.tokens - 1),
    )
    view = _View(game, look, chosen, percent, cancelled)
    return {"danger": view.danger, "risks": view.risks, "chances": view.chances, "ends": view.ends}[kind]()


def moves_html(game: Game, percent: bool = False, cancelled: Cancelled = never) -> Markup | None:
    """A table of the risk before and after each legal move, if there is one."""
    return risk_table(weigh_moves(game, a_glance(cancelled)), percent, first_token=1, noun=game.rules.words.token)


def foremost(game: Game, player: int) -> int:
    """The player's foremost token on the track; if there is none, their hindmost elsewhere."""
    r, places = game._now.rulebook, game._now.state.place[EACH * player :]
    ranks = [progress(r, place) if is_open(place) else -progress(r, place) for place in places[: r.tokens]]
    return ranks.index(max(ranks))


@dataclass(frozen=True)
class _View:
    game: Game
    look: Look
    token: Token
    percent: bool
    cancelled: Cancelled

    @property
    def stage(self) -> Stage:
        return stage_for(self.game.rules, self.look)

    @property
    def names(self) -> list[str]:
        return names_of(self.stage, self.game.position, self.look.names)

    def _called(self, token: Token) -> str:
        return token_label(self.names[token[0]], token[1])

    def _say(self, sentence: str) -> str:
        return self.game.rules.words.say(sentence, it=self._called(self.token), name=self.names[self.token[0]])

    def _work(self) -> Budget:
        return a_glance(self.cancelled)

    def danger(self) -> Overlay:
        question = question_for(self.game, *self.token)
        values = map_danger(question, self._work())
        headline = self._say("the chance that {it} would be {captured} if it stood on each square.")

        def explain(place: Place, cancelled: Cancelled) -> Why:
            there = moved(question, code_of(self.game.rules, place)) if place in values else None
            return self._why(there, cancelled) if there else Why(html=paragraph(self._say("{it} cannot stand there.")))

        return Overlay(
            *on_board.shading(self.stage, values, self.percent),
            legend(DANGER),
            f"{headline} {exactness(values.error)} {values.assumes}",
            values._in_words(self.percent),
            tuple(place for place, chance in values.items() if chance),
            explain,
        )

    def ends(self) -> Overlay:
        values = where_turn_ends(self.game, *self.token, self.cancelled)
        return Overlay(
            *on_board.shading(self.stage, values, self.percent),
            legend(WHEREABOUTS),
            f"{self._say('where {it} may end the turn.')} {exactness(values.error)} {values.assumes}",
            values._in_words(self.percent),
        )

    def risks(self) -> Overlay:
        chances = token_risks(self.game, self._work())
        headline = "the chance that each {token} is {captured}." if chances else "no {token} can be {captured}."
        questions = {token: question_for(self.game, *token) for token in chances}
        return self._badged(chances, questions, self._say(headline))

    def chances(self) -> Overlay:
        chances = own_chances(self.game, self.token[0], self._work())
        headline = (
            "{name}'s chance of {a_capture}, going for each {token}." if chances else "{name} can {capture} nothing."
        )
        questions = {token: attack_on(self.game, self.token[0], token) for token in chances}
        return self._badged(chances, questions, self._say(headline))

    def _badged(self, chances: dict[Token, Chance], questions: dict[Token, Question], headline: str) -> Overlay:
        error = max((chance.error for chance in chances.values()), default=0)
        assumes = max((chance.assumes for chance in chances.values()), key=len, default="")
        places = {spelled(question.target(self.token[0])): question for question in questions.values()}
        return Overlay(
            (),
            on_board.token_badges(self.stage, self.game.position, chances, self.percent),
            legend(DANGER),
            f"{headline} {exactness(error)} {assumes}".strip(),
            ", ".join(f"{self._called(token)}: {written(chances[token], self.percent, LONGEST)}" for token in chances),
            tuple(places),
            lambda place, cancelled: self._why(places[place], cancelled) if place in places else Why(),
        )

    def _why(self, question: Question, cancelled: Cancelled) -> Why:
        explanation = question.explain(a_glance(cancelled))
        trees = map(to_image, tree_scenes(self.stage, explanation, self.names, self.percent))
        return Why(on_board.paths(self.stage, explanation), column(trees, together(explanation, self.percent)))
