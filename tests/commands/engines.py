"""Speed never changes a result."""
import re
import sys

from harness import ENGINES, ROOT, TYPEIN, Skip, holds, run_listing, same

sys.path.append(str(ROOT / 'tests' / 'tools'))
import differential  # noqa: E402


def agree(folder, seeds):
    outcomes = [differential.compare_ways(TYPEIN, seed, folder) for seed in seeds]
    same([outcome for outcome in outcomes if outcome not in ('ended', 'failed')], [])
    assert outcomes.count('ended') > len(outcomes) / 2, 'most programs must get to their end'


def test_random_gw_programs_agree(folder):
    agree(folder, range(0, 120, 2))


def test_random_ibasic_programs_agree(folder):
    agree(folder, range(1, 120, 2))


def stats_of(folder, listing):
    if 'native' not in ENGINES:
        raise Skip('there is no native tier for this processor')
    run = run_listing(folder, listing, '--stats')
    same(run.status, 0)
    return run


def test_a_hot_loop_is_compiled_by_default(folder):
    run = stats_of(folder, '10 FOR I=1 TO 20000: S=S+I MOD 2: NEXT: PRINT S\n')
    same(run.out, ' 10000 \n')
    holds(run.err, 'regions: 1, wrong guesses: 0')


def test_cold_code_is_not(folder):
    holds(stats_of(folder, '10 FOR I=1 TO 20: NEXT\n').err, 'regions: 0,')


def test_a_wrong_guess_is_not_made_again(folder):
    run = stats_of(folder, '10 FOR I=1 TO 30000: S=S+3: NEXT: PRINT S\n')
    same(run.out, ' 90000 \n')
    holds(run.err, 'regions: 2, wrong guesses: 1')


def total(run, name):
    return int(re.search(rf'{name}: (\d+)', run.err)[1])


def test_a_region_that_is_left_at_once_is_seldom_entered(folder):
    run = stats_of(folder, '10 FOR I=1 TO 500000: GOSUB 30\n20 NEXT: PRINT S: END\n30 S=S+1: IF S THEN RETURN 20 ELSE RETURN\n')
    same(run.out, ' 500000 \n')
    assert 0 < total(run, 'entries') < 100000, run.err


def test_a_place_reached_from_two_loops_is_not_compiled_for_each_in_turn(folder):
    run = stats_of(folder, '10 ON ERROR GOTO 40: FOR K=1 TO 100: FOR I=1 TO 50: ERROR 5: NEXT\n'
                           '20 FOR J=1 TO 50: ERROR 5: NEXT: NEXT\n30 PRINT E: END\n40 E=E+1: RESUME NEXT\n')
    same(run.out, ' 10000 \n')
    assert 0 < total(run, 'regions') < 10, run.err
