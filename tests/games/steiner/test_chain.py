from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.steiner.chain import MAX_ORDERS, Chain, circle_count
from tests.games.steiner.reference import Circle, children, circles, slid


@pytest.mark.parametrize(
    ("orders", "count"),
    [((5, 4, 3), 169), ((11, 1, 1, 1, 1, 1, 1), 2725), ((5, 6, 7, 8, 9), 31251)],
)
def test_the_known_counts(orders, count):
    assert circle_count(orders) == len(circles(orders)) == count


@given(st.lists(st.integers(1, 6), min_size=1, max_size=4))
def test_the_count_is_that_of_the_circles_built_one_by_one(orders):
    assert circle_count(orders) == len(circles(orders))


def test_sixteen_nines_are_counted_without_being_built():
    assert circle_count((9,) * MAX_ORDERS) == int("1" * 17)


@pytest.mark.parametrize(
    ("order", "inner", "bead"),
    [(1, 1, 0), (2, 0, 0.5), (4, 3 - 2 * sqrt(2), sqrt(2) - 1), (6, 1 / 3, 1 / 3)],
)
def test_radii(order, inner, bead):
    assert Chain.of(order) == pytest.approx((inner, bead), rel=1e-12, abs=0)


@given(st.integers(3, 360), st.floats(0, 1), st.floats(-0.9, 0.9))
def test_every_tangency_holds_however_the_chain_is_turned_and_slid(order, phase, offset):
    inner, *beads = children(Circle(0j, 1, 0, order), [order], phase)
    assert Chain.of(order) == pytest.approx((inner.radius, beads[0].radius))
    inner, *beads = (slid(circle, offset) for circle in (inner, *beads))
    for bead, following in zip(beads, beads[1:] + beads[:1], strict=True):
        assert abs(bead.centre) + bead.radius == pytest.approx(1)
        for other in inner, following:
            assert abs(bead.centre - other.centre) == pytest.approx(bead.radius + other.radius)
