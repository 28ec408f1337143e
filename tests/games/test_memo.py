from mazehall.games.memo import Memo


def test_a_value_is_made_once_and_a_full_memo_starts_again():
    made = []
    memo = Memo(lambda n: made.append(n) or -n, 3)
    assert [memo[n] for n in (1, 2, 1, 3, 2, 4, 1)] == [-1, -2, -1, -3, -2, -4, -1]
    assert made == [1, 2, 3, 4, 1] and len(memo) == 2
