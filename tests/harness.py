"""What the tests share: running typein in a scratch folder, and comparing results."""
import os
import shlex
import subprocess
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get('BUILD', 'build')
# EMULATOR runs a binary built for another processor, as in "qemu-aarch64 -L /usr/aarch64-linux-gnu".
EMULATOR = shlex.split(os.environ.get('EMULATOR', ''))
TYPEIN = [*EMULATOR, str(BUILD / 'typein')]
ENGINES = ['vm'] if EMULATOR or os.uname().machine != 'x86_64' else ['vm', 'native']
CLOCK = '1989-11-01 12:00:00'
PATIENCE = 60  # seconds; only a hang comes near it
SANITIZED = b'__asan_init' in (BUILD / 'typein').read_bytes()
# A status of their own, so that a sanitizer's report cannot pass for a BASIC error.
SANITIZER_OPTIONS = {'ASAN_OPTIONS': 'exitcode=99:allocator_may_return_null=1',
                     'LSAN_OPTIONS': f'print_suppressions=0:suppressions="{ROOT}/tests/foreign_leaks.txt"',
                     'UBSAN_OPTIONS': 'exitcode=99:halt_on_error=1:print_stacktrace=1'}

Run = namedtuple('Run', 'status out err')


class Skip(Exception):
    """Raised by a test that this build cannot run."""


def environment(folder, **more):
    """Keeps a test away from the user's history, recovery files and settings."""
    kept = {name: value for name, value in os.environ.items()
            if name not in ('NO_COLOR', 'VISUAL', 'EDITOR', 'INPUTRC', 'DISPLAY', 'WAYLAND_DISPLAY', 'TMUX')}
    return {**kept, 'HOME': str(folder), 'XDG_STATE_HOME': str(folder / 'state'), 'LC_ALL': 'C.UTF-8',
            'SDL_AUDIODRIVER': 'dummy', **SANITIZER_OPTIONS, **more}


def typein(folder, *arguments, input='', ulimit='', **more):
    """Runs it to its end, if need be within a limit of the shell's, such as '-v 100000'."""
    limited = ['sh', '-c', f'ulimit {ulimit} && exec "$@"', 'sh'] if ulimit else []
    done = subprocess.run([*limited, *TYPEIN, *map(str, arguments)], cwd=folder, env=environment(folder),
                          input=input if isinstance(input, bytes) else input.encode(), capture_output=True,
                          timeout=PATIENCE, **more)
    run = Run(done.returncode, done.stdout.decode(), done.stderr.decode())
    assert 'Sanitizer' not in run.err and 'runtime error:' not in run.err, run.err
    return run


def run_listing(folder, listing, *options, **more):
    """Runs text or bytes as the file test.bas."""
    (folder / 'test.bas').write_bytes(listing if isinstance(listing, bytes) else listing.encode())
    return typein(folder, 'run', *options, 'test.bas', **more)


def lines(text):
    """Blanks at line ends and empty lines at the end do not count."""
    return '\n'.join(line.rstrip(' ') for line in text.split('\n')).rstrip('\n').split('\n')


def require_iconv():
    if EMULATOR:
        raise Skip("the cross compiler's C library has no modules for iconv")


def same(got, wanted):
    assert got == wanted, f'\n  wanted {wanted!r}\n  got    {got!r}'


def holds(text, *parts):
    for part in parts:
        assert part in text, f'\n  wanted {part!r}\n  within {text!r}'
