#!/usr/bin/env python3
"""Runs seeded random programs in every way that typein can, and reports where the ways disagree.

Usage: differential.py COUNT [FIRST_SEED]    run that many, with build/typein or $BUILD/typein
       differential.py show SEED             print one
"""
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

import random_gw
import random_ibasic
import random_qbasic

WAYS = [['--engine', 'vm', '--no-optimize'], ['--engine', 'native'], ['--engine', 'auto']]


class Result(NamedTuple):
    status: int
    out: bytes
    err: bytes


def case_of(seed: int) -> tuple[str, list[str]]:
    """A listing, and the options to run it with."""
    random = Random(seed)
    if seed % 5 == 4:
        return random_qbasic.program(random), ['--dialect', 'qbasic']
    if seed % 2:
        return random_ibasic.program(random), ['--dialect', 'ibasic']
    return random_gw.program(random), ['--dialect', random.choice(['auto', 'auto', 'gw', '8k']),
                                       '--arithmetic', 'microsoft' if seed % 6 else 'ieee']


def without_detail(result: Result) -> Result:
    """A rule of the optimiser gives the same error on the same line, but may word the cause otherwise."""
    return result._replace(err=b' '.join(re.findall(rb'^[^:\n]+:(\d+):\d+: error: ([^:\n]*)', result.err, re.M)[:1][0])
                           if b': error: ' in result.err else result.err)


def compare_ways(typein: list[str], seed: int, folder: Path) -> str:
    """Gives 'ended' or 'failed' as the program did, or else says what differs."""
    listing, options = case_of(seed)
    (folder / 'random.bas').write_text(listing)

    def run(way: list[str]) -> Result:
        try:
            done = subprocess.run([*typein, *options, *way, 'random.bas'], cwd=folder, stdin=subprocess.DEVNULL,
                                  capture_output=True, timeout=60)
        except subprocess.TimeoutExpired:
            return Result(-1, b'', b'')
        return Result(done.returncode, done.stdout, done.stderr)

    expected = run(['--engine', 'vm'])
    if expected.status not in (0, 1) or b'Syntax error' in expected.err:
        return f'seed {seed} does not run: status {expected.status} {expected.err[:200]!r}'
    for way in WAYS:
        got = run(way)
        if without_detail(got) != without_detail(expected) if '--no-optimize' in way else got != expected:
            return f'seed {seed} differs with {" ".join(options + way)}'
    return 'failed' if expected.status else 'ended'


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if sys.argv[1] == 'show':
        print(case_of(int(sys.argv[2]))[0], end='')
        return 0
    typein = Path(__file__).resolve().parents[2] / os.environ.get('BUILD', 'build') / 'typein'
    count, first = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            outcome = compare_ways([str(typein)], seed, Path(folder))
            tally[outcome] += 1
            if outcome.startswith('seed'):
                print(outcome, flush=True)
    wrong = count - tally['ended'] - tally['failed']
    print(f'{count} programs: {tally["ended"]} ran to their end, {tally["failed"]} to an error, {wrong} disagree')
    return 1 if wrong else 0


if __name__ == '__main__':
    sys.exit(main())
