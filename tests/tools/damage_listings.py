"""Measures the intake: damages listings as web pages do, and counts those that typein restores.

    damage_listings.py DIALECT PATH... [--every N] [--first N] [--trials N] [--only DAMAGE] [--show]

DIALECT is gw for numbered listings, or another that --dialect takes. typein is not told it. A listing is restored if
every line of code comes back, comments and runs of blanks aside. One without line numbers must run without an error
to be used, and also counts as restored if it prints the same. Most QBasic needs a player, so it is only checked.
"""
import argparse
import os
import random
import re
import subprocess
import tempfile
import textwrap
from collections.abc import Callable
from pathlib import Path

TYPEIN = Path(__file__).resolve().parents[2] / os.environ.get('BUILD', 'build') / 'typein'
Damage = Callable[[list[str], random.Random], str]


def listed(file: bytes, *options: str) -> tuple[list[str], str]:
    run = subprocess.run([TYPEIN, 'list', *options, '-'], input=file, capture_output=True, check=False)
    return re.sub('^#!.*\n', '', run.stdout.decode()).split('\n')[:-1], run.stderr.decode()


def output_of(text: str, *options: str) -> bytes | None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, 'test.bas').write_text(text)
        try:
            run = subprocess.run([TYPEIN, 'run', '--clock', '1990-01-01 12:00:00', *options, 'test.bas'], cwd=folder,
                                 input=b'3\n' * 20, capture_output=True, check=False, timeout=10)
        except subprocess.TimeoutExpired:
            return None
    return None if run.returncode else run.stdout


def has_errors(text: str, *options: str) -> bool:
    run = subprocess.run([TYPEIN, 'check', *options, '-'], input=text.encode(), capture_output=True, check=False)
    return run.returncode < 0 or b': error: ' in run.stdout + run.stderr


def code_of(lines: list[str], is_qbasic: bool) -> list[str]:
    bare = [re.sub(r'''(?i)("[^"]*"?)|(?:'|\bREM\b).*''', r'\1', line) for line in lines]
    return statements_of(bare) if is_qbasic else [plain(line) for line in bare if line.strip(' 0123456789')]


def plain(code: str) -> str:
    return ' '.join(code.split()).replace('GO TO', 'GOTO')


def statements_of(code: list[str]) -> list[str]:
    """QBasic reads a colon as it does a line's end, except after IF, and where it makes a label of a sub's name.
    A line's number means nothing without a jump to it, or ERL."""
    whole = '\n'.join(code).replace(' _\n', ' ')
    for sub in set(re.findall(r'(?i)\bSUB +([\w.]+)', whole)):
        whole = re.sub(rf'(?im)^ *({re.escape(sub)}) *:', r'LABEL \1:', whole)
    has_erl = re.search(r'(?i)\bERL\b', whole)
    targets = re.findall(r'\d+', ' '.join(re.findall(r'(?i)(?:GO ?TO|GOSUB|THEN|ELSE|RE[A-Z]+|RUN)[ \d,]+', whole)))
    parts = re.findall(r'(?im)^ *(?:\d+|ELSE\b|ELSEIF\b.*?\bTHEN\b)|(?:"[^"\n]*"?|\bIF\b.*|[^:\n])+', whole)
    return [part for part in map(plain, parts) if part and (has_erl or part in targets or not part.isdigit())]


def wrapped(text: str, width: int) -> str:
    return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)


def flat(lines: list[str]) -> str:
    return ' '.join(line.strip() for line in lines if line)


def wrap_one(lines: list[str], _: random.Random) -> str:
    longest = max(lines, key=len)
    return '\n'.join(wrapped(line, max(40, len(line) * 2 // 3)) if line is longest else line for line in lines)


def stray_breaks(text: str, chance: random.Random) -> str:
    """At four blanks, and every other time inside a keyword too."""
    blanks = [match.start() for match in re.finditer(r'(?<=\S) (?=\S)', text)]
    for at in chance.sample(blanks, min(4, len(blanks))):
        text = f'{text[:at]}\n{text[at + 1:]}'
    words = list(re.finditer(r'(?i)\b(print|until|endif|next|return|declare|then|else|while|def|sub|for|goto)\b', text))
    if words and chance.random() < 0.5:
        word = chance.choice(words)
        at = chance.randrange(word.start() + 1, word.end())
        text = f'{text[:at]}\n{text[at:]}'
    return text


def typeset(line: str) -> str:
    def curl(match: re.Match[str]) -> str:
        return f'“{match[1]}”' if match[1] is not None else {'-': '–', ' ': '\xa0'}.get(match[0], match[0])
    return re.sub(r'''(?i)"([^"]*)"|".*|'.*|\b(?:REM|DATA)\b.*|[- ]''', curl, line)


DAMAGES: dict[str, Damage] = {
    'all line breaks lost': lambda lines, _: flat(lines),
    'the same, then wrapped at 72 columns': lambda lines, _: wrapped(flat(lines), 72),
    'the same, with stray breaks instead': lambda lines, chance: stray_breaks(flat(lines), chance),
    'half of the line breaks lost': lambda lines, chance: ''.join(line + chance.choice(' \n') for line in lines),
    'stray breaks': lambda lines, chance: stray_breaks('\n'.join(lines), chance),
    'wrapped at 60 columns': lambda lines, _: '\n'.join(wrapped(line, 60) for line in lines),
    'cut at column 80': lambda lines, _: '\n'.join(part for line in lines for part in re.findall('.{1,80}|^$', line)),
    'one long line wrapped in two': wrap_one,
    'curly quotes, dashes and hard spaces': lambda lines, _: '\n'.join(map(typeset, lines)),
}


def sound_listings(paths: list[Path], dialect: str) -> list[list[str]]:
    """The different listings of the dialect that load without a note."""
    files = (file for path in paths for file in sorted([path, *path.rglob('*')]) if file.suffix.lower() == '.bas')
    loaded = (listed(file.read_bytes(), *([] if dialect == 'gw' else ['--dialect', dialect])) for file in files)
    return list({'\n'.join(lines): lines for lines, notes in loaded
                 if lines and all(line[:1].isdigit() for line in lines) == (dialect == 'gw') and not notes}.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument('dialect', metavar='DIALECT')
    parser.add_argument('paths', type=Path, nargs='+', metavar='PATH')
    parser.add_argument('--every', type=int, default=1, metavar='N', help='take every Nth of the different listings')
    parser.add_argument('--first', type=int, default=0, metavar='N', help='start at this one, counting from 0')
    parser.add_argument('--trials', type=int, default=1, metavar='N', help='repeat each random damage so often')
    parser.add_argument('--only', default='', metavar='DAMAGE', help='do only the damages that start with this word')
    parser.add_argument('--show', action='store_true', help='print the misses')
    options = parser.parse_args()
    chosen = sound_listings(options.paths, options.dialect)[options.first::options.every]
    is_run, is_checked = options.dialect == 'ibasic', options.dialect == 'qbasic'
    cases = [(lines, output_of('\n'.join(lines), '--dialect', options.dialect) if is_run else None)
             for lines in chosen if not is_checked or
             not (has_errors('\n'.join(lines), '--dialect', options.dialect) or has_errors('\n'.join(lines)))]
    cases = [case for case in cases if not is_run or case[1] is not None]
    print(len(cases), 'listings\n')
    print('| Damage | Cases | Restored | Of those, with a warning | Wrong, without a warning |')
    print('|---|--:|--:|--:|--:|')
    for name, damage in DAMAGES.items():
        changed = restored = warned = silent = 0
        for lines, output in cases if name.startswith(options.only) else []:
            text = '\n'.join(lines)
            chance = random.Random(text)
            for damaged in sorted({damage(lines, chance) for _ in range(options.trials)} - {text}):
                result, notes = listed(damaged.encode())
                wanted, got = code_of(lines, is_checked), code_of(result, is_checked)
                printed = output if got == wanted or output is None else output_of(damaged)
                is_right = got == wanted or (output is not None and printed == output)
                is_loud = bool(re.search(': (warning|error): ', notes)) or (output is not None and printed is None)
                if is_checked and has_errors(damaged):  # as when the lines are right, but taken for another dialect
                    is_right, is_loud = False, True
                changed += 1
                restored += is_right
                warned += is_right and is_loud
                silent += not is_right and not is_loud
                if options.show and not is_right:
                    print(' ' if is_loud else '!', [line for line in wanted if line not in got][:2],
                          [line for line in got if line not in wanted][:2] if got else notes)
        if changed:
            print(f'| {name} | {changed} | {restored} | {warned} | {silent} |', flush=True)


if __name__ == '__main__':
    main()
