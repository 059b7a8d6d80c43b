"""Odds and hints: fair turns, shared questions, and marks on the page's board."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import ludo_widgets as lw
from ludo_widgets.drawing import Look, Text, layer_svg
from ludo_widgets.odds.overlays import OVERLAYS, overlay
from ludo_widgets.online import limits
from ludo_widgets.online.advice import Answer, Request, advise, question_in
from ludo_widgets.online.front import Viewer
from ludo_widgets.online.match import Match, Snapshot
from ludo_widgets.online.plan import Chair, Plan
from ludo_widgets.online.records import Record, You
from ludo_widgets.online.server import adviser, pictures
from ludo_widgets.support.cancellation import check, never
from tests.online.process import SPRINT


def question(room, kind="odds", step=0):
    return Request(kind, room, step, Look(), 0)


@pytest.fixture
def worker(monkeypatch):
    """The real adviser, whose worker is a thread here. Odds never end, and a hint takes no work."""

    def endless(question, game, cancelled):
        made.begun.append(question)
        while question.kind == "odds":
            check(cancelled)
            made.spend()
        return Answer({}, caption=question.game)

    def note_turn(question, *rest):
        made.turns.append(question.game)
        return work_on(question, *rest)

    made, work_on = adviser.AdviceQueue(), adviser._work_on
    made.begun, made.turns, made.spend = [], [], lambda: time.sleep(0.001)
    monkeypatch.setattr(adviser, "advise", endless)
    monkeypatch.setattr(adviser, "_work_on", note_turn)
    monkeypatch.setattr(adviser, "TURN_SECONDS", 0.002)
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(made, "start", lambda: pool)
        yield made
    work_on(question("last", "hints"), None, set())
    adviser._JOBS.clear()


def test_rooms_take_turns_and_equal_questions_are_worked_on_once(worker):
    async def crowd():
        asked = [question(f"room {n}") for n in range(7)] * 4 + [question("room 0", step=n) for n in range(1, 6)]
        waiting = [asyncio.create_task(worker.answer(each, None)) for each in asked]
        while len(worker.turns) < 70:
            await asyncio.sleep(0.001)
        with pytest.raises(lw.LudoError, match="This room has 6 other questions"):
            await worker.answer(question("room 0", step=9), None)
        before = len(worker.turns)
        assert (await worker.answer(question("quiet", "hints"), None)).caption == "quiet"
        assert worker.turns[before:].index("quiet") <= 7
        assert not any(task.done() for task in waiting)
        assert sorted(worker.turns[:70]) == sorted([f"room {n}" for n in range(7)] * 10)

        slow = [job for each, job in adviser._JOBS.items() if each.kind == "odds"]
        for task in waiting:
            task.cancel()
        await asyncio.wait(waiting)
        await worker.answer(question("quiet", "hints"), None)
        await worker.answer(question("next", "hints"), None)
        for job in slow:
            job.join(60)
            assert not job.is_alive()
        assert sorted(worker.begun) == sorted({*asked, question("quiet", "hints"), question("next", "hints")})

    asyncio.run(crowd())


def test_only_a_questions_own_work_counts_against_its_limit(worker, monkeypatch):
    monkeypatch.setattr(limits, "ADVICE_SECONDS", 0.05)
    worker.spend = lambda: None
    with pytest.raises(lw.LudoError, match=r"takes more than 0\.05 seconds"):
        asyncio.run(worker.answer(question("busy"), None))


@pytest.mark.parametrize("kind", ["odds", "hints", *OVERLAYS])
def test_advice_is_drawn_from_each_viewers_side_in_the_rooms_names(kind):
    chairs = (Chair(3, "Left", 1), Chair(1, "Right", 2))
    plan = Plan("BCDF", 1, lw.Rules(tokens=2), chairs, odds=True, hints=True, game="1f")
    game = lw.Game(plan.rules, tokens=[[12, 31], [41, 2]])
    match = Match(game, log=Match.of(plan).log).after(plan, [["typed", 3]])
    snapshot, seen = Snapshot(plan, match), []
    for person in (1, 2):
        viewer = Viewer(You(person, "", Record()), snapshot, "", "wood")
        bare = pictures.parts(viewer)[0]
        assert viewer.use("advice", kind) == {"type": "advice", "kind": kind}
        viewer.answered(viewer.question, advise(viewer.question, match.game, never))
        (under, over), parts = viewer.overlay, pictures.parts(viewer)[0]
        assert under or over
        assert all(layer_svg((shape,)) in parts["corners"] for shape in under)
        assert all(layer_svg((shape,)) in (parts["offer"] or parts["tokens"]) for shape in over)
        if kind in OVERLAYS:
            true = overlay(match.game, viewer.look, kind, (person - 1, None), percent=True)
            assert (under, over, viewer.advice.caption) == (true.under, true.over, true.caption)
        else:
            assert [each.text for each in over if isinstance(each, Text)] == [line[1] for line in viewer.advice.lines]
        seen.append(viewer.advice)
        viewer.use("advice", kind)
        assert pictures.parts(viewer)[0] == bare
    assert (question_in(snapshot, kind, 1) == question_in(snapshot, kind, 2)) == (kind not in OVERLAYS)
    said = str([(each.lines, each.caption, each.numbers) for each in seen])
    assert "Right" in said or kind == "odds"
    assert not {"Red", "Yellow"} & set(said.replace("'", " ").split())


def test_a_page_loses_its_advice_with_the_position(server):
    rules = SPRINT | {"tokens": 2}
    page = server.client(page=True).ask("open", seats=["me", "me"], rules=rules, odds=True).ask("start")
    page.use("key", " ").use("advice", "odds").until(lambda: "Where it stands" in page.parts["advice"])
    assert "0%" in page.parts["offer"]
    page.use("key", "1")
    assert "0%" not in page.parts["advice"] + page.parts["tokens"] + page.parts["offer"]
