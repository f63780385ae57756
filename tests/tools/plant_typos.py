"""Measures `typein check`: its false alarms on listings that run cleanly, and its hits on typos planted in them.

    plant_typos.py FOLDER... [--typos N] [--seed N] [--show KIND] [--qbasic]

Each copy of a listing gets one typo. It is a hit if check reports something new on that line, or for a lost loop
statement anywhere. The fix is right if the hint there names what was typed over.
"""
import argparse
import os
import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
TYPEIN = str(ROOT / os.environ.get('BUILD', 'build') / 'typein')
ANSWERS = b'1\nY\n2\nN\n3\nYES\n12\nNO\n' * 4
KEYS = ['QWERTYUIOP', 'ASDFGHJKL', 'ZXCVBNM']
TABLE = (ROOT / 'interp/base/keyword_table.h').read_text()
GW_WORDS = set(re.findall(r'KEYWORD\(\w+, "([A-Z$]+)\(?", \w+, IS_(?!UNRESERVED)', TABLE))
QBASIC_WORDS = set(re.findall(r'KEYWORD\(\w+, "([A-Z$]+)\(?", .*, IS_[^,]*\)$', TABLE, re.M))
IBASIC_WORDS = set('PRINT IF THEN ELSE ELSEIF ENDIF FOR TO STEP NEXT DO UNTIL WHILE ENDWHILE SELECT CASE DEFAULT '
                   'ENDSELECT DEF CONST INT DOUBLE FLOAT STRING DECLARE SUB RETURN END INPUT GOTO LABEL LEN VAL MID$ '
                   'STR$ LTRIM$ CHR$ INKEY$ SQRT OPENCONSOLE CLOSECONSOLE'.split())
NAME = r'(?<![\w.&])[A-Za-z][\w.]*[$%!#]?'
NUMBER = r'(?<![\w.&])\d*\.?\d+'


class Listing(NamedTuple):
    path: Path
    lines: list[str]
    code: list[str]  # the lines with the insides of strings, comments and DATA blanked
    keywords: set[str]
    names: list[str]  # in upper case, once for each use
    numbers: set[int]  # of its lines


class Typo(NamedTuple):
    start: int
    end: int
    text: str
    meant: str = ''  # what a right hint names


class Finding(NamedTuple):
    line: int
    severity: str
    message: str
    hint: str


Planter = Callable[[Listing, int, random.Random], Iterator[Typo]]


def runs_cleanly(path: Path) -> bool:
    """It prints something, and ends or uses up its answers within a second without an error."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copyfile(path, Path(folder) / 'RUN_ME.BAS')
        try:
            run = subprocess.run([TYPEIN, 'run', '--clock', '1989-11-01 12:00:00', 'RUN_ME.BAS'], cwd=folder,
                                 input=ANSWERS, capture_output=True, timeout=1, check=False)
        except subprocess.TimeoutExpired:
            return False
    return run.returncode in (0, 3) and bool(run.stdout.strip())


def blank_text(line: str) -> str:
    def blank(match: re.Match[str]) -> str:
        kept = re.match(r'(?i)"|REM|DATA|', match[0])
        assert kept
        closed = len(match[0]) > 1 and match[0][0] == match[0][-1] == '"'
        return kept[0].ljust(len(match[0]) - closed) + '"' * closed
    return re.sub(r'''(?i)"[^"]*"?|'.*|^#!.*|\bREM\b.*|\bDATA\b(?:"[^"]*"|[^:])*''', blank, line)


def read_listing(path: Path, is_qbasic: bool) -> Listing:
    lines = subprocess.run([TYPEIN, 'list', str(path)], capture_output=True, check=False).stdout.decode().split('\n')
    code = [blank_text(line) for line in lines]
    numbers = {int(match[0]) for line in code if (match := re.match(r'\d+', line))}
    keywords = QBASIC_WORDS if is_qbasic else GW_WORDS if numbers else IBASIC_WORDS
    names = [word for word in re.findall(NAME, '\n'.join(code).upper()) if word not in keywords]
    return Listing(path, lines, code, keywords, names, numbers)


def check(paths: list[Path]) -> list[list[Finding]]:
    found: dict[str, list[Finding]] = {str(path): [] for path in paths}
    text = subprocess.run([TYPEIN, 'check', *found], capture_output=True, check=False).stdout.decode()
    for match in re.finditer(r'^(\S.*?):(\d+):\d+: (error|warning): (.*)\n.*\n.*\n(?:  hint: (.*))?', text, re.M):
        found[match[1]].append(Finding(int(match[2]), match[3], match[4], match[5] or ''))
    return list(found.values())


def mistype(word: str, chance: random.Random) -> str:
    """Loses, doubles or swaps a letter, or hits the next key or any other, instead or as well."""
    at = chance.choice([index for index, letter in enumerate(word) if letter.isalpha()])
    letter = word[at].upper()
    row = next(row for row in KEYS if letter in row)
    near = row[max(0, row.index(letter) - 1):row.index(letter) + 2].replace(letter, '')
    other = chance.choice(chance.choice([near, ''.join(KEYS)]))
    other = other.lower() if word[at].islower() else other
    before, after = word[:at], word[at + 1:]
    swapped = before + after[0] + word[at] + after[1:] if after[:1].isalpha() else word
    return chance.choice([before + after, before + word[at] * 2 + after, swapped, before + other + after,
                          before + word[at] + other + after])


def mix_up(word: str, chance: random.Random) -> str:
    twins = {'0': 'OOo', '1': 'llI', 'O': '0', 'o': '0', 'I': '1l', 'l': '1'}
    places = [index for index, character in enumerate(word) if character in twins]
    if not places:
        return word
    at = chance.choice(places)
    return word[:at] + chance.choice(twins[word[at]]) + word[at + 1:]


def retype(change: Callable[[str, random.Random], str], is_wanted: Callable[[Listing, str], bool]) -> Planter:
    """A typo that gives another word of the listing or the dialect is left out, since it may well be valid."""
    def plant(listing: Listing, index: int, chance: random.Random) -> Iterator[Typo]:
        for match in re.finditer(NAME, listing.code[index]):
            if is_wanted(listing, match[0].upper()):
                typed = change(match[0], chance)
                if typed.upper() not in listing.keywords and typed.upper() not in listing.names:
                    yield Typo(*match.span(), typed, match[0])
    return plant


def is_keyword(listing: Listing, word: str) -> bool:
    return word in listing.keywords


def is_name(shortest: int) -> Callable[[Listing, str], bool]:
    return lambda listing, word: len(re.sub(r'[^A-Z]', '', word)) >= shortest and listing.names.count(word) > 2


def digits(pattern: str) -> Planter:
    def plant(listing: Listing, index: int, chance: random.Random) -> Iterator[Typo]:
        for match in re.finditer(pattern, listing.code[index]):
            if mix_up(match[1], chance) != match[1]:
                yield Typo(*match.span(1), mix_up(match[1], chance), match[1])
    return plant


def jump(listing: Listing, index: int, chance: random.Random) -> Iterator[Typo]:
    for targets in re.finditer(r'(?i)\b(?:GOTO|GOSUB|THEN|ELSE|RESTORE|RESUME) *[1-9][\d, ]*', listing.code[index]):
        for match in re.finditer(r'\d+', targets[0]):
            at, digit = chance.randrange(len(match[0])), chance.choice('0123456789')
            before, after = match[0][:at], match[0][at + 1:]
            typed = chance.choice([before + after, before + digit + after, before + digit + match[0][at:],
                                   before + after[:1] + match[0][at] + after[1:]])
            if listing.numbers and 0 < int(typed or 0) < 65530 and int(typed) not in listing.numbers:
                yield Typo(targets.start() + match.start(), targets.start() + match.end(), typed, match[0])


def replace(*rules: tuple[str, str]) -> Planter:
    """Each rule is a pattern, and what takes the place of its first group."""
    def plant(listing: Listing, index: int, _: random.Random) -> Iterator[Typo]:
        for pattern, text in rules:
            for match in re.finditer(pattern, listing.code[index], re.I):
                yield Typo(*match.span(1), match.expand(text))
    return plant


def counter(listing: Listing, index: int, chance: random.Random) -> Iterator[Typo]:
    for match in re.finditer(rf'(?i)\bNEXT +(?!ELSE)({NAME})', listing.code[index]):
        yield Typo(*match.span(1), chance.choice([name for name in 'IJKXYN' if name != match[1][0].upper()]), match[1])


START = r'(?:^\d* *|: *)'
END = r'(?= *(?::|$))'
KINDS: dict[str, Planter] = {
    'misspelt keyword': retype(mistype, is_keyword),
    'misspelt name': retype(mistype, is_name(3)),
    'mix-up in a keyword': retype(mix_up, is_keyword),
    'mix-up in a name': retype(mix_up, is_name(2)),
    'mix-up in a number': digits(rf'(?<=.)({NUMBER})'),
    'mix-up in a line\'s number': digits(r'^(\d+)'),
    'jump to a missing line': jump,
    'lost loop statement': replace((rf'{START}(NEXT\b[^:,]*?|WEND|ENDWHILE|UNTIL\b.*?|DO){END}', ''),
                                   (rf'{START}((?:FOR|WHILE)\b[^:]*?){END}', '')),
    'wrong counter': counter,
    'type mismatch': replace((rf'{START}[A-Z]\w* *= *(\d+){END}', r'"\1"'), (rf'\$ *(?:=|<>) *("[^"]*")', '5'),
                             (r'\b(?!CHR|STR|MID|LEFT|RIGHT|INKEY|TIME|DATE|SPACE|INPUT)[A-Z]\w*(\$) *[=+)]', ''),
                             (rf'{START}[A-Z]\w*() *= *\d', '$')),
    'punctuation': replace((r'(\))', ''), (r'[^ \w](\()', ''), (r'(\))', '))'), (r'(\bTHEN) +[A-Z]', ''),
                           (rf'{START}[A-Z]\w*(=)', '-'), (r'[\w)](\*)', '**'), (r'\bIF\b[^"]*" *(") *THEN', ''),
                           (r'= *\d+(:) *[A-Z]', ';')),
    'unsupported feature': replace((r'^\d+ (CLS|BEEP)\b', 'Q=USR(0)'), (r'^\d+ (PRINT) *$', 'CALL Q'),
                                   (r'^\d+ (COLOR)\b', 'CALL Q:COLOR')),
}


def measure(kind: str, listings: list[Listing], folder: Path, options: argparse.Namespace) -> str:
    chance = random.Random(f'{options.seed} {kind}')
    planted: list[tuple[Listing, int, Typo]] = []
    for _ in range(options.typos * 2000):
        listing = chance.choice(listings)
        index = chance.randrange(len(listing.lines))
        if typos := list(KINDS[kind](listing, index, chance)):
            planted.append((listing, index, chance.choice(typos)))
        if len(planted) == options.typos:
            break
    paths = []
    for number, (listing, index, typo) in enumerate(planted):
        line = listing.lines[index][:typo.start] + typo.text + listing.lines[index][typo.end:]
        line += 'REM' * line.strip().isdigit()
        for name, text in ('before', listing.lines[index]), ('after', line):
            paths.append(folder / f'{number}-{name}.bas')
            paths[-1].write_text('\n'.join([*listing.lines[:index], text, *listing.lines[index + 1:]]), 'utf-8')
    found = check(paths) if paths else []
    hits = errors = fixes = 0
    for (listing, index, typo), before, after, path in zip(planted, found[::2], found[1::2], paths[1::2]):
        new = [each for each in after if each not in before and (each.line == index + 1 or 'lost' in kind)]
        is_fixed = any(f'MEAN {typo.meant.upper()}' in each.hint.upper() for each in new)
        hits += bool(new)
        errors += any(each.severity == 'error' for each in new)
        fixes += is_fixed
        if options.show and options.show in kind and not (is_fixed if typo.meant and options.fixes else new):
            line = path.read_text('utf-8').split('\n')[index][max(0, typo.start - 30):typo.end + 25]
            print(f'  {listing.path.name}: {typo.text!r} in {line!r}', *[each.hint for each in new])
    shares = [f'{count / len(planted):.1%}' if planted else '' for count in (hits, errors, fixes)]
    has_fix = any(typo.meant for _, _, typo in planted)
    return f'| {kind} | {len(planted)} | {shares[0]} | {shares[1]} | {shares[2] if has_fix else ""} |'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument('folders', nargs='+', type=Path, metavar='FOLDER')
    parser.add_argument('--typos', type=int, default=500, help='how many of each kind')
    parser.add_argument('--seed', type=int, default=1)
    parser.add_argument('--show', metavar='KIND', help='print the misses of the kinds that hold this word, or "alarms"')
    parser.add_argument('--fixes', action='store_true', help='count a wrong fix as a miss to print')
    parser.add_argument('--qbasic', action='store_true', help="the listings have QBasic's keywords")
    options = parser.parse_args()
    files = {path.read_bytes(): path for folder in options.folders for path in sorted(folder.rglob('*'))
             if path.suffix.lower() in ('.bas', '.iba') and path.is_file()}
    sound = [path for path in files.values() if runs_cleanly(path)]
    found = check(sound)
    alarms = [[each for each in own if 'is not supported' not in each.message] for own in found]
    gravest = [min((each.severity for each in own), default='') for own in alarms]
    print(f'{len(sound)} of {len(files)} different listings run cleanly. Unsupported features aside, '
          f'{gravest.count("error")} get an error and {gravest.count("warning")} only warnings; '
          f'{sum(bool(own) for own in found) - sum(bool(own) for own in alarms)} more use such a feature.')
    for path, own in zip(sound, alarms if options.show == 'alarms' else []):
        for each in own:
            print(f'  {path}:{each.line}: {each.severity}: {each.message}')
    listings = [read_listing(path, options.qbasic) for path in sound]
    print('| Typo | Planted | Reported | As an error | Right fix |\n|---|---|---|---|---|')
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            print(measure(kind, listings, Path(folder), options), flush=True)


if __name__ == '__main__':
    main()
