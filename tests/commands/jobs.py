"""typein as a job of a shell: in the background, stopped, ended, and with unusual standard streams."""
import os
import signal
import subprocess

from harness import PATIENCE, TYPEIN, environment, holds, same, typein
from terminal import Terminal

POLLS = '10 CLS:LOCATE 5,5:PRINT "wait";"ing"\n20 K$=INKEY$:IF K$="" THEN 20\n30 CLS:PRINT "key";ASC(K$)\n'
ASKS = '10 PRINT "wait";"ing":INPUT A:PRINT "key";A\n'
PROGRAMS = [(POLLS, ['test.bas'], 'waiting'), (ASKS, ['test.bas'], 'waiting'), ('', [], 'Ok')]


def in_shell(folder, listing, script, *arguments):
    """The script has job control, and "$@" in it is typein with the arguments."""
    (folder / 'test.bas').write_text(listing)
    return Terminal(folder, *arguments, through=['bash', '-mc', script, 'bash'])


def until_file(name):
    return f'until [ -e {name} ]; do sleep 0.02; done; rm {name}'


def test_a_job_in_the_background_can_be_ended(folder):
    for listing, arguments, sign in PROGRAMS:
        script = f'"$@" & {until_file("go")}; kill $!; wait $!; echo "status $?"'
        with in_shell(folder, listing, script, *arguments) as terminal:
            terminal.wait_for(sign if listing else 'HELP')
            (folder / 'go').touch()
            terminal.wait_for('status 143')
            same(terminal.finish(), 0)


def test_a_stopped_job_can_be_ended(folder):
    for listing, arguments, sign in PROGRAMS:
        script = '"$@"; p=$(jobs -p); kill %1; while kill -0 $p 2>&-; do sleep 0.02; done; echo "it is" gone'
        with in_shell(folder, listing, script, *arguments) as terminal:
            terminal.wait_for(sign)
            terminal.type('\x1a')
            terminal.wait_for('it is gone')
            same(terminal.finish(), 0)


def test_a_job_that_comes_to_the_foreground_takes_keys(folder):
    for listing in POLLS, ASKS:
        with in_shell(folder, listing, f'"$@" & {until_file("go")}; fg', 'test.bas') as terminal:
            terminal.wait_for('waiting')
            (folder / 'go').touch()
            terminal.wait_for_raw_mode()
            terminal.type('7' if listing == POLLS else '55\r')
            terminal.wait_for('key 55')
            same(terminal.finish(), 0)


def test_timeout_ends_a_poll(folder):
    with in_shell(folder, POLLS, 'set +m; timeout 0.3 "$@"; echo "status $?"', 'test.bas') as terminal:
        terminal.wait_for('status 124')


def test_flow_control_keys_reach_the_program(folder):
    for key in 19, 17:
        (folder / 'test.bas').write_text(POLLS)
        with Terminal(folder, 'test.bas') as terminal:
            terminal.wait_for_raw_mode()
            terminal.type(chr(key))
            terminal.wait_for(f'key {key}')
            same(terminal.finish(), 0)


def test_every_signal_to_end_writes_the_files(folder):
    (folder / 'test.bas').write_text('10 OPEN "O",1,"out":PRINT#1,"kept":INPUT A\n')
    for number in signal.SIGQUIT, signal.SIGUSR1, signal.SIGALRM:
        with subprocess.Popen([*TYPEIN, 'test.bas'], cwd=folder, env=environment(folder), stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as run:
            run.stdout.read(1)
            run.send_signal(number)
            same(run.wait(PATIENCE), 128 + number)
        same((folder / 'out').read_bytes(), b'kept\r\n\x1a')


def test_a_closed_stream_does_not_become_a_data_file(folder):
    (folder / 'test.bas').write_text('10 OPEN "O",1,"out":PRINT#1,"data":PRINT "screen":INPUT A:ERROR 5\n')
    for closing in '>&-', '2>&-', '<&-', '<&- >&- 2>&-':
        done = subprocess.run(['sh', '-c', f'exec "$@" {closing}', 'sh', *TYPEIN, 'test.bas'], cwd=folder,
                              env=environment(folder), input=b'1\n', capture_output=True, timeout=PATIENCE)
        same((closing, done.returncode in (1, 3), (folder / 'out').read_bytes()), (closing, True, b'data\r\n\x1a'))


def test_commands_wait_for_a_pipe_that_does_not_block(folder):
    (folder / 'test.bas').write_text(''.join(f'{n} PRNT "line {n}"\n' for n in range(1, 6000)))
    for arguments in ['list'], ['check', '--all'], ['--dump-bytecode']:
        wanted = typein(folder, *arguments, 'test.bas')
        assert len(wanted.out) > 1 << 16
        reader, writer = os.pipe()
        os.set_blocking(writer, False)
        with subprocess.Popen([*TYPEIN, *arguments, 'test.bas'], cwd=folder, env=environment(folder),
                              stdout=writer) as run, open(reader, 'rb', buffering=0) as pipe:
            os.close(writer)
            same(b''.join(iter(lambda: pipe.read(16), b'')).decode(), wanted.out)
            same(run.wait(PATIENCE), wanted.status)
    holds(wanted.out, '5999 PRNT')
