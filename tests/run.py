#!/usr/bin/env python3
"""Runs all tests, or those whose name holds one of the arguments.

language/**/*.bas are programs, run on each engine, that say in comments what must happen:

    ' expect: a line of output      ' input: a line typed      ' options: --dialect gw
    ' error: a part of standard error                          ' status: 1

commands/*.py hold functions named test_*, each given an empty folder to work in.
"""
import difflib
import importlib
import os
import re
import shlex
import sys
import tempfile
import traceback
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

sys.dont_write_bytecode = True
from harness import CLOCK, ENGINES, ROOT, Skip, holds, lines, run_listing, same  # noqa: E402


def run_program(path, engine, folder):
    source = path.read_text(encoding='utf-8')

    def said(word):
        return re.findall(f"' {word}: ?(.*)", source)

    assert said('expect') or said('error'), 'the test expects nothing'
    run = run_listing(folder, source, '--engine', engine, '--clock', CLOCK, '--display', 'none',
                      *shlex.split(' '.join(said('options'))),
                      input=''.join(line + '\n' for line in said('input')))
    changes = list(difflib.unified_diff(lines('\n'.join(said('expect'))), lines(run.out), 'wanted', 'got', lineterm=''))
    assert not changes, '\n'.join([*changes, run.err])
    holds(run.err, *said('error'))
    if not said('error'):
        same(run.err, '')
    same(run.status, int(said('status')[0]) if said('status') else 0)


def all_tests():
    tests = ROOT / 'tests'
    for path in sorted(tests.glob('language/**/*.bas')):
        for engine in ENGINES:
            yield f'{path.relative_to(tests)} [{engine}]', partial(run_program, path, engine)
    for path in sorted(tests.glob('commands/*.py')):
        for name, test in vars(importlib.import_module(f'commands.{path.stem}')).items():
            if name.startswith('test_'):
                yield f'{path.relative_to(tests)} {name}', test


def outcome_of(name, test):
    with tempfile.TemporaryDirectory() as folder:
        try:
            test(Path(folder))
        except Skip as reason:
            print(f'skipped {name}: {reason}')
            return 'skipped'
        except Exception:
            print(f'FAILED {name}\n{traceback.format_exc(limit=-2)}')
            return 'failed'
    return 'passed'


def main():
    chosen = [(name, test) for name, test in all_tests() if any(part in name for part in sys.argv[1:] or [''])]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda pair: outcome_of(*pair), chosen))
    skipped = f", {outcomes.count('skipped')} skipped" if 'skipped' in outcomes else ''
    print(f"{outcomes.count('passed')} passed, {outcomes.count('failed')} failed{skipped}")
    return 'failed' in outcomes or not chosen


sys.exit(main())
