"""Measures the intake: damages numbered listings as web pages do, and counts those that `typein list` restores.

    damage_listings.py FOLDER [--every N] [--show DAMAGE]

A listing is restored if every line of code comes back, comments and runs of blanks aside.
"""
import argparse
import random
import re
import subprocess
import textwrap
from collections.abc import Callable
from pathlib import Path

from plant_typos import TYPEIN

Damage = Callable[[list[str], random.Random], str]


def listed(file: bytes) -> tuple[list[str], str]:
    run = subprocess.run([TYPEIN, 'list', '-'], input=file, capture_output=True, check=False)
    return run.stdout.decode().split('\n')[:-1], run.stderr.decode()


def code_of(lines: list[str]) -> list[str]:
    bare = (re.sub(r'''(?i)("[^"]*"?)|(?:'|\bREM\b).*''', r'\1', line) for line in lines)
    return [' '.join(line.split()) for line in bare if line.strip(' 0123456789')]


def wrapped(text: str, width: int) -> str:
    return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)


def wrap_one(lines: list[str], _: random.Random) -> str:
    longest = max(lines, key=len)
    return '\n'.join(wrapped(line, max(40, len(line) * 2 // 3)) if line is longest else line for line in lines)


def typeset(line: str) -> str:
    def curl(match: re.Match[str]) -> str:
        return f'“{match[1]}”' if match[1] is not None else {'-': '–', ' ': '\xa0'}.get(match[0], match[0])
    return re.sub(r'''(?i)"([^"]*)"|".*|'.*|\b(?:REM|DATA)\b.*|[- ]''', curl, line)


DAMAGES: dict[str, Damage] = {
    'all line breaks lost': lambda lines, _: ' '.join(lines),
    'the same, then wrapped at 72 columns': lambda lines, _: wrapped(' '.join(lines), 72),
    'half of the line breaks lost': lambda lines, chance: ''.join(line + chance.choice(' \n') for line in lines),
    'wrapped at 60 columns': lambda lines, _: '\n'.join(wrapped(line, 60) for line in lines),
    'cut at column 80': lambda lines, _: '\n'.join(part for line in lines for part in re.findall('.{1,80}', line)),
    'one long line wrapped in two': wrap_one,
    'curly quotes, dashes and hard spaces': lambda lines, _: '\n'.join(map(typeset, lines)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument('folder', type=Path, metavar='FOLDER')
    parser.add_argument('--every', type=int, default=5, metavar='N', help='take every Nth of the different listings')
    parser.add_argument('--show', metavar='DAMAGE', help='print the misses of the damages that hold this word')
    options = parser.parse_args()
    files = (listed(path.read_bytes()) for path in sorted(options.folder.rglob('*')) if path.suffix.lower() == '.bas')
    sound = {'\n'.join(lines): lines for lines, notes in files if lines and lines[0][:1].isdigit() and not notes}
    print('| Damage | Listings changed by it | Restored | Wrong, without a warning |\n|---|---|---|---|')
    for name, damage in DAMAGES.items():
        changed = restored = silent = 0
        for text, lines in list(sound.items())[::options.every]:
            if (damaged := damage(lines, random.Random(text))) == text:
                continue
            result, notes = listed(damaged.encode())
            wanted, got = code_of(lines), code_of(result)
            changed += 1
            restored += got == wanted
            silent += got != wanted and not re.search(': (warning|error): ', notes)
            if got != wanted and options.show and options.show in name:
                print(' ', [line for line in wanted if line not in got][:2], [line for line in got if line not in wanted][:2])
        print(f'| {name} | {changed} | {restored} | {silent} |', flush=True)


if __name__ == '__main__':
    main()
