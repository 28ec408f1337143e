from mazehall.games.memo import OVERHEAD, Memo


def test_it_makes_each_value_once_and_stays_within_its_bound():
    made = []
    memo = Memo(
        lambda size: made.append(size) or bytes(size), lambda size, _: size, 10 * (OVERHEAD + 100)
    )
    assert memo[100] is memo[100] and made == [100]
    for size in range(101, 200):
        assert len(memo[size]) == size and len(memo) <= 11
