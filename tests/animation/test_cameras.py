"""The paths of free cameras, and the pace of generations."""

from fractions import Fraction
from itertools import pairwise
from math import floor, log1p

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from liferender.lattice import SQUARE, Region
from liferender.plan.keyframes import GenerationCurve, PoseCurve, Stop
from liferender.plan.view import Screen
from liferender.plan.view.track import tracking

SCREEN = Screen(1280, 720, SQUARE)
TICK = Fraction(1, 10**6)
QUICK = settings(max_examples=40, deadline=None, derandomize=True)


def track(*entries):
    return [Stop(Fraction(time), value, "linear" in ease, None) for time, value, *ease in entries]


def flight(*entries):
    return PoseCurve(
        track(*((t, SCREEN.fitting(Region(*region)), *ease) for t, region, *ease in entries)), SCREEN
    )


def speeds(function, time):
    return (float((function(b) - function(a)) / TICK) for a, b in ((time - TICK, time), (time, time + TICK)))


def test_generations_are_spaced_by_their_logarithm_or_evenly():
    assert GenerationCurve(track((0, 0), (4, 9999)), 4).at(Fraction(2)) == pytest.approx(99)
    assert [floor(GenerationCurve(track((0, 0), (4, 9999)), 4).at(Fraction(t))) for t in range(5)] == [
        0,
        9,
        99,
        999,
        9999,
    ]
    assert GenerationCurve(track((0, 0), (3, 3 * 10**18, "linear")), 3).at(Fraction(1)) == 10**18


@QUICK
@given(st.lists(st.tuples(st.integers(1, 9), st.integers(0, 10**4), st.booleans()), min_size=2, max_size=5))
def test_the_pace_never_jumps_or_overshoots(steps):
    times, values = (np.cumsum(column).tolist() for column in list(zip(*steps, strict=True))[:2])
    keyframes = [Stop(Fraction(t), v, step[2], None) for t, v, step in zip(times, values, steps, strict=True)]
    clock = GenerationCurve(keyframes, Fraction(times[-1] + 1))
    run = [clock.at(Fraction(n, 4)) for n in range(4 * times[-1] + 5)]
    assert run == sorted(run) and [run[4 * time] for time in times] == values
    for index, now in enumerate(keyframes):
        legs = keyframes[max(index, 1) : index + 2]
        if not any(each.is_linear for each in legs) or (len(legs) == 2 and len(set(values)) == len(values)):
            before, after = speeds(lambda time: log1p(clock.at(time)), now.time)
            assert all(each.is_linear for each in legs) or before == pytest.approx(after, rel=0.2, abs=0.01)


def test_a_zoom_keeps_one_point_in_place_and_a_linear_one_has_a_constant_factor():
    path = flight((0, (0, 0, 16, 9)), (10, (-900, -90, 1616, 909), "linear"))
    poses = [path.at(Fraction(time)) for time in range(11)]
    assert [float(9 - pose.x) * pose.cell for pose in poses] == pytest.approx([80] * 11)
    assert [a.cell / b.cell for a, b in pairwise(poses)] == pytest.approx([101**0.1] * 10)


def test_a_camera_rests_at_its_ends_and_at_a_turn_but_not_on_a_straight_way():
    path = flight(
        (0, (-8, -5, 16, 10)), (2, (-80, -50, 160, 100)), (7, (-800, -500, 1600, 1000)), (9, (0, 0, 16, 9))
    )
    for time, is_resting in ((0, True), (2, False), (7, True), (9, True)):
        before, after = speeds(lambda time: np.log(path.at(time).cell), Fraction(time))
        assert before == pytest.approx(after, abs=1e-4) and (abs(after) < 1e-4) == is_resting


def test_a_camera_is_steady_far_from_the_origin():
    near, far = (flight((0, (x, 0, 16, 9)), (1, (x + 5, 0, 32, 18))).at(Fraction(1, 3)) for x in (0, 2**61))
    assert far == near._replace(x=near.x + 2**61)


@QUICK
@given(
    st.lists(st.tuples(*[st.integers(-300, 300)] * 2, *[st.integers(1, 300)] * 2), min_size=1, max_size=40)
)
def test_tracking_never_cuts_its_subject(boxes):
    subjects = [Region(*box) for box in boxes]
    for subject, pose in zip(subjects, tracking(subjects, SCREEN, 5), strict=True):
        shown = SCREEN.region(pose._replace(cell=pose.cell * 0.999999))
        assert shown.x <= subject.x and subject.right <= shown.right
        assert shown.y <= subject.y and subject.bottom <= shown.bottom


def test_tracking_follows_a_flickering_traveller_closely_and_without_jitter():
    subjects = [Region(n // 4, 0, 20 + n % 3, 20 + 4 * (n % 2)) for n in range(300)]
    poses = tracking(subjects, SCREEN, 30)
    assert all(29 < pose.cell < 30.01 for pose in poses)
    assert np.abs(np.diff([float(pose.x) * 30 for pose in poses], 2)).max() < 0.1


@pytest.mark.parametrize("is_outwards", [True, False])
def test_a_close_view_stays_well_inside_a_zoom_that_has_it_at_the_edge(is_outwards):
    views = [(0, 0, 9, 9), (-1, -1, 400, 390)][:: 1 if is_outwards else -1]
    path = flight((0, views[0]), (5, views[1]))
    poses = [path.at(Fraction(n, 10)) for n in range(51)][:: 1 if is_outwards else -1]
    above_middle = [float(pose.y - Fraction(9, 2)) * pose.cell / 360 for pose in poses]
    assert above_middle == sorted(above_middle) and above_middle[-1] > 0.95
    assert above_middle[25] < 0.15 and above_middle[35] < 0.5


def test_a_zoom_that_flies_on_keeps_its_speed_across_the_picture():
    path = flight((0, (0, 0, 16, 9)), (3, (0, 0, 160, 90)), (5, (0, 0, 1600, 900)))
    before, after = speeds(lambda time: path.at(time).x, Fraction(3))
    assert before == pytest.approx(after, rel=1e-3) and after > 1
