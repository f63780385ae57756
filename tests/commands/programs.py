"""The bundled programs."""
import re
import time

from harness import CLOCK, ENGINES, ROOT, holds, lines, run_listing, same, typein
from terminal import Terminal

PROGRAMS = ROOT / 'programs'


def products(text):
    return [tuple(map(int, found)) for found in re.findall(r'(\d+) x (\d+) = (\d+)', text)]


def run_changed_wave(folder, *changes):
    listing = (PROGRAMS / 'wave.bas').read_text()
    for old, new in changes:
        same(listing.count(old), 1)
        listing = listing.replace(old, new)
    return products(run_listing(folder, listing).out)


def waves(smalls, larges):
    """The search, done independently."""
    return [(small, large, small * large) for rise in (-4, -3, -2, -1, 1, 2, 3, 4) for large in larges for small in smalls
            for first in [small * large // 10000]
            if first and str(small * large) == ''.join(str(first + rise * step) for step in (0, 1, 2, 1, 0))]


def test_they_are_listed(folder):
    same([line.split()[0] for line in lines(typein(folder, 'programs').out)], ['digits', 'guess', 'rosette', 'wave'])


def test_they_print_what_stands_beside_them(folder):
    for name in 'wave', 'digits':
        for engine in ENGINES:
            run = typein(folder, '--engine', engine, name)
            same((run.status, lines(run.out), run.err), (0, lines((PROGRAMS / f'{name}.out').read_text()), ''))


def test_wave_finds_the_21_products(folder):
    found = products(typein(folder, 'wave').out)
    same((len(found), found[0], found[-1]), (21, (94, 907, 85258), (39, 409, 15951)))
    same(found, waves(range(10, 100), range(100, 1000)))


def test_wave_with_interval_0(folder):
    same(run_changed_wave(folder, ('rise <> 0', 'rise = 0')),
         [(41, 271, 11111), (82, 271, 22222), (41, 542, 22222), (82, 542, 44444), (41, 813, 33333), (82, 813, 66666)])


def test_wave_with_other_limits(folder):
    same(run_changed_wave(folder, ('small > 99', 'small > 60'), ('large > 999', 'large > 1200')),
         waves(range(10, 61), range(100, 1201)))


def test_wave_sleeps_until_a_key(folder):
    with Terminal(folder, 'wave') as terminal:
        terminal.wait_for('Press a key ...')
        terminal.wait_for_state('S')
        terminal.type(' ')
        same(terminal.finish(), 0)


def test_digits_has_one_answer(folder):
    same(re.findall(r'ABCDEF = (\d+)', typein(folder, 'digits').out), ['946500'])


MISS = [7, 3]  # neither divides the other


def play(folder, *answers, clock=CLOCK):
    return typein(folder, '--clock', clock, 'guess', input=''.join(f'{answer}\n' for answer in answers))


def solutions(text):
    """Works each round's pair out from its clues, as a player would."""
    return [next([large, small] for large in range(1, 101) for small in range(1, large + 1) if large % small == 0
                 and sorted([large + small, large - small, large * small, large // small]) == sorted(map(int, clues.split())))
            for clues in re.findall(r'Round \d+:(.*)', text)]


def test_guess_alone(folder):
    set_up = 1, 'Ann', 100, 3
    first, second, _ = solutions(play(folder, *set_up, *MISS * 3).out)
    run = play(folder, *set_up, *first, *reversed(second), *MISS)
    same((run.status, run.out.count('Right!'), run.out.count('No, they were')), (0, 2, 1))
    same(lines(run.out)[-1], 'Ann: 2 of 3 right, thinking time 00:00:00')


def test_guess_is_won_lost_and_drawn(folder):
    set_up = 2, 'Ann', 'Bo', 100, 1
    anns, bos = solutions(play(folder, *set_up, *MISS * 2).out)
    for answers, result in ((anns + MISS, 'Ann wins with more hits.'), (MISS + bos, 'Bo wins with more hits.'),
                            (anns + bos, 'It is a draw.')):
        same(lines(play(folder, *set_up, *answers).out)[-1], result)


def test_guess_decides_a_tie_by_time(folder):
    for slow, winner in (0, 'Bo'), (1, 'Ann'):
        with Terminal(folder, 'guess') as terminal:
            terminal.wait_for('How many players')
            terminal.type('2\rAnn\rBo\r10\r1\r' + '7\r3\r' * slow)
            terminal.wait_until(lambda: terminal.text().count('One number?') > slow)
            time.sleep(2.1)  # the other player's answers are typed ahead, and take no time
            terminal.type('7\r3\r' * (2 - slow))
            same(terminal.finish(), 0)
            same(lines(terminal.text())[-1], f'{winner} wins on time.')


def test_guess_asks_again(folder):
    run = play(folder, 3, 'two', '', 1, ' ', 'Ann', 1, '1e99', '9' * 60, 10, 0, -1, 1, 11, 2.5, '1 0', '1,2', *MISS)
    same(run.status, 0)
    same([run.out.count(question) for question in ('How many players', 'Name of', 'Highest', 'How many rounds', 'One number')],
         [4, 2, 4, 3, 5])
    holds(run.out, 'Please give a whole number from 1 to 10.', 'Ann: 0 of 1 right')


def test_guess_repeats_only_under_the_same_clock(folder):
    answers = 1, 'Ann', 100, 8, *MISS * 8
    first = play(folder, *answers)
    same(play(folder, *answers), first)
    assert solutions(play(folder, *answers, clock='1989-11-01 12:00:01').out) != solutions(first.out)
