"""The window, under Xvfb."""
import os
import struct
import subprocess
from contextlib import contextmanager

from desktop import Desktop, need_library
from harness import ROOT, SANITIZER_OPTIONS, holds, run_listing, same, typein
from terminal import Terminal

BLACK, BLUE, RED, WHITE = '000000', '0000aa', 'aa0000', 'ffffff'


@contextmanager
def start(folder, listing, *options, **more):
    (folder / 'test.bas').write_text(listing)
    with Desktop(folder) as desktop, Terminal(folder, *options, 'test.bas', **desktop.variables, **more) as terminal:
        desktop.take_window()
        yield desktop, terminal


def test_a_picture_stays_until_a_key_is_pressed(folder):
    with start(folder, '10 SCREEN 9:LINE(0,0)-(319,174),4,BF') as (desktop, terminal):
        desktop.wait_for_colour(315, 235, RED)
        same([desktop.colour(325, 235), desktop.colour(315, 245)], [BLACK, BLACK])
        desktop.wait_until(lambda: desktop.find('press a key'), 'the title')
        desktop.do('key', 'space')
        same(terminal.finish(), 0)


def test_a_resized_window_keeps_its_shape(folder):
    with start(folder, '10 SCREEN 7:LINE(0,0)-(319,199),1,BF') as (desktop, terminal):
        desktop.wait_for_colour(50, 150, BLUE)
        desktop.do('windowsize', desktop.window, 600, 300)
        desktop.wait_until(lambda: [desktop.colour(x, 150) for x in (95, 105, 495, 505)] == [BLACK, BLUE, BLUE, BLACK],
                           'a picture of 400 by 300')


def test_a_busy_program_is_shown_and_can_be_closed(folder):
    listing = '10 OPEN "O",1,"kept.txt":PRINT#1,"kept":SCREEN 7:LINE(0,0)-(99,99),4,BF\n20 A=A+1:GOTO 20'
    with start(folder, listing) as (desktop, terminal):
        desktop.wait_for_colour(50, 50, RED)
        desktop.close_window()
        same(terminal.finish(), 0)
        holds(terminal.text(), 'Break in 20')
        holds((folder / 'kept.txt').read_text(), 'kept')


def test_a_window_that_is_destroyed_or_killed_loses_nothing(folder):
    listing = '10 OPEN "O",1,"kept.txt":PRINT#1,"kept":LOCATE 5,5:PRINT "ready"\n20 PRINT RND:GOTO 20'
    for how, status in ('windowclose', 0), ('windowkill', 1):
        with start(folder, listing, '--display', 'window') as (desktop, terminal):
            terminal.wait_for_raw_mode()
            desktop.do(how, desktop.window)
            same(terminal.finish(), status)
            holds((folder / 'kept.txt').read_text(), 'kept')


def test_keys(folder):
    listing = '10 K$=INKEY$:IF K$="" THEN 10\n20 PRINT MID$(STR$(ASC(RIGHT$(K$,1))+1000*(LEN(K$)-1)),2);" ";:GOTO 10'
    with start(folder, listing, '--display', 'window') as (desktop, terminal):
        desktop.do('key', 'a', 'shift+a', 'ctrl+a', 'alt+a', 'alt+1', 'Return', 'Escape', 'BackSpace', 'Up',
                   'ctrl+Left', 'F1', 'shift+F2', 'shift+Tab', 'KP_Home', 'Delete', 'question')
        terminal.wait_for('97 65 1 1030 1120 13 27 8 1072 1115 1059 1085 1015 1071 1083 63')
        desktop.do('key', 'ctrl+c')
        same(terminal.finish(), 130)


def test_presses_and_releases(folder):
    listing = '10 DEF SEG=0\n20 P=INP(&H60):IF P<>Q THEN Q=P:PRINT P;PEEK(&H417) AND 15\n30 GOTO 20'
    with start(folder, listing, '--display', 'window') as (desktop, terminal):
        for action, key, shown in (('keydown', 'Shift_L', ' 42  2'), ('keydown', 'space', ' 57  2'),
                                   ('keyup', 'space', ' 185  2'), ('keyup', 'Shift_L', ' 170  0')):
            desktop.do(action, key)
            terminal.wait_for(shown)


def test_input_is_edited_in_the_window_of_a_piped_run(folder):
    listing = '10 INPUT A$:COLOR 15:INPUT B$:PRINT A$;"+";B$'
    with start(folder, listing, '--display', 'window', through=['sh', '-c', 'echo piped | "$@" | cat', 'sh']) as (
            desktop, terminal):
        desktop.do('type', 'typedx')
        desktop.wait_until(lambda: any(desktop.colour(x, 32) > 'cc' for x in range(16, 64)), 'the echo')
        desktop.do('key', 'BackSpace', 'Return')
        terminal.wait_for('piped+typed')


def test_drawing_at_the_prompt(folder):
    with Desktop(folder) as desktop, Terminal(folder, **desktop.variables) as terminal:
        terminal.wait_for('Ok')
        terminal.type('SCREEN 7:LINE(0,0)-(99,99),4,BF\r')
        desktop.take_window()
        desktop.wait_for_colour(150, 150, RED)
        terminal.type('LINE(0,0)-(99,99),1,BF\rPRINT 6*')
        desktop.wait_for_colour(150, 150, BLUE)
        terminal.wait_for('PRINT 6*')
        desktop.close_window()
        desktop.wait_until(lambda: not desktop.find(), 'the window to close')
        terminal.type('7:LINE(0,0)-(99,99),15,BF\r')
        terminal.wait_for(' 42')
        desktop.take_window()
        desktop.wait_for_colour(150, 150, WHITE)
        terminal.type('SYSTEM\r')
        same(terminal.finish(), 0)


def test_no_window_for_text(folder):
    (folder / 'test.bas').write_text('10 SCREEN 2:SCREEN 0:PRINT "text":A$=INPUT$(1)')
    with Desktop(folder) as desktop, Terminal(folder, 'test.bas', **desktop.variables) as terminal:
        terminal.wait_for('text')
        same(desktop.find(), '')


def test_a_window_that_cannot_be_had(folder):
    run = run_listing(folder, '10 PRINT 1', '--display', 'window')
    same((run.status, run.out), (2, ''))
    assert run.err.startswith('typein: cannot open a window') and run.err.count('\n') == 1, run.err


def test_the_terminal_takes_over_when_sdl_fails(folder):
    need_library(b'SDL_CreateWindow')
    (folder / 'test.bas').write_text('10 SCREEN 1:LINE(0,0)-(319,199)')
    with Terminal(folder, 'test.bas', DISPLAY='none', SDL_VIDEODRIVER='none') as terminal:
        same(terminal.finish(), 0)
        holds(terminal.text(), 'no window', '▀')


def test_a_recording_keeps_the_keys_that_were_down(folder):
    listing = '10 N=N+1:IF INP(&H60)<>42 THEN 10\n20 PRINT "Shift after";N'
    with start(folder, listing, '--display', 'window', '--record', 'test.out') as (desktop, terminal):
        desktop.do('keydown', 'Shift_L')
        desktop.wait_until(lambda: desktop.find('press a key'), 'the end')
        desktop.do('key', 'space')
        same(terminal.finish(), 0)
    same(typein(folder, 'compare', 'test.bas', 'test.out').status, 0)


@contextmanager
def with_joysticks(folder, listing, *options):
    """Gives a function that moves a part of a stick; see tests/joystick.c."""
    need_library(b'SDL_CreateWindow')
    subprocess.run(['cc', '-shared', '-fPIC', '-o', folder / 'joystick.so', ROOT / 'tests/joystick.c', '-lSDL2'],
                   check=True)
    os.mkfifo(folder / 'joystick')
    with start(folder, listing, '--display', 'window', *options, through=['env', 'LD_PRELOAD=./joystick.so'],
               ASAN_OPTIONS=SANITIZER_OPTIONS['ASAN_OPTIONS'] + ':verify_asan_link_order=0') as (desktop, terminal):
        with open(folder / 'joystick', 'wb', buffering=0) as orders:
            yield desktop, terminal, lambda kind, *numbers: orders.write(struct.pack('cbbb', kind, *numbers))


def test_joysticks(folder):
    listing = ('10 S$="":FOR I=0 TO 3:S$=S$+STR$(STICK(I)):NEXT:FOR I=1 TO 7 STEP 2:S$=S$+STR$(-STRIG(I)):NEXT\n'
               '20 IF S$<>T$ THEN T$=S$:PRINT S$\n'
               '30 IF INKEY$="" THEN 10 ELSE PRINT "pressed";STRIG(0);STRIG(0);STRIG(2);STRIG(4);STRIG(6)')
    with with_joysticks(folder, listing) as (desktop, terminal, move):
        terminal.wait_for('128 128 128 128 0 0 0 0')
        for order, shown in [((b'a', 0, 0, -127), ' 1 128 128 128 0 0 0 0'), ((b'a', 1, 1, 127), '128 255 0 0 0 0'),
                             ((b'b', 0, 0, 1), '255 1 0 0 0'), ((b'b', 1, 1, 1), '255 1 0 0 1'),
                             ((b'b', 0, 0, 0), '255 0 0 0 1')]:
            move(*order)
            terminal.wait_for(shown)
        desktop.do('key', 'space')
        terminal.wait_for('pressed-1  0  0  0 -1')


def test_a_button_is_trapped_and_recorded(folder):
    listing = ('10 ON STRIG(4) GOSUB 40:ON STRIG(6) GOSUB 50:STRIG(4) ON:STRIG(6) STOP:PRINT "ready"\n'
               '20 IF STRIG(7) THEN PRINT "stopped" ELSE 20\n30 GOTO 30\n'
               '40 PRINT "fire";STRIG(4);STRIG(5):STRIG(6) ON:RETURN\n50 PRINT "late":END')
    with with_joysticks(folder, listing, '--record', 'test.out') as (desktop, terminal, move):
        terminal.wait_for('ready')
        move(b'b', 1, 1, 1)
        terminal.wait_for('stopped')
        move(b'b', 0, 1, 1)
        desktop.wait_until(lambda: desktop.find('press a key'), 'the end')
        desktop.do('key', 'space')
        same((terminal.finish(), terminal.text()), (0, 'ready\nstopped\nfire 0 -1\nlate'))
    same(typein(folder, 'compare', 'test.bas', 'test.out').status, 0)
