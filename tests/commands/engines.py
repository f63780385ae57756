"""Speed never changes a result."""
import re
import sys
import time

from harness import ENGINES, ROOT, TYPEIN, Skip, holds, run_listing, same
from terminal import Terminal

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


def test_loops_that_are_jumped_out_of_do_not_keep_the_compiler_busy(folder):
    loops = ''.join(f'{n}0 FOR I=1 TO 3:IF (T+{n}) MOD 5=I THEN {n}2\n{n}1 NEXT\n{n}2 T=(T*7+I) MOD 1009\n'
                    for n in range(1, 15))
    run = stats_of(folder, loops + '200 R=R+1:IF R<20000 THEN 10\n')
    assert 0 < int(re.search(r'native: +(\d+)', run.err)[1]) < 12000, run.err


def test_a_parameter_outlasts_a_region_that_ends_inside_its_sub(folder):
    listing = ('Walk 1, 0\nSUB Walk (n, p)\nIF n = 0 THEN q = p: EXIT SUB\nFOR i = 1 TO 5000\nWalk 0, 7\np = i\nNEXT\n' +
               'z% = z% + 1\n' * 1500 + 'PRINT p; z%\nEND SUB\n')
    same(run_listing(folder, listing).out, ' 5000  1500 \n')


def test_regions_that_start_inside_a_tangle_of_loops(folder):
    agree(folder, [1002958, 1004172, 1008524])


ENDLESS = ['10 INPUT A\n20 FOR I%=1 TO 2:I%=1:NEXT\n',
           'INPUT a: FOR i& = 1 TO 2000000000: FOR j& = 1 TO 2000000000: n& = j&: NEXT: NEXT\n',
           'INPUT a: Tree 99\nSUB Tree (n%)\nIF n% THEN Tree n% - 1: Tree n% - 1\nEND SUB\n',
           'declare ack(m: int, n: int)\ndef a: int\ninput "?", a\nprint ack(4, 2)\nend\nsub ack(m, n)\n'
           'if m = 0 then return n + 1\nif n = 0 then return ack(m - 1, 1)\nreturn ack(m - 1, ack(m, n - 1))\n']


def test_ctrl_c_stops_loops_and_recursion(folder):
    for listing in ENDLESS:
        (folder / 'test.bas').write_text(listing)
        with Terminal(folder, '--engine', ENGINES[-1], '--speed', 'full', 'test.bas') as terminal:
            terminal.wait_for('?')
            terminal.type('1\r')
            time.sleep(0.1)  # so that the key is likely to find it in machine code
            terminal.type('\x03')
            same(terminal.finish(), 130)
