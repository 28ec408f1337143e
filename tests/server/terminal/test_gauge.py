"""A session's frames on a simulated line, with a clock of the test's own."""

from itertools import pairwise
from random import Random

import pytest

from mazehall.server.terminal import gauge, strain

MODEM, QUICK = 7000, 1e8  # bytes a second
STEP = 0.005


class Line:
    def __init__(self, rate, round_trip=0.2, answers=1e9, jitter=0.0):
        self.rate, self.round_trip, self.answers, self.jitter = rate, round_trip, answers, jitter
        self.now = self.free = self.behind = 0.0
        self.sent = self.marks = self.skipped = 0
        self.due, self.levels, self.dice = [], [], Random(1)
        self.gauge = gauge.Gauge(self, lambda: self.now)

    def write(self, frame):
        self.behind = max(self.behind, self.free - self.now)
        self.sent += len(frame)
        self.free = max(self.free, self.now) + len(frame) / self.rate

    def send_mark(self):
        self.marks += 1
        if self.marks <= self.answers:
            delay = self.round_trip + self.dice.random() * self.jitter
            self.due.append(max(self.free, self.now) + delay)
        return True

    def play(self, seconds, sizes=(2000, 2000, 500), frames_a_second=10):
        """`sizes` has a frame's bytes at each level of strain."""
        owed, self.behind, self.skipped = False, 0, 0
        for step in range(round(seconds / STEP)):
            self.now += STEP
            while self.due and self.due[0] <= self.now:
                del self.due[0]
                self.gauge.answered()
            if step % round(1 / frames_a_second / STEP) == 0:
                self.skipped, owed = self.skipped + owed, True
            self.levels.append(level := self.gauge.strain.level)
            if owed and not self.gauge.wait():
                self.gauge.send(self.write, bytes(sizes[level]))
                owed = False
        return self

    @property
    def changes(self):
        return [after for before, after in pairwise(self.levels) if before != after]


@pytest.mark.parametrize("size", [900, 2000, 6000, 20_000])
def test_a_slow_link_is_kept_busy_but_never_far_behind(size):
    line = Line(MODEM).play(12, [size] * 3)
    sent = line.sent
    assert line.play(30, [size] * 3).behind < 0.15
    assert line.sent - sent > 0.85 * 30 * MODEM


def test_it_drops_the_glide_and_then_detail_and_does_not_flap():
    assert Line(MODEM).play(50).changes == [1, 2]
    assert Line(MODEM).play(50, (900, 300, 100)).changes == [1]


def test_a_slow_link_that_keeps_up_gives_up_nothing():
    line = Line(MODEM).play(30, [500] * 3, frames_a_second=5)
    assert (line.changes, line.skipped) == ([], 0)


def test_it_follows_a_link_that_slows_down_and_recovers():
    line = Line(QUICK).play(10)
    line.rate = MODEM
    line.play(10)
    assert line.play(5).behind < 0.15
    line.rate = QUICK
    assert line.play(2 * strain.HOLD + 2).changes == [1, 2, 1, 0]


def test_a_lighter_screen_gets_another_try():
    line = Line(MODEM).play(5, [1200] * 3).play(strain.RETRY + 2, [200] * 3)
    assert line.changes == [1, 0]


@pytest.mark.parametrize(("round_trip", "jitter"), [(0.001, 0), (0.7, 0), (0.3, 0.06)])
@pytest.mark.parametrize("size", [400, 50_000])
def test_a_quick_link_loses_nothing_however_far_away(round_trip, jitter, size):
    line = Line(QUICK, round_trip, jitter=jitter).play(2, [size] * 3).play(30, [size] * 3)
    assert (line.changes, line.skipped) == ([], 0)


def test_a_round_trip_that_grows_is_not_taken_for_a_slow_link_for_long():
    line = Line(QUICK, 0.02).play(5)
    line.round_trip = 0.6
    assert line.play(25).play(5).skipped == 0 and line.levels[-1] == 0


def test_a_quick_link_gets_few_marks():
    assert Line(QUICK, 0.02).play(60, [500] * 3).marks < 0.05 * 600


@pytest.mark.parametrize("answers", [0, 1])
def test_a_client_that_does_not_answer_is_never_waited_for_and_soon_left_alone(answers):
    line = Line(MODEM, answers=answers).play(20)
    assert line.skipped == 0 and line.marks <= gauge.MAX_MARKS + answers


def test_a_client_that_stops_answering_is_waited_for_once():
    line = Line(QUICK, answers=3).play(gauge.PATIENCE + 5)
    assert line.skipped and not line.play(10).skipped


def test_answers_that_wait_behind_input_or_were_never_asked_for_count_for_nothing():
    line = Line(QUICK).play(2, [50_000] * 3)
    assert line.gauge.forget_marks()
    line.now += 5
    line.play(2, [50_000] * 3)
    assert (line.changes, line.skipped) == ([], 0)
    unasked = Line(QUICK).gauge
    for _ in range(5):
        unasked.answered()
    assert not unasked.trusted


@pytest.mark.parametrize("tick", [20, 36, 90])
def test_a_hiccup_while_only_the_clock_ticks_holds_back_no_later_frame(tick):
    line = Line(MODEM).play(10).play(3, [tick] * 3, frames_a_second=1)
    line.free = line.now + 15
    line.play(16, [tick] * 3, frames_a_second=1)
    assert line.play(20, [tick] * 3, frames_a_second=1).skipped == 0


def test_one_lost_answer_is_waited_for_once():
    line = Line(QUICK, 0.02).play(2, [50_000] * 3, frames_a_second=1).play(STEP, [50_000] * 3)
    line.due.pop()
    assert line.play(gauge.PATIENCE + 5, [50_000] * 3, frames_a_second=1).skipped
    assert not line.play(10, [50_000] * 3, frames_a_second=1).skipped
    assert line.gauge.trusted


def test_a_client_that_pauses_for_longer_than_our_patience_carries_on():
    line = Line(QUICK, 0.02).play(2, [50_000] * 3)
    line.free = line.now + gauge.PATIENCE + 5
    line.play(gauge.PATIENCE + 7, [50_000] * 3)
    assert not line.play(5, [50_000] * 3).skipped


def test_even_2400_baud_is_never_far_behind():
    assert Line(240).play(30, [400] * 3).play(30, [400] * 3).behind < 0.15
