#!/usr/bin/env python3
"""Times each benchmark in typein and in whichever peers are installed, and prints ratios.

Usage: run.py [NAME]...    RUNS in the environment is the number of runs, of which the fastest counts
"""
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
TYPEIN = str(HERE.parents[1] / os.environ.get('BUILD', 'build') / 'typein')
RUNS = int(os.environ.get('RUNS', 5))
ENOUGH_SECONDS = 3  # a slow peer is not run again once it has had this long
PEERS = {'C': 'cc', 'LuaJIT': 'luajit', 'Lua': 'lua5.4', 'Brandy': 'brandy', 'yabasic': 'yabasic'}

Commands = dict[str, list[str]]


def compiled(source: Path, scratch: Path) -> list[str]:
    twin = scratch / f'{source.stem}-in-c'  # a file named wave would hide the bundled program
    subprocess.run(['cc', '-O2', '-o', twin, source, '-lm'], check=True)
    return [str(twin)]


def listing_of(name: str) -> str:
    """One that has no file here is a bundled program."""
    listing = HERE / f'{name}.bas'
    return str(listing) if listing.exists() else name


def commands_for(name: str, scratch: Path) -> Commands:
    twin = HERE / name
    # Brandy prints into a window, so its output is copied to a file.
    has_all_twins = twin.with_suffix('.bbc').exists()
    if has_all_twins:
        (scratch / 'spooling.bbc').write_text('*SPOOL spooled\n' + twin.with_suffix('.bbc').read_text())
    commands = {'typein': [TYPEIN, listing_of(name)], 'its VM': [TYPEIN, '--engine', 'vm', listing_of(name)],
                'C': compiled(twin.with_suffix('.c'), scratch) if shutil.which('cc') else [],
                'LuaJIT': ['luajit', f'{twin}.lua'], 'Lua': ['lua5.4', f'{twin}.lua'],
                'Brandy': ['brandy', '-quit', 'spooling.bbc'], 'yabasic': ['yabasic', f'{twin}.yab']}
    return {runner: command for runner, command in commands.items()
            if shutil.which(PEERS.get(runner, TYPEIN)) and (has_all_twins or PEERS.get(runner, 'cc') == 'cc')}


def fastest(commands: Commands, runs: int, scratch: Path) -> dict[str, float]:
    """Whole-process seconds. The commands take turns, and must all print the same numbers."""
    times: dict[str, list[float]] = {runner: [] for runner in commands}
    answers: dict[str, list[bytes]] = {}
    environment = {**os.environ, 'SDL_VIDEODRIVER': 'dummy'}
    for _ in range(runs):
        for runner, command in commands.items():
            if sum(times[runner]) > ENOUGH_SECONDS:
                continue
            started = time.perf_counter()
            out = subprocess.run(command, cwd=scratch, env=environment, stdin=subprocess.DEVNULL,
                                 capture_output=True, check=True).stdout
            times[runner].append(time.perf_counter() - started)
            answers[runner] = re.findall(rb'\d+', (scratch / 'spooled').read_bytes() if runner == 'Brandy' else out)
            if answers[runner] != answers['typein']:
                sys.exit(f'{" ".join(command)} printed {answers[runner]}, but typein {answers["typein"]}')
    return {runner: min(taken) for runner, taken in times.items()}


def peak_megabytes(listing: str) -> str:
    """As typein measures it: a child of Python would be charged for Python."""
    stats = subprocess.run([TYPEIN, '--stats', listing], stdin=subprocess.DEVNULL, capture_output=True, text=True).stderr
    found = re.search(r'([\d.]+) MB', stats)
    return found[1] if found else '?'


def print_row(*cells: str) -> None:
    print(f'| {cells[0]:14} |', *(f'{cell:>9} |' for cell in cells[1:]), flush=True)


def print_startup(scratch: Path) -> None:
    (scratch / 'end.bas').write_text('10 END\n')
    (scratch / 'empty.c').write_text('int main(void) { return 0; }\n')
    best = fastest({'typein': [TYPEIN, 'end.bas'], 'C': compiled(scratch / 'empty.c', scratch)}, 100 * RUNS, scratch)
    print(f'10 END takes {best["typein"] * 1000:.2f} ms, {best["typein"] / best["C"]:.2f} times an empty C program.')


def print_table(names: list[str], scratch: Path) -> None:
    ratios: dict[str, list[float]] = {}
    for name in names:
        best = fastest(commands_for(name, scratch), RUNS, scratch)
        own = best.pop('typein')
        if not ratios:
            print_row('Benchmark', 'typein ms', 'peak MB', *best)
            print('|---|' + '--:|' * (len(best) + 2))
        for runner, taken in best.items():
            ratios.setdefault(runner, []).append(taken / own)
        print_row(name, f'{own * 1000:.1f}', peak_megabytes(listing_of(name)), *(f'{taken / own:.2f}' for taken in best.values()))
    if names:
        print_row('geometric mean', '', '', *(f'{statistics.geometric_mean(each):.2f}' for each in ratios.values()))
        print()


def main() -> None:
    names = sys.argv[1:] or sorted(twin.stem for twin in HERE.glob('*.c'))
    print("Each runner's time as a multiple of typein's: above 1, typein is faster.\n")
    with tempfile.TemporaryDirectory() as folder:
        for has_all_twins in True, False:  # the others have one in C alone
            print_table([name for name in names if (HERE / f'{name}.bbc').exists() == has_all_twins], Path(folder))
        if shutil.which('cc'):
            print_startup(Path(folder))
    missing = [program for program in PEERS.values() if not shutil.which(program)]
    if missing:
        print('Not installed:', ', '.join(missing))


if __name__ == '__main__':
    main()
