"""What is paced and what is not. A paced run says so, and the tests go by that, not by time."""
from harness import CLOCK, ENGINES, Skip, holds, require_iconv, run_listing, same, typein
from terminal import Terminal

NOTICE = 'paced at'
PRIMES = '''10 FOR N=3 TO 20000 STEP 2:%s
20 FOR J=3 TO SQR(N) STEP 2:IF N/J=INT(N/J) THEN 40
30 NEXT J:C=C+1
40 NEXT N:PRINT "found";C:END
'''
GAMES = [
    '10 FOR I=1 TO 400:NEXT:PRINT',
    '10 FOR I=1 TO 400:X=1+I:NEXT:PRINT',
    '10 FOR P=1 TO 400:P=P+0:W=7:NEXT:PRINT',
    '10 I=I+1:IF I<200 THEN 10\n20 PRINT',
    '10 WHILE I<200:I=I+1:WEND:PRINT',
    '10 N=N+1:IF INKEY$="" THEN 10',
    '10 K$=INKEY$:I=I+1:IF I<300-LEVEL THEN 10',
    '10 N=N+1:LOCATE 5,5:PRINT N:IF INKEY$="" THEN 10',
    '10 FOR I=1 TO 200:IF INKEY$=CHR$(27) THEN END\n20 NEXT:PRINT',
    '10 K$=INKEY$:IF K$="a" THEN X=X+1\n20 PRINT TAB(X);"*":GOTO 10',
    '10 GOSUB 30:X=X+(K$="a"):PRINT X:GOTO 10\n30 K$=INKEY$:RETURN',
    '10 LOCATE 5,X+1:PRINT " ";:X=(X+1) MOD 70:LOCATE 5,X+1:PRINT "o";:IF INKEY$<>CHR$(27) THEN 10',
    '10 ON KEY(11) GOSUB 30:KEY(11) ON\n20 LOCATE 5,X+1:PRINT " ";:X=1-X:LOCATE 5,X+1:PRINT "o";:GOTO 20\n30 RETURN',
    '10 K$=INKEY$:IF NOT(K$="" OR K$=CHR$(27)) THEN GOSUB 30\n20 PRINT X:GOTO 10\n30 X=X+1:RETURN',
    '10 ON INSTR(" ab",INKEY$) GOSUB 30,40:PRINT X*2:GOTO 10\n30 RETURN\n40 X=X+1:RETURN',
    'DECLARE SUB Pause ()\nDO: Pause: PRINT: LOOP\nSUB Pause\nFOR i = 1 TO 4000: NEXT\nEND SUB',
]
SEARCHES = [
    PRIMES % 'IF INKEY$=CHR$(27) THEN END',
    PRIMES % 'LOCATE 1,1:PRINT "   ";:LOCATE 1,1:PRINT N;:K$=INKEY$:IF K$=CHR$(27) THEN A=A+1:B=2',
    PRIMES % 'PRINT N;:IF INKEY$<>"" THEN DONE=1',
    PRIMES % 'PRINT N;:IF INKEY$<>"" THEN R=R+C:GOTO 50' + '50 IF INKEY$="" THEN 50 ELSE 10',
    PRIMES % 'K$=INKEY$:IF K$="+" THEN L=L+1',
    PRIMES % 'PRINT N;:K$=INKEY$:K=ASC(K$+" "):IF K=81 THEN Q=1 ELSE IF K=113 THEN Q=1',
    '10 N=200000:FOR I=1 TO N:C=C+1:IF INKEY$=CHR$(27) THEN END\n20 NEXT:PRINT "found"',
    '10 FOR I=1 TO 1000:S=S+I:NEXT:PRINT "found"',
    '10 B=1:FOR I=1 TO 150:C=A+B:A=B:B=C:NEXT:PRINT "found"',
    '10 FOR I=1 TO 1000:FOR J=1 TO 1000:NEXT J,I:PRINT "found"',
    '10 FOR I=1 TO 200000:C=C+1:IF INKEY$<>"" THEN END\n20 NEXT:PRINT "found"',
]


def start(folder, listing, *options):
    (folder / 'test.bas').write_text(listing + '\n')
    return Terminal(folder, *options, 'test.bas', rows=30)


def test_games_and_delay_loops_are_paced(folder):
    for listing in GAMES:
        with start(folder, listing) as terminal:
            terminal.wait_until(lambda: NOTICE in terminal.sent, f'the pacing of {listing}')


def test_searches_are_not(folder):
    for listing in SEARCHES:
        with start(folder, listing) as terminal:
            same(terminal.finish(), 0)
            assert 'found' in terminal.text() and NOTICE not in terminal.sent, listing


def test_a_run_keeps_its_place_wherever_the_counting_stops(folder):
    """The assignments move the moment from one statement of the loop to the next."""
    for shift in range(8):
        listing = ('5 DEF FNA(X)=X+1:GOSUB 10:PRINT "found";N;W:END\n10 K$=INKEY$' + ':X=1' * shift +
                   '\n20 N=FNA(N):IF N>0 THEN 40\n30 W=W+1\n40 IF N<99999 THEN 20\n50 RETURN')
        with start(folder, listing) as terminal:
            same((terminal.finish(), terminal.text()), (0, 'found 99999  0'))


def test_a_pipe_a_repeatable_clock_and_full_speed_are_never_paced(folder):
    listing = '10 FOR N=1 TO 100:FOR I=1 TO 8000:NEXT:PRINT N;:NEXT'  # a quarter of an hour on the PC
    same(run_listing(folder, listing).err, '')
    for options in ['--clock', CLOCK], ['--speed', 'full']:
        with start(folder, listing, *options) as terminal:
            same((terminal.finish(), NOTICE in terminal.sent), (0, False))


def test_a_search_that_polls_gets_its_machine_code_back(folder):
    if 'native' not in ENGINES:
        raise Skip('no native tier')
    with start(folder, SEARCHES[0], '--stats') as terminal:
        same(terminal.finish(), 0)
        holds(terminal.text(), 'found 2261', 'regions: ')
        assert 'regions: 0' not in terminal.text()


def test_the_keys_change_the_pace_and_never_reach_the_program(folder):
    with start(folder, '10 N=N+1:K$=INKEY$:IF K$="" THEN 10\n20 PRINT "got ";K$') as terminal:
        terminal.wait_for(NOTICE)
        terminal.wait_for_rest()
        for keys, factor in ('\x1b[24~', '1.5x'), ('\x1b-', 'at the speed'), ('\x1b[23~', '0.67x'):
            terminal.sent = ''
            terminal.type(keys)
            terminal.wait_until(lambda: factor in terminal.sent, factor)
        terminal.type('k')
        same(terminal.finish(), 0)
        holds(terminal.text(), 'got k')


def test_a_run_that_is_not_paced_gets_those_keys(folder):
    with start(folder, '10 K$=INKEY$:IF K$="" THEN 10\n20 PRINT "got";ASC(RIGHT$(K$,1))') as terminal:
        terminal.wait_for_raw_mode()
        terminal.type('\x1b[24~')
        terminal.wait_for('got 134')


def test_a_poll_never_takes_a_key_that_is_trapped(folder):
    listing = ('10 ON KEY(11) GOSUB 30:KEY(11) ON\n20 N=N+1:IF INKEY$="" THEN 20 ELSE PRINT "taken":END\n'
               '30 T=T+1:PRINT "trap";T;".":RETURN')
    with start(folder, listing, '--speed', 'full') as terminal:
        terminal.wait_for_raw_mode()
        for count in range(1, 21):
            terminal.type('\x1b[A')
            terminal.wait_for(f'trap {count} .')


def test_a_fixed_speed_holds_even_a_pipe_back(folder):
    for speed in 'pc', '800':
        same(run_listing(folder, '10 T=TIMER:FOR I=1 TO 400:NEXT:PRINT ABS(TIMER-T)>.3', '--speed', speed).out, '-1 \n')


def test_speed_is_a_command_and_still_a_name(folder):
    timed = 'T=TIMER:FOR I=1 TO 400:NEXT:PRINT ABS(TIMER-T)>.3'
    run = typein(folder, input=f'SPEED\nSPEED=7\nspeed pc\nSPEED\n{timed}\nSPEED 500\nSPEED\nSPEED FAST\nPRINT SPEED\n')
    same([word for word in run.out.split() if word != 'Ok'], ['auto', 'pc', '-1', '500', '7'])
    holds(run.err, 'SPEED takes')


def test_a_seed_varies_the_game_and_is_recorded(folder):
    listing = '10 PRINT RND:CLEAR:PRINT RND\n'
    plain, first, again, second = (run_listing(folder, listing, *options).out.split()
                                   for options in ([], ['--seed', 0], ['--seed', 0], ['--seed', 1]))
    same((plain[0], first), (plain[1], again))
    same(len({plain[0], *first, *second}), 5)
    assert len({run_listing(folder, listing, '--seed', 'random', '--record', 'game.out').out for _ in range(3)}) > 1
    same(typein(folder, 'compare', 'test.bas', 'game.out').status, 0)
    for wrong in '', '-1', '16777216', 'any':
        same(run_listing(folder, listing, '--seed', wrong).status, 2)


def test_a_trap_that_is_never_switched_on_leaves_the_native_tier_on(folder):
    for switch, is_watched in ('STRIG OFF', False), ('KEY(1) STOP', False), ('TIMER ON', True):
        (folder / 'test.bas').write_text(f'10 END\n20 {switch}\n')
        same('WATCH' in typein(folder, '--dump-bytecode', 'test.bas').out, is_watched)


def test_what_on_error_has_swallowed_is_named_at_the_end(folder):
    require_iconv()
    (folder / 'wide').write_text('1', 'utf-16')
    for statement, cause in [('CALL A', 'machine code (CALL)'), ('A=USR(0)', 'machine code (USR)'),
                             ('OPEN "O",1,"NUL":IOCTL 1,"X"', "a device's driver (IOCTL)"),
                             ('OPEN "O",1,"NUL":A$=IOCTL$(1)', "a device's driver (IOCTL)"),
                             ('OPEN "A",1,"wide"', 'adding to a file in UTF-16, unlike UTF-8,')]:
        run = run_listing(folder, f'10 ON ERROR GOTO 40\n20 ERROR 5:{statement}:SHELL\n30 END\n40 RESUME NEXT\n')
        same((run.status, run.err), (0, f'typein: ON ERROR caught this in line 20: {cause} is not supported\n'))
    same(run_listing(folder, '10 ON ERROR GOTO 20:A=SQR(-1)\n20 END\n').err, '')
