"""The odds for one moment of a game, ready to draw. Safe to call from a worker thread on a copy of the game."""

from dataclasses import dataclass, replace
from html import escape

from ...bots.senses import progress
from ...drawing.scene import Layer
from ...drawing.stage import Stage, stage_for
from ...drawing.svg import to_svg
from ...drawing.view import Look
from ...engine import Game, Token
from ...engine.kernel.board import is_open
from ...engine.kernel.records import EACH
from ...engine.law import code_of, spelled
from ...errors import unknown, whole_number
from ...rules import Place
from ...stopping import CalledOff, Cancelled, never
from .. import OVERLAYS, Chance
from ..capture import Question, question_for
from ..chance import exactness, written
from ..danger import attack_on, map_danger, moved, own_chances, token_risks, weigh_moves
from ..whereabouts import where_turn_ends
from ..work import Work, a_glance
from . import on_board
from .notes import names_of, risk_table, together
from .scale import DANGER, WHEREABOUTS, legend
from .trees import LONGEST, tree_scenes


@dataclass(frozen=True)
class Overlay:
    under: Layer  # for `draw`
    over: Layer
    legend: str  # SVG
    caption: str  # plain text: what is shown, whether it is exact, and what it assumes
    numbers: str  # plain text: the same as the picture, for screen readers
    tree: str = ""  # HTML: the dice trees of the selected square
    places: tuple[Place, ...] = ()  # those that are worth selecting, as the token's owner counts


def overlay(
    game: Game,
    look: Look,
    kind: str,
    token: tuple[int, int | None] | None = None,
    percent: bool = False,
    selected: Place | None = None,
    cancelled: Cancelled = never,
) -> Overlay | None:
    """One of `OVERLAYS`, or None once `cancelled()` is true.

    `token` is (player, token): by default the player to move, and their foremost token on the track. `selected` is
    one of that player's places. On a danger map its tree is the token's, standing there; otherwise it is that of
    the badged token which stands there, if any.
    """
    if kind not in OVERLAYS:
        raise unknown("overlay", kind, OVERLAYS)
    player, number = token or (game.to_move, None)
    player = whole_number("player", player, 0, game.players - 1)
    chosen = (
        player,
        foremost(game, player) if number is None else whole_number("token", number, 0, game.rules.tokens - 1),
    )
    if selected is not None:
        code_of(game.rules, selected)
    view = _View(game, look, chosen, percent, selected, cancelled)
    try:
        return {"danger": view.danger, "risks": view.risks, "chances": view.chances, "ends": view.ends}[kind]()
    except CalledOff:
        return None


def moves_html(game: Game, percent: bool = False, cancelled: Cancelled = never) -> str | None:
    """A table of the risk before and after each legal move: "" if there is none, None once `cancelled()` is true."""
    try:
        risks = weigh_moves(game, a_glance(cancelled))
    except CalledOff:
        return None
    return risk_table(risks, percent, first_token=1, noun=game.rules.words.token) if risks else ""


def foremost(game: Game, player: int) -> int:
    """The player's foremost token on the track; if there is none, their hindmost elsewhere."""
    r, places = game._now.law, game._now.state.place[EACH * player :]
    ranks = [progress(r, place) if is_open(place) else -progress(r, place) for place in places[: r.tokens]]
    return ranks.index(max(ranks))


@dataclass(frozen=True)
class _View:
    game: Game
    look: Look
    token: Token
    percent: bool
    selected: Place | None
    cancelled: Cancelled

    @property
    def stage(self) -> Stage:
        return stage_for(self.game.rules, self.look)

    @property
    def names(self) -> list[str]:
        return names_of(self.stage, self.game.position, self.look.names)

    def _called(self, token: Token) -> str:
        return f"{self.names[token[0]]} {token[1] + 1}"

    def _say(self, sentence: str) -> str:
        return self.game.rules.words.say(sentence, it=self._called(self.token), name=self.names[self.token[0]])

    def _work(self) -> Work:
        return a_glance(self.cancelled)

    def danger(self) -> Overlay:
        question = question_for(self.game, *self.token)
        values = map_danger(question, self._work())
        headline = self._say("the chance that {it} would be {captured} if it stood on each square.")
        picture = Overlay(
            *on_board.shading(self.stage, values, self.percent),
            to_svg(legend(DANGER)),
            f"{headline} {exactness(values.error)} {values.assumes}",
            values._in_words(self.percent),
            places=tuple(place for place, chance in values.items() if chance),
        )
        if self.selected is None:
            return picture
        there = moved(question, code_of(self.game.rules, self.selected)) if self.selected in values else None
        if there is None:
            return replace(picture, tree=f"<p>{escape(self._say('{it} cannot stand there.'))}</p>")
        return self._explained(picture, there)

    def ends(self) -> Overlay:
        values = where_turn_ends(self.game, *self.token, self.cancelled)
        return Overlay(
            *on_board.shading(self.stage, values, self.percent),
            to_svg(legend(WHEREABOUTS)),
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
        picture = Overlay(
            (),
            on_board.token_badges(self.stage, self.game.position, chances, self.percent),
            to_svg(legend(DANGER)),
            f"{headline} {exactness(error)} {assumes}".strip(),
            ", ".join(f"{self._called(token)}: {written(chances[token], self.percent, LONGEST)}" for token in chances),
            places=tuple(places),
        )
        return self._explained(picture, places[self.selected]) if self.selected in places else picture

    def _explained(self, picture: Overlay, question: Question) -> Overlay:
        explanation = question.explain(self._work())
        trees = "".join(map(to_svg, tree_scenes(self.stage, explanation, self.names, self.percent)))
        return replace(
            picture,
            over=(*on_board.paths(self.stage, explanation), *picture.over),
            tree=f'<div style="display:grid;gap:6px">{trees}{together(explanation, self.percent)}</div>',
        )
