"""typein run --record, and its replay by typein compare."""
import signal

from commands.compare import compare, differs, matches
from harness import CLOCK, ENGINES, holds, require_iconv, run_listing, same, typein
from terminal import UP, Terminal


def replays(folder, program='test.bas'):
    for engine in ENGINES:
        run = typein(folder, 'compare', '--exact', '--engine', engine, program, 'sitting')
        assert run.status == 0, run
    return run.out


def recorded(folder, listing):
    (folder / 'test.bas').write_text(listing)
    return Terminal(folder, 'run', '--record', 'sitting', 'test.bas')


def test_a_recording_replays_in_its_own_arithmetic(folder):
    (folder / 'test.bas').write_text('10 PRINT 1#+1D-16=1')
    for arithmetic, shown in [('microsoft', ' 0 '), ('ieee', '-1 ')]:
        same(typein(folder, 'run', '--arithmetic', arithmetic, '--record', 'sitting', 'test.bas').out, shown + '\n')
        replays(folder)


def test_a_recording_of_version_1_has_the_arithmetic_of_its_time(folder):
    (folder / 'test.bas').write_text('10 RANDOMIZE VAL("17"):PRINT 1#+1D-16=1;ATN(1);RND')
    (folder / 'sitting').write_text('typein recording 1\nseconds 1\noutput\n-1  .7853983  .9120233 \n')
    replays(folder)


def test_a_game_for_two_at_a_terminal_replays(folder):
    with Terminal(folder, 'run', '--record', 'sitting', 'guess') as terminal:
        talk = [('How many players', '2'), ('player 1', 'Zoë'), ('player 2', 'Bob "B\\"'), ('Highest', '1000'),
                ('rounds', '1'), ('One number', '4'), ('The other', '2'), ('One number', '9'), ('The other', '3')]
        for prompt, answer in talk:
            terminal.wait_until(lambda: prompt in terminal.text().split('\n')[-1], prompt)
            terminal.type(answer + '\r')
        same(terminal.finish(), 0)
    holds(replays(folder, 'guess'), '9 answers replayed')


def test_every_reading_of_the_clock_and_poll_of_the_keyboard_repeats(folder):
    listing = ('10 RANDOMIZE TIMER:PRINT DATE$;" ";TIME$;RND\n20 T=TIMER:WHILE TIMER=T:N#=N#+1:WEND:PRINT N#;"Go"\n'
               '30 K$=INKEY$:N#=N#+1:IF K$="" THEN 30\n40 PRINT N#;LEN(K$);ASC(RIGHT$(K$,1));TIMER:IF K$<>"q" THEN 30\n'
               '50 PRINT "Two more":PRINT INPUT$(2)')
    with recorded(folder, listing) as terminal:
        terminal.wait_for('Go')
        terminal.wait_for_raw_mode()
        terminal.type(f'a{UP}\ré\tq')
        terminal.wait_for('Two more')
        terminal.type('yz')
        same(terminal.finish(), 0)
    holds(replays(folder), '8 keys')


def test_traps_music_and_the_keyboard_buffer_repeat(folder):
    listing = ('10 ON TIMER(1) GOSUB 70:TIMER ON:ON KEY(11) GOSUB 70:KEY(11) ON\n20 WHILE T=0:N#=N#+1:WEND:TIMER OFF\n'
               '30 PRINT "Up":WHILE T=1:K$=INKEY$:WEND:KEY(11) OFF\n40 PLAY "MB L64 CDE":WHILE PLAY(0):N#=N#+1:WEND\n'
               '50 PRINT "Any":DEF SEG=0:WHILE PEEK(1050)=PEEK(1052):N#=N#+1:WEND\n60 PRINT N#;INKEY$:END\n'
               '70 T=T+1:PRINT N#:RETURN')
    with recorded(folder, listing) as terminal:
        terminal.wait_for('Up')
        terminal.wait_for_raw_mode()
        terminal.type(UP)
        terminal.wait_for('Any')
        terminal.type('z')
        same(terminal.finish(), 0)
    holds(replays(folder), '1 key')


def test_a_line_that_only_waits_for_a_trap_repeats(folder):
    with recorded(folder, '10 ON KEY(11) GOSUB 30:KEY(11) ON:PRINT "Up"\n20 GOTO 20\n30 PRINT "struck"') as terminal:
        terminal.wait_for('Up')
        terminal.wait_for_raw_mode()
        terminal.type(UP)
        same(terminal.finish(), 0)
    holds(replays(folder), 'match')


def test_an_interrupted_sitting_replays_as_far_as_it_went(folder):
    for rest in 'INPUT B', 'GOTO 20', 'PRINT RND:T=TIMER\n30 IF TIMER=T THEN 30 ELSE 20':
        with recorded(folder, f'10 INPUT A:PRINT "Twice";2*A\n20 {rest}') as terminal:
            terminal.wait_for('?')
            terminal.type('21\r')
            terminal.wait_for('Twice 42')
            terminal.signal(signal.SIGINT)
            same(terminal.finish(), 130)
        holds(replays(folder), 'as far as the sitting goes')


def test_a_recording_keeps_the_options_that_shape_a_run(folder):
    listing = '10 FOR I=1 TO 0:PRINT TIME$;TIMER;TIMER:NEXT'
    run = run_listing(folder, listing, '--record', 'sitting', '--clock', CLOCK, '--dialect', '8k')
    holds(run.out, '12:00:00')
    holds(replays(folder), '3 words')


def test_a_changed_program_differs_from_its_recording(folder):
    same(run_listing(folder, '10 RANDOMIZE TIMER:INPUT A:PRINT RND\n20 PRINT A*2', '--record', 'sitting', input='4\n').status, 0)
    report = differs(folder, '10 RANDOMIZE TIMER:INPUT A:PRINT RND\n20 PRINT A*3', (folder / 'sitting').read_text())
    holds(report, 'at line 9,', 'line 20 printed')
    assert 'RND or' not in report


FIRST_FORMAT = '''typein recording 1
seconds 3
dialect gw
clock 2 62592480050
type "say \\x22hi\\x22\\n"
polls 3
type "\\x00H"
clock 1 62592480300
output
11-01-1989 12:00:00
say "hi"
 4 H 43203
'''
FIRST_LISTING = '10 PRINT DATE$;" ";TIME$:LINE INPUT A$\n20 N=N+1:K$=INKEY$:IF K$="" THEN 20\n30 PRINT N;MID$(K$,2);TIMER'


def test_the_first_format_stays_readable(folder):
    require_iconv()
    matches(folder, FIRST_LISTING, FIRST_FORMAT, '--exact')
    matches(folder, FIRST_LISTING, FIRST_FORMAT.replace('\n', '\r\n').encode('utf-16'), '--exact')


def test_a_recording_that_cannot_be_read_says_why(folder):
    for right, wrong, cause in [('recording 1', 'recording 3', 'later typein'), ('polls 3', 'polls x', 'line 6'),
                                ('\\x00H', '\\xH', 'line 7'), ('clock 1 ', 'clock 1 9999999', 'line 8'),
                                ('dialect gw', 'colour red', 'line 3'), (FIRST_FORMAT[FIRST_FORMAT.index('output'):], '', 'cut short')]:
        run = compare(folder, FIRST_LISTING, FIRST_FORMAT.replace(right, wrong))
        same(run.status, 2)
        holds(run.err, cause)


def test_a_recording_that_cannot_be_written_stops_the_sitting_before_it_starts(folder):
    for target in 'nowhere/sitting', '.', '/dev/null':
        run = run_listing(folder, '10 PRINT 1', '--record', target)
        same((run.status, run.out), (2, ''))
        holds(run.err, f'cannot write {target}')
    same((folder / 'test.bas').read_text(), '10 PRINT 1')


def test_every_reading_of_the_real_timer_replays_to_the_bit(folder):
    (folder / 'test.bas').write_text('10 FOR I=1 TO 12:T=TIMER:WHILE TIMER=T:WEND:RANDOMIZE TIMER:PRINT RND:NEXT\n')
    same(typein(folder, 'run', '--record', 'sitting', 'test.bas').status, 0)
    holds(typein(folder, 'compare', '--exact', 'test.bas', 'sitting').out, 'matches')
