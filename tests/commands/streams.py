"""The screen, the keyboard and the clock without a terminal."""
import os
import signal
import subprocess

from harness import CLOCK, PATIENCE, TYPEIN, environment, holds, run_listing, same


def launch(folder, listing, **streams):
    (folder / 'test.bas').write_text(listing + '\n')
    return subprocess.Popen([*TYPEIN, 'run', 'test.bas'], cwd=folder, env=environment(folder),
                            **{'stdin': subprocess.DEVNULL, 'stderr': subprocess.PIPE, **streams})


def test_screen_file(folder):
    listing = '10 PRINT "gone":CLS:LOCATE 2,3:PRINT CHR$(219);"a":LOCATE 25,1:PRINT "end";:ERROR 5\n'
    same(run_listing(folder, listing, '--screen', 'last.txt').status, 1)
    same((folder / 'last.txt').read_text(encoding='utf-8'), '\n  █a\n' + '\n' * 22 + 'end\n')


def test_input_takes_any_line_end(folder):
    run = run_listing(folder, '10 LINE INPUT A$:PRINT LEN(A$):GOTO 10\n', input='año\r\nb\nlast')
    same((run.status, run.out), (3, 'año\n 3 \nb\n 1 \nlast\n 4 \n'))


def test_a_piped_extended_key(folder):
    run = run_listing(folder, '10 K$=INKEY$:IF K$>"" THEN PRINT LEN(K$);ASC(RIGHT$(K$,1))\n20 GOTO 10\n', input='\0H\r\n')
    same((run.status, run.out), (0, ' 2  72 \n 1  13 \n'))


def test_polling_goes_on_while_a_pipe_is_silent(folder):
    with launch(folder, '10 FOR I=1 TO 999:K$=INKEY$:NEXT:PRINT I', stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        same(child.wait(PATIENCE), 0)
        same(child.stdout.read(), b' 1000 \n')


def test_a_full_disk(folder):
    with open('/dev/full', 'w') as full, launch(folder, '10 PRINT "x"', stdout=full) as child:
        holds(child.communicate(timeout=PATIENCE)[1].decode(), 'No space left')
        assert child.returncode > 0


def test_a_closed_pipe(folder):
    reader, writer = os.pipe()
    os.close(reader)
    with launch(folder, '10 PRINT "x":GOTO 10', stdout=writer) as child:
        os.close(writer)
        holds(child.communicate(timeout=PATIENCE)[1].decode(), 'Broken pipe')
        assert child.returncode > 0


def test_termination_does_not_wait_for_a_stalled_reader(folder):
    with launch(folder, '10 PRINT "x":GOTO 10', stdout=subprocess.PIPE) as child:
        child.stdout.read(1)
        child.terminate()
        assert child.wait(PATIENCE) in (-signal.SIGTERM, 128 + signal.SIGTERM)


def test_a_bad_clock_is_refused(folder):
    for start in '1989-02-30 12:00:00', '1989-11-01 24:00:00', '1989-11-01', CLOCK + 'x':
        run = run_listing(folder, '10 END\n', '--clock', start)
        same(run.status, 2)
        holds(run.err, '--clock')


def test_music_takes_its_time_without_waiting(folder):
    run = run_listing(folder, '10 TIME$="0":PLAY "T32 L1 CCCC CCCC CCCC CCCC C":PRINT MID$(TIME$,4,2)\n')
    same(run.out, '02\n')


def test_a_timer_ends_a_wait_for_a_key(folder):
    run = run_listing(folder, '10 ON TIMER(1) GOSUB 30:TIMER ON\n20 IF INKEY$="" THEN 20\n30 PRINT "too late"\n')
    same(run.out, 'too late\n')
