"""The command line: --help, --version, wrong usage and files that cannot be read."""
import os
import re
import subprocess

from harness import PATIENCE, TYPEIN, Skip, environment, holds, run_listing, same, typein


def assert_wrong_usage(folder, arguments, *said):
    run = typein(folder, *arguments)
    same((arguments, run.status, run.out), (arguments, 2, ''))
    holds(run.err, 'typein: ', *said, "Try 'typein --help'")


def test_help_goes_to_standard_output_and_runs_nothing(folder):
    for arguments in ['--help'], ['-h'], ['wave', '--help'], ['compare', '--help']:
        run = typein(folder, *arguments)
        same((run.status, run.err), (0, ''))
        assert run.out.startswith('Usage: typein '), run.out
        same([line for line in run.out.split('\n') if len(line) > 80], [])


def test_version(folder):
    run = typein(folder, '--version')
    same((run.status, run.err), (0, ''))
    assert re.match(r'typein \d+(\.\d+)+\n', run.out), run.out


def test_unknown_options(folder):
    for option in '--colour', '-x', '--dial=gw', '-dialect':
        assert_wrong_usage(folder, [option, 'wave'], 'unknown option', option)


def test_mistyped_commands_and_options(folder):
    assert_wrong_usage(folder, ['chek', 'wave'], "did you mean 'check'?")
    assert_wrong_usage(folder, ['--dialet=gw', 'wave'], "did you mean '--dialect'?")
    (folder / 'lost').write_text('10 PRINT "mine"\n')
    same(typein(folder, 'lost').out, 'mine\n')


def test_a_dash_is_standard_input(folder):
    same(typein(folder, '-', input='10 PRINT "A"\n'), (0, 'A\n', ''))
    same(typein(folder, 'list', '-', input='10 A=1 20 END').out, '10 A=1\n20 END\n')
    holds(typein(folder, 'check', '-', input='10 GOTO 5\n').out, '-:1:9: error')


def test_missing_and_unwanted_values(folder):
    assert_wrong_usage(folder, ['wave', '--engine'], '--engine', 'needs a value')
    assert_wrong_usage(folder, ['wave', '--allow-shell=no'], '--allow-shell', 'takes no value')


def test_bad_values_name_the_good_ones(folder):
    for option, values, wanted in [('--dialect', ['qb', ''], 'ibasic'), ('--engine', ['jit'], 'native'),
                                   ('--memory', ['', '0', '-1G', '1K', '5X', '1Gx', 'nan', '1e30'], '64M'),
                                   ('--speed', ['0', 'fast', 'inf'], 'above 0'), ('--root', ['', 'gone'], 'folder')]:
        for value in values:
            assert_wrong_usage(folder, [option, value, 'wave'], option, wanted, f"'{value}'")


def test_wrong_argument_counts(folder):
    for command in 'run', 'list', 'check':
        assert_wrong_usage(folder, [command], command, 'needs a program')
    for arguments in ['wave', 'extra'], ['run', 'wave', 'extra'], ['list', 'wave', 'extra'], ['programs', 'extra']:
        assert_wrong_usage(folder, arguments, 'too many', "'extra'")


def test_options_stand_anywhere_before_two_dashes(folder):
    (folder / '--stats').write_text('10 PRINT TIME$\n')
    for arguments in (['--clock=2000-01-01 01:02:03', '--', '--stats'],
                      ['run', './--stats', '--clock', '2000-01-01 01:02:03']):
        same(typein(folder, *arguments), (0, '01:02:03\n', ''))


def test_a_file_comes_before_a_bundled_program(folder):
    (folder / 'wave').write_text('10 PRINT "mine"\n')
    same(typein(folder, 'wave').out, 'mine\n')


def test_files_that_cannot_be_read(folder):
    (folder / 'folder.bas').mkdir()
    (folder / 'loop.bas').symlink_to('loop.bas')
    for command in 'run', 'list', 'check':
        for name, cause in [('absent.bas', 'No such file'), ('absent', 'no bundled program'),
                            ('folder.bas', 'Is a directory'), ('loop.bas', 'ymbolic link')]:
            run = typein(folder, command, name)
            same((command, name, run.status), (command, name, 2))
            holds(run.err, name, cause)


def test_files_that_may_not_be_read(folder):
    (folder / 'locked.bas').touch(mode=0)
    (folder / 'opens.bas').write_text('10 OPEN "I",1,"locked.bas"\n')
    (folder / 'loads.bas').write_text('10 LOAD "locked"\n')
    # Root reads anything, unless it gives that power up.
    humble = ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] if os.getuid() == 0 else []
    if subprocess.run(['env', *humble, 'test', '!', '-r', folder / 'locked.bas'], capture_output=True).returncode:
        raise Skip('this user can read every file')
    for name, status in ('locked.bas', 2), ('opens.bas', 1), ('loads.bas', 1):
        run = subprocess.run([*humble, *TYPEIN, name], cwd=folder, env=environment(folder), timeout=PATIENCE,
                             stdin=subprocess.DEVNULL, capture_output=True, text=True)
        same((name, run.returncode), (name, status))
        holds(run.stderr, 'locked.bas', 'Permission denied')


def test_a_screen_file_that_cannot_be_written(folder):
    run = run_listing(folder, '10 PRINT "shown"\n', '--screen', '/dev/full')
    same((run.status, run.out), (2, 'shown\n'))
    holds(run.err, '/dev/full', 'No space left')


def test_an_output_that_cannot_be_written_stops_the_run_before_it_starts(folder):
    for option in '--screen', '--picture', '--sound', '--printer', '--record':
        for path, cause in ('absent/out', 'No such file'), ('.', 'Is a directory'), ('test.bas/x', 'Not a directory'):
            run = run_listing(folder, '10 PRINT "shown"\n', option, path)
            same((option, run.status, run.out), (option, 2, ''))
            holds(run.err, f'cannot write {path}: {cause}')
    same(typein(folder, '--screen', 'absent/out', input='PRINT 1\n')[:2], (2, ''))


def test_examining_an_output_leaves_no_trace(folder):
    (folder / 'old').write_text('kept')
    same(typein(folder, '--screen', 'new', '--sound', 'old', 'absent.bas').status, 2)
    same(((folder / 'new').exists(), (folder / 'old').read_text()), (False, 'kept'))


def test_every_command_notices_output_that_is_lost(folder):
    (folder / 'wrong.bas').write_text('10 GOTO 5\n')
    reader, writer = os.pipe()
    os.close(reader)
    with open('/dev/full', 'w') as full, open(writer, 'w') as closed_pipe:
        for arguments in ('--help', '--version', 'programs', 'wave', 'list wave', 'check wrong.bas',
                          '--dump-bytecode wave'):
            for output, cause in (full, 'No space left'), (closed_pipe, 'Broken pipe'):
                run = subprocess.run([*TYPEIN, *arguments.split()], cwd=folder, env=environment(folder), text=True,
                                     timeout=PATIENCE, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE)
                same((arguments, cause, run.returncode), (arguments, cause, 1))
                holds(run.stderr, 'cannot write', cause)
