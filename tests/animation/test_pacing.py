"""`generations: auto` and `duration`, read back from the files."""

from types import SimpleNamespace

import naive
import numpy as np
import pytest
from helpers import dark_cells, error_of, film, milliseconds, pictures, rectangle, states, still
from hypothesis import given, settings
from hypothesis import strategies as st

import liferender
from liferender import limits
from liferender.figure.compile import compile_figure
from liferender.plan import Purpose, policy
from liferender.plan.shots import plans_of
from liferender.record.run import Run

TINY = {"cell_size": 2, "grid": False}
ANIMATED = Purpose(is_animated=True, is_exact=False)


def clock(**keys):
    figure = compile_figure(liferender.Scene(**keys)._spec, ANIMATED)
    (shot,) = figure.shots
    return SimpleNamespace(
        generations=figure.generations,
        durations=figure.durations,
        rate=shot.rate,
        tween=shot.plan.timeline.tween,
    )


def gif(**keys):
    return liferender.Scene(style=TINY, **keys).save("a.gif")[0]


@pytest.mark.parametrize(
    ("pattern", "period"), [("blinker", 2), ("pulsar", 3), ("glider", 4), ("gosper-glider-gun", 30)]
)
def test_auto_loops_without_flashing(pattern, period):
    path = gif(pattern=pattern, generations="auto")
    delays = milliseconds(path)
    assert len(delays) == period
    assert sum(delays) >= 990 and max(delays) - min(delays) <= 10


def test_auto_follows_a_puffer_in_a_loop():
    frames = film(pattern="blinker-puffer", generations="auto", style=TINY)
    assert len(frames) == 8
    later = still(pattern="blinker-puffer", generations="auto", start=8 * 200, style=TINY)
    assert np.array_equal(frames[0], later)


def test_auto_loops_an_oscillator_whose_file_has_a_stray_cell():
    timing = clock(pattern=[{"use": "pentadecathlon"}, {"use": "o!", "at": [30, 30]}], generations="auto")
    assert len(timing.generations) == 15 and len(set(timing.durations)) == 1


def test_auto_tells_a_story_to_its_end_and_holds_it():
    path = gif(pattern="diehard", generations="auto", view=rectangle(-15, -15, 45, 45))
    frames, delays = pictures(path), milliseconds(path)
    history = naive.history(naive.library("diehard"), 130)
    assert [dark_cells(frame, 2, -15, -15) for frame in frames] == [set(each) for each in history]
    assert delays[0] > 1000 and delays[-1] > 2000 and sum(delays) < 15_000


@pytest.mark.parametrize("keys", [{}, {"fps": 7}, {"step": 1}, {"hold": {"last": 12}}, {"tween": 3}])
def test_auto_fits_a_long_story_in_half_a_minute(keys):
    timing = clock(pattern="r-pentomino", generations="auto", view="60x60", **keys)
    assert timing.generations[0] == 0 and 1103 < timing.generations[-1] < 1400
    assert 10 < sum(timing.durations) <= 30 and timing.rate <= 50
    assert timing.rate == keys.get("fps", timing.rate)
    assert timing.generations[timing.tween] == keys.get("step", timing.generations[timing.tween])


def test_auto_gives_a_fair_stretch_of_what_never_settles(monkeypatch):
    monkeypatch.setattr(policy, "STORY_SEARCH", 20_000)
    timing = clock(pattern="acorn", generations="auto")
    assert timing.generations[-1] >= 1000 and 10 < sum(timing.durations) <= 30


def test_auto_goes_on_with_a_methuselah_whose_end_it_cannot_find(monkeypatch):
    monkeypatch.setattr(policy, "STORY_SEARCH", 20_000)
    scene = liferender.Scene(pattern="acorn", generations="auto")._spec
    assert Run(scene.panels[0].world).outcome(20_000).stable_at is None
    assert plans_of(scene, ANIMATED)[0].boards[0].generations[-1] > 2500


@pytest.mark.parametrize("keys", [{}, {"duration": 8}, {"duration": 5, "fps": 20}])
def test_auto_opens_slowly_on_a_seed_and_then_speeds_up(keys):
    timing = clock(pattern="r-pentomino", generations="auto", **keys)
    steps, second = np.diff(timing.generations), round(timing.rate)
    assert list(dict.fromkeys(timing.generations))[:8] == list(range(8)) and timing.generations[second] <= 4
    assert steps.min() >= 0 and steps.max() * second > 100 and timing.generations[-1] > 1103
    assert steps[-5:].max() <= 1 and timing.durations[-1] < 0.1  # Its blinkers are seen to blink.
    assert sum(timing.durations) == keys["duration"] if keys else sum(timing.durations) <= 30


def test_auto_spends_its_time_where_the_action_is():
    soup = {"pattern": {"random": 0.35, "size": "64x64", "seed": 1}, "board": {"edges": "wrap"}}
    generations = clock(generations="auto", **soup).generations
    boards = liferender.simulate(states(**soup), generations[-1] + 6, edges="wrap")
    activity = (boards[:-6] != boards[6:]).sum(axis=(1, 2))
    assert activity[generations].mean() > 1.2 * activity.mean()


@pytest.mark.parametrize("keys", [{"pattern": "o!", "rule": "B1/S1"}, {"pattern": "breeder"}])
def test_auto_stops_before_cells_are_lost_to_the_eye(keys):
    last = clock(generations="auto", **keys).generations[-1]
    first, final = (max(states(start=each, **keys).shape) for each in (0, last))
    assert last > 100 and final < max(420, 1.6 * first)


def test_auto_cuts_short_the_loops_that_would_take_ages_to_come_round():
    panels = [
        {"pattern": "glider", "board": {"size": f"{side}x{side}", "edges": "wrap"}} for side in (47, 49, 53)
    ]
    assert sum(clock(panels=panels, generations="auto").durations) <= 30


def test_auto_waits_for_a_loop_to_reproduce():
    last = clock(pattern="langtons-loop", generations="auto").generations[-1]
    assert (states(pattern="langtons-loop", start=last) != 0).sum() > 4 * 86


def test_auto_shows_less_where_the_search_meets_a_limit(monkeypatch):
    monkeypatch.setattr(limits, "LIVE_CELLS", 3000)
    monkeypatch.setattr(policy, "WIDEST_SUBJECT", 10**6)
    assert len(pictures(gif(pattern="o!", rule="B12345/S", view="40x40"))) > 10


def test_auto_opens_slowly_without_skipping_in_a_short_story():
    generations = clock(pattern="pi-heptomino", generations="auto").generations
    assert list(generations).count(1) > 3 and set(generations) == set(range(generations[-1] + 1))


def test_a_film_opens_close_on_a_seed():
    keys = {"pattern": "r-pentomino", "generations": "auto", "duration": 8, "width": 160, "height": 90}
    first = np.asarray(next(liferender.Scene(**keys).images()).convert("L"))
    assert (first < 128).sum() > 5 * 5**2  # Each of its five cells is over five pixels wide.


def test_auto_keeps_panels_in_time_and_within_half_a_minute():
    timing = clock(panels=["diehard", "blinker", "pentadecathlon"], generations="auto")
    assert list(timing.generations) == list(range(131)) and sum(timing.durations) <= 30


def test_auto_on_a_strip_and_in_one_dimension():
    strip = liferender.Scene(pattern="diehard", generations="auto", layout="strip").to_bytes("svg")
    assert strip.count(b"board of") == 8
    assert len(clock(pattern="o!", rule="W30", generations="auto").generations) == 101


@pytest.mark.parametrize(
    ("keys", "step", "frames"),
    [
        ({"generations": 100}, 1, 101),
        ({"generations": 119}, 1, 120),
        ({"generations": 120}, 2, 61),
        ({"generations": 1000, "hold": {"first": 1, "last": 1}}, 17, 60),
        ({"generations": 100, "step": 5}, 5, 21),
        ({"generations": 390, "fps": 10}, 10, 40),
        ({"generations": "stable"}, 2, 66),
        ({"generations": [0, 7, 9]}, 7, 3),
    ],
)
def test_duration_chooses_what_is_left_out(keys, step, frames):
    timing = clock(pattern="diehard", duration=4, **keys)
    assert (timing.generations[1], len(timing.generations), sum(timing.durations)) == (step, frames, 4)


@settings(max_examples=25)
@given(
    st.integers(0, 400) | st.just("period"),
    st.integers(1, 9),
    st.sampled_from([{}, {"fps": 12}, {"step": 3}, {"tween": 2}, {"hold": {"last": 0.5}}]),
)
def test_duration_is_kept(generations, seconds, keys):
    timing = clock(pattern="pentadecathlon", generations=generations, duration=seconds, **keys)
    assert sum(timing.durations) == seconds
    assert timing.generations[0] == 0 and list(timing.generations) == sorted(timing.generations)
    assert generations in ("period", timing.generations[-1])


def test_few_generations_share_a_duration_evenly():
    timing = clock(pattern="diehard", generations=5, duration=3, fps=10)
    assert list(timing.generations) == sorted([*range(6)] * 5)


def test_a_loop_is_repeated_to_fill_a_duration_at_a_given_rate():
    path = gif(pattern="pulsar", duration=3, fps=10, view=rectangle(-1, -1, 15, 15))
    history = naive.history(naive.library("pulsar"), 29)
    assert [dark_cells(frame, 2, -1, -1) for frame in pictures(path)] == [set(each) for each in history]
    assert sum(milliseconds(path)) == 3000


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("step: 2, fps: 5", "`fps` and `step` already give the duration"),
        ("generations: [1, 5], fps: 5", "a list of `generations` already give"),
        ("hold: {first: 2, last: 2}", "includes `hold`"),
        ("keyframes: [{time: 0}, {time: 2, generation: 9}]", "keyframes"),
    ],
)
def test_a_duration_that_cannot_be_kept(keys, message):
    assert message in error_of(f"{{pattern: glider, duration: 4, {keys}}}", "a.gif")


def test_a_history_oscillator_loops_by_default():
    assert len(pictures(gif(pattern="pentadecathlon", rule="LifeHistory"))) == 15


def test_a_still_of_a_gun_with_a_trail_is_in_the_phase_of_its_file():
    keys = {"style": {**TINY, "trail": True}, "view": rectangle(-1, -1, 50, 30)}
    picture = still(pattern="gosper-glider-gun", generations="period", **keys)
    assert np.array_equal(picture, still(pattern="gosper-glider-gun", start=300, **keys))


def test_what_only_churns_skips_no_generation():
    soup = {"pattern": {"random": 0.3, "size": "60x60"}, "rule": "B2/S", "board": {"edges": "wrap"}}
    assert list(clock(generations="auto", **soup).generations) == list(range(301))


def test_a_seed_that_fills_its_board_ends_soon_after_and_skips_no_generation():
    seed = {"pattern": "2o$obo$3bo!", "rule": "B2/S", "board": {"size": "80x80", "edges": "wrap"}}
    shown = list(clock(generations="auto", **seed).generations)
    assert 80 < shown[-1] < 300 and set(shown) == set(range(shown[-1] + 1))


@pytest.mark.parametrize("timing", [{}, {"duration": 7}])
def test_a_board_that_flips_in_each_generation_does_not_flash(timing):
    soup = {"pattern": {"random": 0.1, "size": "40x40"}, "board": {"edges": "wrap"}}
    flipping = {"next": "self if sum(n) == 4 else 1 - self"}
    shown = clock(rule=flipping, generations="auto", **soup, **timing).generations
    assert len(set(shown)) > 5 and not any(each % 2 for each in shown)


def test_stated_generations_are_kept_beside_a_board_that_flips():
    soup = {"pattern": {"random": 0.1, "size": "40x40"}, "board": {"edges": "wrap"}, "generations": "auto"}
    panels = [soup | {"rule": {"next": "self if sum(n) == 4 else 1 - self"}}, {"generations": 7}]
    (plan,) = plans_of(liferender.Scene(pattern="glider", panels=panels, duration=5)._spec, ANIMATED)
    assert plan.timeline.tracks[1].generations[-1] == 7


def test_an_ant_goes_on_until_it_has_drawn_something():
    assert clock(rule={"ant": "LLRR"}, generations="auto").generations[-1] > 5000


def test_a_gun_is_first_seen_to_clear_its_way():
    gun = [{"use": "gosper-glider-gun"}, {"use": "beehive", "at": [35, 21]}]
    assert liferender.info(gun)["kind"] == "gun"
    shown = clock(pattern=gun, generations="auto").generations
    assert shown[0] == 0 and shown[-1] > 120


def test_a_spot_that_spreads_is_shown_until_it_fades():
    assert 8 <= clock(rule={"next": "mean(n)"}, pattern=[[100]], generations="auto").generations[-1] <= 20


def test_a_rule_that_overflows_at_once_is_an_error_and_no_still_gif():
    with pytest.raises(liferender.InputError, match="generation"):
        gif(rule={"next": "self * 2 + sum(n)"}, pattern="O")
