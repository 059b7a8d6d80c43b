import math
from xml.etree import ElementTree

import numpy as np
import pytest

import ludo_widgets as lw
from ludo_widgets.course import chart, dice, repeat, tally
from ludo_widgets.drawing.charts import Frame


def test_the_shares_settle_on_the_loaded_chances():
    die = dice(seed=1)
    die.roll(10)
    die.load(6, 30)
    die.load(1, 0)
    assert die.counts.total == 0
    die.roll(50_000)
    assert die.counts[1] == 0 and die.counts.share(6) == pytest.approx(30 / 70, abs=0.01)
    assert "50,000 rolls" in die.html and len(die.html) < 30_000


def test_a_seed_fixes_the_rolls():
    one, other = dice(seed=5), dice(seed=5)
    one.roll(100)
    other.roll(100)
    assert one.html == other.html


def test_a_refused_change_loses_nothing():
    die = dice(seed=1)
    for face in range(1, 6):
        die.load(face, 0)
    die.roll(7)
    die._listener("load:6", "0")
    assert "At least one face" in die.html and die.counts[6] == 7
    with pytest.raises(lw.LudoError, match="stops at 1,000,000"):
        die.roll(1_000_000)


def test_only_rolling_gives_the_mystery_die_away():
    die, pictures, sixes = dice(mystery=True, seed=1), set(), {}
    for name in "ABC":
        die._listener("pick", name)
        pictures.add(die._repr_mimebundle_()["text/html"])
        die._listener("roll", "3000")
        sixes[name] = die.counts.share(6)
    assert len(pictures) == 1
    assert [name for name, share in sixes.items() if share > 0.2] == ["B"]


def test_a_tally_counts():
    counts = tally(np.array([2, 2, 5]))
    assert (dict(counts), counts[3], counts.mean, 3 in counts) == ({2: 2, 5: 1}, 0, 3, False)
    assert "2 of them True" in repr(tally([True, False, True]))
    assert "1 more above 45" in tally([1, 10**9])._figure().svg


def test_an_unfinished_experiment_is_not_run():
    def unfinished():
        while ...:
            pass

    counts = repeat(unfinished)
    assert "Not answered yet" in counts._repr_html_() and math.isnan(counts.mean)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: tally([1.5]),
        lambda: tally(3),
        lambda: tally([1], exact=3),
        lambda: repeat(4),
        lambda: repeat(int, 0),
        lambda: chart.bars({}, ""),
        lambda: chart.bars({1: math.nan}, ""),
        lambda: chart.intervals([0.2], 0.05, 0.25, ""),
        lambda: chart.grid(lambda first: True),
    ],
)
def test_bad_input(mistake):
    with pytest.raises(lw.LudoError):
        mistake()


def test_a_title_stays_text():
    figure = chart.bars({"<a>": 0}, '"><script>')
    assert ElementTree.fromstring(figure.svg).get("aria-label") == '"><script>. <a>: 0%.'
    assert "<script>" not in figure._repr_html_()


@pytest.mark.parametrize(("tallest", "top"), [(0.38, 0.5), (0.97, 1), (1, 1)])
def test_room_for_labels_never_rules_a_share_above_the_whole(tallest, top):
    assert Frame().spanning(0, tallest, headroom=0.1).ticks[-1] == pytest.approx(top)
