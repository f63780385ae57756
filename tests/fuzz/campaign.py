"""Usage: campaign.py SECONDS [TARGET]...

Runs the fuzzers that `make fuzz` built, one after another, seeded from the tests and the bundled programs.
"""
import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get('BUILD', 'build') / 'fuzz'
NUMBERS = [b'0', b'-1.5', b'12345.678', b'1e-20', b'9.995e37']


def seeds(target: str) -> Iterator[bytes]:
    for path in [*ROOT.glob('tests/language/**/*.bas'), *ROOT.glob('programs/*.bas')]:
        source = path.read_bytes()
        listing = re.sub(rb" *' (expect|input|error|options|status):.*", b'', source)
        if target == 'using':
            for picture in re.findall(rb'(?i)using\W*?"([^"\n]*)', listing):
                yield from (number + b' ' + picture for number in NUMBERS)
        elif target == 'tune':
            yield b'\n'.join(re.findall(rb'PLAY *"([^"\n]*)', listing))
        elif target == 'draw':
            yield from (mode + b'\n'.join(re.findall(rb'DRAW *"([^"\n]*)', listing)) for mode in (b'\x11', b'\x07'))
        elif target == 'compare':
            yield listing + b'\0' + b'\n'.join(re.findall(rb"' expect: ?(.*)", source))
        else:
            yield listing
        if target == 'intake':
            yield listing.replace(b'\n', b' ')
            yield listing.replace(b' ', b'')
            yield listing.decode(errors='replace').encode('utf-16')
    if target == 'intake':
        yield from (mark + b'\x0a\x12\x0a\x00\x91\x20\x0f\x2a\x00\x00\x00' for mark in (b'\xff', b'\xfe'))


def write_keywords(path: Path) -> None:
    """The names of statements and built-ins, which random changes would be slow to spell."""
    sources = ''.join(source.read_text('utf-8') for source in ROOT.glob('interp/**/*.[ch]'))
    path.write_text('\n'.join(sorted(set(re.findall(r'"[A-Z]{2,}\$?"', sources)))) + '\n')


def fuzz(target: str, seconds: int) -> bool:
    folder = BUILD / target
    (folder / 'corpus').mkdir(parents=True, exist_ok=True)
    for seed in seeds(target):
        (folder / 'corpus' / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    write_keywords(folder / 'keywords')
    with open(folder / 'log', 'w') as log:
        status = subprocess.call([BUILD / f'fuzz-{target}', 'corpus', f'-max_total_time={seconds}', '-dict=keywords',
                                  '-max_len=2048', '-timeout=20', '-close_fd_mask=3'],
                                 cwd=folder, stdout=log, stderr=log,
                                 env={'UBSAN_OPTIONS': 'print_stacktrace=1', **os.environ})
    last_line = (folder / 'log').read_text(errors='replace').splitlines()[-1]
    print(f'{target}: ' + (f'FAILED; the report and the input are in {folder}' if status else last_line), flush=True)
    return not status


if len(sys.argv) < 2 or not sys.argv[1].isdigit():
    sys.exit(__doc__)
targets = sys.argv[2:] or sorted(path.stem for path in ROOT.glob('tests/fuzz/*.c'))
sys.exit(not all([fuzz(target, int(sys.argv[1])) for target in targets]))
