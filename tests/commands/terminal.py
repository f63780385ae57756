"""Programs on a terminal: scrolling, painting, keys, line editing and signals."""
import signal

from harness import EMULATOR, SANITIZED, Skip, holds, same
from terminal import DELETE, DOWN, F1, F5, HOME, LEFT, UP, Terminal

WAIT = 'WHILE INKEY$="":WEND'
SHOW_KEYS = '''
100 K$=INKEY$:IF K$="" THEN 100
110 IF K$="." THEN END
120 PRINT USING "#:### ";LEN(K$);ASC(RIGHT$(K$,1));:GOTO 100
'''


def start(folder, listing, *options, **settings):
    (folder / 'test.bas').write_text(listing + '\n', encoding='utf-8')
    return Terminal(folder, 'run', *options, 'test.bas', **settings)


def test_a_program_that_only_prints_scrolls(folder):
    with start(folder, '10 FOR I=1 TO 60:PRINT I:NEXT') as terminal:
        same(terminal.finish(), 0)
        same(terminal.text().split(), [str(number) for number in range(1, 61)])
        assert '\x1b' not in terminal.sent


def test_an_open_last_line_is_ended(folder):
    with start(folder, '10 PRINT "open";') as terminal:
        terminal.finish()
        same(terminal.sent, 'open\r\n')


def test_output_shows_while_the_program_computes(folder):
    with start(folder, '10 PRINT "Thinking";\n20 X=1-X:GOTO 20') as terminal:
        terminal.wait_for('Thinking')
        terminal.type('\x03')
        same(terminal.finish(), 130)


def test_control_codes_arrive_as_pictures(folder):
    with start(folder, '10 PRINT CHR$(27);"[2J";CHR$(155);CHR$(14)') as terminal:
        terminal.finish()
        same(terminal.sent, '←[2J¢♫\r\n')


def test_colours_scroll_too(folder):
    with start(folder, '10 COLOR 12,1:PRINT "hot";:COLOR 7,0:PRINT "plain"') as terminal:
        terminal.finish()
        same(terminal.display.cells[0][2:4], [('t', '91;44'), ('p', '')])


def test_a_positioned_screen_stays_in_sight(folder):
    with start(folder, '10 CLS:LOCATE 5,10:COLOR 14,4:PRINT CHR$(201);CHR$(205):LOCATE 2,3:PRINT "top"') as terminal:
        same(terminal.finish(), 0)
        same(terminal.display.lines()[:6], ['', '  top', '', '', '         ╔═', ''])
        same(terminal.display.cells[4][9], ('╔', '93;41'))
        same((terminal.display.row, terminal.display.column), (5, 0))


def test_no_color(folder):
    with start(folder, '10 COLOR 14,1:PRINT "a":LOCATE 3,3:COLOR 0,7:PRINT "b"', NO_COLOR='1') as terminal:
        terminal.finish()
        same([terminal.display.cells[0][0], terminal.display.cells[2][2]], [('a', ''), ('b', '7')])


def test_a_dumb_terminal_gets_no_codes(folder):
    with start(folder, '10 CLS:COLOR 14,1:LOCATE 3,3:PRINT "a"', TERM='dumb') as terminal:
        terminal.finish()
        same(terminal.sent, 'a\r\n')


def test_row_25_shows_on_24_rows(folder):
    with start(folder, f'10 LOCATE 25,1:PRINT "status";:LOCATE 1,1:PRINT "title":{WAIT}', rows=24) as terminal:
        terminal.wait_for('status')
        terminal.wait_for('title')
        same(terminal.display.lines()[::23], ['title', 'status'])


def test_a_resized_terminal_is_painted_again(folder):
    with start(folder, f'10 LOCATE 3,3:PRINT "here":{WAIT}') as terminal:
        terminal.wait_for('here')
        terminal.resize(30, 100)
        terminal.wait_for('here')
        same(terminal.display.lines()[2], '  here')


def test_keys(folder):
    with start(folder, '10 KEY 5,"go"' + SHOW_KEYS) as terminal:
        terminal.wait_for_raw_mode()
        terminal.type(f'a\r\x7fé{UP}{DELETE}{F1}{F5}\x1b.')
        same(terminal.finish(), 0)
        same(terminal.text(), '1: 97 1: 13 1:  8 1:130 2: 72 2: 83 2: 59 1:103 1:111 1: 27')


def test_caps_lock(folder):
    with start(folder, '10 DEF SEG=0:POKE 1047,PEEK(1047) OR 64' + SHOW_KEYS) as terminal:
        terminal.wait_for_raw_mode()
        terminal.type('a.')
        terminal.finish()
        same(terminal.text(), '1: 65')


def rests(folder, loop):
    with start(folder, '10 ' + loop) as terminal:
        terminal.wait_for_raw_mode()
        terminal.wait_for_rest()
        terminal.type(' ')
        same(terminal.finish(), 0)


def test_waiting_for_a_key_sleeps(folder):
    rests(folder, WAIT)


def test_a_wait_that_does_next_to_nothing_rests(folder):
    if SANITIZED or EMULATOR:
        raise Skip('this build is so slow that such a loop looks like work')
    rests(folder, 'WHILE INKEY$="":X=RND:WEND')
    rests(folder, 'WHILE INKEY$="":T$=TIME$:WEND')


def test_key_traps(folder):
    listing = f'''10 ON KEY(1) GOSUB 50:ON KEY(14) GOSUB 60:KEY 15,CHR$(4)+CHR$(20):ON KEY(15) GOSUB 70
20 KEY(1) ON:KEY(14) ON:KEY(15) ON:{WAIT}:END
50 PRINT "help":RETURN
60 PRINT "down":RETURN
70 PRINT "control T":RETURN'''
    with start(folder, listing) as terminal:
        terminal.wait_for_raw_mode()
        for key, answer in (F1, 'help'), (DOWN, 'down'), ('\x14', 'control T'):
            terminal.type(key)
            terminal.wait_for(answer)
        terminal.type('t')
        same(terminal.finish(), 0)
        same(terminal.text(), 'help\ndown\ncontrol T')


def test_input_is_edited_on_a_positioned_screen(folder):
    with start(folder, '10 LOCATE 4,5:INPUT "Name";N$:PRINT "<";N$;">"') as terminal:
        terminal.wait_for('Name?')
        terminal.type(f'xoséé\x7f{HOME}{DELETE}J{LEFT}')
        terminal.wait_for('Name? José')
        terminal.type('\r')
        same(terminal.finish(), 0)
        same(terminal.display.lines()[3:5], ['    Name? José', '<José>'])


def test_input_may_keep_its_row(folder):
    with start(folder, '10 INPUT;"Size";N:PRINT " doubled is";N*2') as terminal:
        terminal.wait_for_raw_mode()
        terminal.type(f'1{LEFT}2\r')
        same(terminal.finish(), 0)
        same(terminal.text(), 'Size? 21 doubled is 42')


def test_control_d_ends_the_input(folder):
    with start(folder, '10 LOCATE 2,2:INPUT A') as terminal:
        terminal.wait_for('?')
        terminal.type('\x04')
        same(terminal.finish(), 3)


def test_the_terminal_is_restored_after_signals(folder):
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1:
        for loop in WAIT, 'WHILE 1:WEND':
            with start(folder, f'10 COLOR 2,1:LOCATE 3,3:PRINT "on":{loop}') as terminal:
                terminal.wait_for('on')
                terminal.signal(number)
                same(terminal.finish(), 128 + number)


def test_an_error_shows_below_the_screen(folder):
    with start(folder, '10 LOCATE 9,1:PRINT "low":LOCATE 1,1:ERROR 5') as terminal:
        same(terminal.finish(), 1)
        holds(terminal.text().partition('low')[2], 'Illegal function call in 10')


def test_suspend_and_resume(folder):
    with start(folder, f'10 LOCATE 3,3:PRINT "game":{WAIT}:PRINT "over"') as terminal:
        terminal.wait_for('game')
        terminal.type('\x1a')
        terminal.wait_for_state('T')
        assert terminal.is_restored()
        terminal.signal(signal.SIGCONT)
        terminal.wait_for_raw_mode()
        terminal.type(' ')
        same(terminal.finish(), 0)
        same(terminal.display.lines()[2:4], ['  game', 'over'])


def test_music_can_be_interrupted(folder):
    with start(folder, '10 BEEP:PRINT "long":SOUND 440,65535:SOUND 440,1:PRINT "never"') as terminal:
        terminal.wait_for('long')
        terminal.type('\x03')
        same(terminal.finish(), 130)
        assert '\nnever' not in terminal.sent
