"""Checks that the includes of interp/ point one way, between folders and between headers."""
import graphlib
import re
import sys
from pathlib import Path

INTERP = Path(__file__).resolve().parents[2] / 'interp'

# A folder may include those that it rests on, and whatever they may include.
RESTS_ON: dict[str, list[str]] = {
    'base': [],
    'number': ['base'],
    'listing': ['number'],
    'syntax': ['listing'],
    'intake': ['syntax'],
    'console': ['base'],
    'runtime': ['console', 'number'],
    'vm': ['runtime'],
    'compile': ['vm', 'syntax'],
    'native': ['vm'],
    'check': ['compile', 'intake'],
    'workspace': ['check', 'native'],
    'compare': ['workspace'],
    'prompt': ['compare'],
    'cli': ['prompt'],
}


def may_include(folder: str, other: str) -> bool:
    return folder == other or any(may_include(lower, other) for lower in RESTS_ON.get(folder, []))


def find_faults() -> list[str]:
    includes = {str(path.relative_to(INTERP)): re.findall(r'^\s*#\s*include "(.*)"', path.read_text('utf-8'), re.M)
                for path in sorted(INTERP.glob('*/*.[ch]'))}
    faults = [f'interp/{name} may not include {header}' for name, headers in includes.items() for header in headers
              if not may_include(name.split('/')[0], header.split('/')[0])]
    try:
        graphlib.TopologicalSorter(includes).prepare()
    except graphlib.CycleError as cycle:
        faults.append('headers include each other: ' + ', '.join(cycle.args[1]))
    return faults


sys.exit('\n'.join(find_faults()) or 0)
