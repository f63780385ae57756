"""What the fuzzers have found, cut down."""
import re

from harness import holds, run_listing, same


def test_a_wrong_next_in_a_sub_leaves_no_loose_jump(folder):
    listing = 'sub C\nfor p = 1 to 2\nnext e\n'
    run = run_listing(folder, listing)
    same(run.status, 1)
    holds(run.err, 'NEXT without FOR')
    same(re.findall(r'.*@0\b', run_listing(folder, listing, '--dump-bytecode').out), [])
