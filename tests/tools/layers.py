"""Checks that the includes of interp/ point one way, between folders and between headers."""
import graphlib
import re
import sys
from pathlib import Path

INTERP = Path(__file__).resolve().parents[2] / 'interp'

# The folders whose headers a folder includes, besides its own and base. Each edge must be in use.
USES: dict[str, str] = {
    'base': '',
    'number': '',
    'listing': 'number',
    'syntax': 'number listing syntax/microsoft syntax/ibasic',
    'syntax/microsoft': 'number listing syntax',
    'syntax/ibasic': 'syntax',
    'runtime': 'number',
    'vm': 'runtime',
    'compile': 'runtime syntax vm',
    'native': 'runtime vm native/x86',
    'native/x86': 'number runtime native',
    'pc': 'runtime',
    'io': 'number listing runtime pc',
    'host': 'pc',
    'workspace': 'syntax syntax/microsoft runtime vm compile native pc io host',
    'tools/intake': 'listing syntax workspace',
    'tools/check': 'syntax runtime vm compile workspace tools/intake',
    'tools/compare': 'listing runtime pc io host workspace tools/intake',
    'tools/prompt': 'listing syntax runtime host workspace tools/intake tools/check',
    'cli': 'listing native pc io host workspace tools/intake tools/check tools/compare tools/prompt',
}


def folder_of(name: str) -> str:
    return name.rpartition('/')[0]


def find_faults() -> list[str]:
    includes = {str(path.relative_to(INTERP)): re.findall(r'^\s*#\s*include "(.*)"', path.read_text('utf-8'), re.M)
                for path in sorted(INTERP.rglob('*.[ch]'))}
    faults = [f'interp/{name} may not include {header}' for name, headers in includes.items() for header in headers
              if folder_of(header) not in ['base', folder_of(name), *USES.get(folder_of(name), '').split()]]
    edges = {(folder_of(name), folder_of(header)) for name, headers in includes.items() for header in headers}
    faults += [f'{folder} no longer uses {other}' for folder, others in USES.items() for other in others.split()
               if (folder, other) not in edges]
    try:
        graphlib.TopologicalSorter(includes).prepare()
    except graphlib.CycleError as cycle:
        faults.append('headers include each other: ' + ', '.join(cycle.args[1]))
    return faults


sys.exit('\n'.join(find_faults()) or 0)
