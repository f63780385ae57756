"""What the fuzzers have found, cut down."""
import re

from harness import holds, run_listing, same, typein


def test_a_wrong_next_in_a_sub_leaves_no_loose_jump(folder):
    listing = 'sub C\nfor p = 1 to 2\nnext e\n'
    run = run_listing(folder, listing)
    same(run.status, 1)
    holds(run.err, 'NEXT without FOR')
    same(re.findall(r'.*@0\b', run_listing(folder, listing, '--dump-bytecode').out), [])


def test_a_very_long_word_is_not_taken_for_a_number(folder):
    (folder / 'test.bas').write_text(f'def v[3{"I" * 100}]: int\n')
    run = typein(folder, 'check', 'test.bas')
    same(run.status, 1)
    holds(run.out, 'test.bas:1:', 'Syntax error')


def test_a_name_on_a_continued_line_is_checked(folder):
    (folder / 'test.bas').write_text('score = 1: score = score + 1\nPRINT score; _\n  scroe\n')
    run = typein(folder, 'check', '--dialect', 'qbasic', 'test.bas')
    holds(run.out, 'test.bas:2:', 'did you mean score instead of scroe')
