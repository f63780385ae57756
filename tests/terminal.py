"""Runs typein on a pseudo-terminal, and shows what a user would see there.

    with Terminal(folder, 'run', 'game.bas') as terminal:
        terminal.wait_for('Name?')
        terminal.type('Ann\\r')
        same(terminal.finish(), 0)
"""
import codecs
import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time

from harness import PATIENCE, TYPEIN, environment

UP, DOWN, RIGHT, LEFT, HOME, DELETE, F1, F5 = (
    '\x1b' + code for code in ('[A', '[B', '[C', '[D', '[H', '[3~', 'OP', '[15~'))

# Stands in for a shell: it owns the terminal, and runs the command as its foreground job.
SHELL = '''
import fcntl, os, signal, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
signal.signal(signal.SIGTTOU, signal.SIG_IGN)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
job = os.fork()
if not job:
    os.setpgid(0, 0)
    os.tcsetpgrp(0, os.getpid())
    os.write(int(sys.argv[1]), b'%d' % os.getpid())
    os.close(int(sys.argv[1]))
    for number in signal.SIGTTOU, signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP, signal.SIGHUP, signal.SIGPIPE:
        signal.signal(number, signal.SIG_DFL)
    os.execvp(sys.argv[2], sys.argv[2:])
status = os.waitstatus_to_exitcode(os.waitpid(job, 0)[1])
sys.exit(status if status >= 0 else 128 - status)
'''


class Display:
    """As much of a VT100 as typein and readline use. A cell is a character and its SGR codes."""
    TOKEN = re.compile(r'\x1b\[([?\d;]*)([@-~])|\x1b[=>]|([^\x1b])', re.S)

    def __init__(self, rows, columns):
        self.columns = columns
        self.cells = [self.blank(columns) for _ in range(rows)]
        self.scrolled_off = []
        self.row = self.column = 0
        self.style = ''
        self.cursor_visible = True
        self.unfinished = ''

    @staticmethod
    def blank(count):
        return [(' ', '')] * count

    def feed(self, text):
        text, at = self.unfinished + text, 0
        while match := self.TOKEN.match(text, at):
            at = match.end()
            if match[2]:
                self.obey(match[1], match[2])
            elif match[3]:
                self.put(match[3])
        self.unfinished = text[at:]
        assert len(self.unfinished) < 20, f'unknown escape code {self.unfinished[:20]!r}'

    def put(self, character):
        if character == '\r':
            self.column = 0
        elif character == '\b':
            self.column = max(self.column - 1, 0)
        elif character == '\n':
            self.row += 1
            if self.row == len(self.cells):
                self.scrolled_off.append(self.cells.pop(0))
                self.cells.append(self.blank(self.columns))
                self.row -= 1
        elif character >= ' ':
            if self.column == self.columns:
                self.put('\r')
                self.put('\n')
            self.cells[self.row][self.column] = (character, self.style)
            self.column += 1

    def obey(self, parameters, command):
        if parameters.startswith('?'):
            self.cursor_visible = command == 'h' if parameters == '?25' else self.cursor_visible
            return
        if command == 'c':  # asks what the terminal can do
            return
        if command == 'm':
            self.style = re.sub('^0*(;|$)', '', parameters)
            return
        first, second = [int(number or 1) for number in (parameters + ';').split(';')[:2]]
        line, row, column = self.cells[self.row], self.row, self.column
        if command in 'ABCDH':
            row, column = {'A': (row - first, column), 'B': (row + first, column), 'C': (row, column + first),
                           'D': (row, column - first), 'H': (first - 1, second - 1)}[command]
            self.row, self.column = max(0, min(row, len(self.cells) - 1)), max(0, min(column, self.columns - 1))
            return
        line[column:] = {'K': [], 'J': [], 'P': line[column + first:], '@': self.blank(first) + line[column:]}[command]
        line[:] = (line + self.blank(self.columns))[:self.columns]
        if command == 'J':
            for below in range(0 if first == 2 else row + 1, len(self.cells)):
                self.cells[below] = self.blank(self.columns)

    def lines(self, with_history=False):
        rows = self.scrolled_off * with_history + self.cells
        return [''.join(character for character, _ in row).rstrip() for row in rows]


class Terminal:
    def __init__(self, folder, *arguments, rows=25, columns=80, through=(), **variables):
        self.master, self.slave = os.openpty()
        self.resize(rows, columns)
        self.users_mode = termios.tcgetattr(self.slave)
        self.sent = ''  # everything that reached the terminal, escape codes included
        self.decoder = codecs.getincrementaldecoder('utf-8')()
        reader, writer = os.pipe()
        self.shell = subprocess.Popen(
            [sys.executable, '-S', '-c', SHELL, str(writer), *through, *TYPEIN, *map(str, arguments)], cwd=folder,
            env=environment(folder, **{'TERM': 'xterm', **variables}), pass_fds=[writer], start_new_session=True,
            stdin=self.slave, stdout=self.slave, stderr=self.slave)
        os.close(writer)
        self.pid = int(os.read(reader, 20))
        os.close(reader)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.shell.poll() is None:
            try:
                self.signal(signal.SIGKILL)
            except ProcessLookupError:
                pass
            self.shell.wait()
        os.close(self.master)
        os.close(self.slave)

    def resize(self, rows, columns):
        self.display = Display(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack('4H', rows, columns, 0, 0))

    def read(self, seconds=0):
        while select.select([self.master], [], [], seconds)[0]:
            text = self.decoder.decode(os.read(self.master, 65536))
            self.sent += text
            self.display.feed(text)
            seconds = 0

    def type(self, keys):
        """Goes on reading meanwhile, so that a long paste cannot jam on its own echo."""
        unsent = keys.encode()
        while unsent:
            self.read()
            if select.select([], [self.master], [], 0.01)[1]:
                unsent = unsent[os.write(self.master, unsent[:256]):]

    def signal(self, number):
        os.kill(self.pid, number)

    def text(self):
        """What is in sight, and what has scrolled off above it."""
        return '\n'.join(self.display.lines(with_history=True)).rstrip('\n')

    def wait_until(self, condition, what='the condition'):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f'waited in vain for {what}; the terminal shows\n{self.text()}'
            self.read(0.01)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text(), repr(text))

    def wait_for_raw_mode(self):
        self.wait_until(lambda: not termios.tcgetattr(self.slave)[3] & termios.ICANON, 'raw mode')

    def wait_for_state(self, state):
        """As ps shows it: S is asleep, and T stopped."""
        def reached():
            with open(f'/proc/{self.pid}/stat') as status:
                return status.read().rpartition(')')[2].split()[0] == state
        self.wait_until(reached, f'process state {state}')

    def wait_for_rest(self):
        """On a busy machine a loop that naps is seldom seen asleep, but its naps are counted."""
        def status():
            with open(f'/proc/{self.pid}/status') as rows:
                return {row.split()[0]: row.split()[1:] for row in rows}

        def naps():
            return int(status()['voluntary_ctxt_switches:'][0])
        before = naps()
        self.wait_until(lambda: status()['State:'][0] == 'S' or naps() > before + 5, 'a rest')

    def is_restored(self):
        self.read()
        return termios.tcgetattr(self.slave) == self.users_mode and self.display.cursor_visible and not self.display.style

    def finish(self):
        """Waits for the end, and returns the status as a shell gives it."""
        self.wait_until(lambda: self.shell.poll() is not None, 'the end')
        self.read()
        assert 'Sanitizer' not in self.sent and 'runtime error:' not in self.sent, self.sent
        assert self.is_restored(), 'the terminal was not restored'
        return self.shell.returncode
