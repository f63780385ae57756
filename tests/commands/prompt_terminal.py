"""The prompt on a terminal."""
import os
import signal

from harness import ENGINES, ROOT, Skip, holds, lines, same, typein
from terminal import LEFT, UP, Terminal


class Sitting(Terminal):
    def __init__(self, folder, *arguments, needs_readline=False, **variables):
        super().__init__(folder, *arguments, **variables)
        self.wait_for('Ok')
        self.has_readline = 'libreadline-dev' not in self.text()
        if needs_readline and not self.has_readline:
            self.__exit__()
            raise Skip('built without readline')
        self.wait_for_prompt()

    def wait_for_prompt(self):
        if self.has_readline:
            self.wait_for_raw_mode()

    def command(self, keys):
        """Types keys that lead to one more Ok, and returns the lines since the last."""
        def parts():
            return (self.text() + '\n').split('Ok\n')
        before = len(parts())
        self.type(keys)
        self.wait_until(lambda: len(parts()) > before, 'Ok')
        self.wait_for_prompt()
        return lines(parts()[before - 1])


def test_history_outlasts_the_sitting(folder):
    with Sitting(folder, needs_readline=True) as sitting:
        sitting.command('PRINT 6*7\r')
        same(sitting.command(UP + LEFT + '1\r'), ['PRINT 6*17', ' 102'])
        sitting.type('\x04')
        same(sitting.finish(), 0)
    with Sitting(folder) as sitting:
        same(sitting.command(UP + UP + '\r'), ['PRINT 6*7', ' 42'])


def test_inputrc(folder):
    (folder / '.inputrc').write_text('$if typein\n"\\C-t": "PRINT 5\\r"\n$endif\n')
    with Sitting(folder, needs_readline=True) as sitting:
        same(sitting.command('\x14'), ['PRINT 5', ' 5'])


def test_completion(folder):
    (folder / 'kept.bas').write_text('10 Total=3\n')
    with Sitting(folder, needs_readline=True) as sitting:
        same(sitting.command('RUN "kep\t\r'), ['RUN "kept.bas"'])
        same(sitting.command('pri\tTot\t\r'), ['print Total', ' 3'])
        same(sitting.command('LOA\t"dig\t\r')[0], 'LOAD "digits"')


def test_editing_a_line(folder):
    with Sitting(folder, needs_readline=True, LC_ALL='C') as sitting:
        sitting.command('10 PRINT "é"\rTROFF\r')
        sitting.type('EDIT 10\r')
        sitting.wait_for('EDIT 10\n10 PRINT "é"')
        same(sitting.command(LEFT * 2 + 'caf\rRUN\r')[-1], 'café')


def test_input_is_edited(folder):
    with Sitting(folder) as sitting:
        sitting.type('INPUT A$:PRINT A$;"!"\r')
        sitting.wait_for('?')
        sitting.wait_for_raw_mode()
        same(sitting.command('ac' + LEFT + 'b\r')[-1], 'abc!')


def test_list_is_coloured(folder):
    for variables, coloured in ({}, True), ({'NO_COLOR': '1'}, False):
        with Sitting(folder, **variables) as sitting:
            same(sitting.command('10 PRINT "a\u241b[31m"\rLIST\r')[-1][:11], '10 PRINT "a')
            same('\x1b[1mPRINT\x1b[0m' in sitting.sent, coloured)
            assert '\x1b[31m' not in sitting.sent


def test_ctrl_c_only_clears_the_line(folder):
    with Sitting(folder, needs_readline=True) as sitting:
        sitting.type('10 junk')
        sitting.wait_for('10 junk')
        row = sitting.display.row
        sitting.type('\x03')
        sitting.wait_until(lambda: sitting.display.row > row)
        same(sitting.command('LIST\r'), ['10 junk', 'LIST'])


def break_and_continue(folder, listing, look, change):
    (folder / 'loop.bas').write_text(listing)
    for engine in ['auto', *ENGINES]:
        with Sitting(folder, '--engine', engine) as sitting:
            sitting.type('RUN loop\r')
            sitting.wait_for('hot')
            holds('\n'.join(sitting.command('\x03')), 'Break in')
            same(sitting.command(look + '\r')[-1].strip(), '7')
            sitting.command(change + '\r')
            same(sitting.command('CONT\r')[-1], 'done')


def test_break_and_continue(folder):
    break_and_continue(folder, '10 K=7\n20 N#=N#+1:IF N#=100000 THEN PRINT "hot"\n30 IF K=7 THEN 20\n40 PRINT "done"\n',
                       'PRINT -K*(N#>=100000)', 'K=0')


def test_break_and_continue_in_a_sub(folder):
    break_and_continue(folder, 'Spin(7)\nprint "done"\nend\nsub Spin(k)\ndef n: int64\ndo\nn = n + 1\n'
                       'if n = 100000 then print "hot"\nuntil k <> 7\nreturn\n', 'print k * (n >= 100000)', 'k = 0')


def test_a_continuation_prompt(folder):
    with Sitting(folder, '--dialect', 'ibasic') as sitting:
        sitting.type('for i = 1 to 2\r')
        sitting.wait_for('...')
        sitting.type('print i\r')
        sitting.wait_for('... print i\n...')
        same(sitting.command('next i\r')[-3:], ['... next i', '1', '2'])


def pasted(folder, text, bracketed):
    """Pastes into an empty prompt, and returns what SAVE then writes."""
    with Sitting(folder, needs_readline=bracketed) as sitting:
        keys = text.replace('\n', '\r')
        sitting.type(f'\x1b[200~{keys}\x1b[201~' if bracketed else keys)
        sitting.wait_for('Took in')
        sitting.type('SAVE "pasted.bas"\rSYSTEM\r')
        same(sitting.finish(), 0)
    return (folder / 'pasted.bas').read_text('utf-8')


def check_pastes(folder, bracketed):
    numbered = ''.join(f'{n} PRINT “line {n}”;\tA:IF A THEN\n  GOTO {n}\n' for n in range(1, 301))
    structured = (ROOT / 'programs/wave.bas').read_text().replace('  ', '\t') + 'sub More\n' + 'print "é"\n' * 200
    for text in numbered, structured:
        (folder / 'file.bas').write_text(text, 'utf-8')
        wanted = typein(folder, 'list', 'file.bas').out
        assert len(lines(wanted)) > 250
        same(pasted(folder, text, bracketed), wanted)


def test_a_bracketed_paste_is_taken_as_its_file(folder):
    check_pastes(folder, True)


def test_a_plain_paste_is_taken_as_its_file(folder):
    check_pastes(folder, False)


def test_commands_and_answers_in_a_paste(folder):
    with Sitting(folder) as sitting:
        sitting.type('A=1\rPRINT A+1\r10 INPUT A\r20 PRINT (\r30 PRINT A*2\r20\rRUN\r21\rPRINT "end";A\r')
        sitting.wait_for('end 21')
        holds(sitting.text(), '\n 2\n', 'error', '\n 42\n')


def test_suspending(folder):
    with Sitting(folder, needs_readline=True) as sitting:
        sitting.type('PRINT 1')
        sitting.wait_for('PRINT 1')
        sitting.type('\x1a')
        sitting.wait_for_state('T')
        assert sitting.is_restored()
        sitting.signal(signal.SIGCONT)
        sitting.wait_for_raw_mode()
        same(sitting.command('2\r')[-1], ' 12')


def test_unsaved_work_survives_every_ending(folder):
    endings = [('\x04', 0), ('SYSTEM\r', 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129), ('\x1c', 131)]
    for index, (ending, status) in enumerate(endings):
        with Sitting(folder) as sitting:
            sitting.command(f'10 REM {index}\rTROFF\r')
            (sitting.type if isinstance(ending, str) else sitting.signal)(ending)
            same(sitting.finish(), status)
        with Sitting(folder) as sitting:
            holds(sitting.text(), 'RECOVER brings back')
            sitting.command('RECOVER\r')
            same(sitting.command('LIST\r'), ['LIST', f'10 REM {index}'])
            sitting.command('SAVE "kept"\r')
    with Sitting(folder) as sitting:
        assert 'RECOVER' not in sitting.text()


def test_unsaved_work_survives_a_kill(folder):
    for keys, sign, kept in [('10 PRINT "run"+"ning"\r20 GOTO 20\rRUN\r', 'running', '20 GOTO 20'),
                             ('10 REM typed\r20 PRNT\r', 'hint', '10 REM typed')]:
        with Sitting(folder) as sitting:
            sitting.type(keys)
            sitting.wait_for(sign)
            sitting.wait_until(lambda: list(folder.glob('state/typein/*.pid*.bas')), 'the working copy')
            assert kept not in typein(folder, input='RECOVER\nLIST\nSAVE "other"\n').out, 'it is still in use'
        with Sitting(folder) as sitting:
            holds(sitting.text(), 'RECOVER brings back')
            sitting.command('RECOVER\r')
            holds(sitting.command('LIST\r'), kept)
            sitting.command('SAVE "kept"\r')
        same(list(folder.glob('state/typein/*.pid*')), [])


def test_a_paste_in_the_command_mode_of_vi(folder):
    (folder / 'inputrc').write_text('set editing-mode vi\n')
    with Sitting(folder, needs_readline=True, INPUTRC=str(folder / 'inputrc')) as sitting:
        sitting.type('\x1b0')
        sitting.type('\x1b[200~10 PRINT "first"\r20 PRINT "second"\r\x1b[201~')
        sitting.wait_for('Took in 2 lines.\nOk')
        holds(sitting.command('RUN\r'), 'first', 'second')


def test_unsaved_work_survives_a_lost_terminal(folder):
    with Sitting(folder) as sitting:
        sitting.type('10 PRINT "run"+"ning"\r20 GOTO 20\rRUN\r')
        sitting.wait_for('running')
        os.close(sitting.master)
        sitting.master, silent = os.pipe()  # something for the waiting to read
        sitting.wait_until(lambda: list(folder.glob('state/typein/untold')), 'the recovery file')
        os.close(silent)
    holds(typein(folder, input='RECOVER\nLIST\n').out, '20 GOTO 20')


def test_what_is_typed_may_load_from_anywhere(folder):
    (folder / 'outer.bas').write_text('10 PRINT "OUTER":LOAD "../outer.bas"\n')
    inner = folder / 'inner'
    inner.mkdir()
    with Sitting(inner) as sitting:
        for name in '../outer.bas', '../outer', folder / 'outer.bas':
            holds('\n'.join(sitting.command(f'RUN "{name}"\r')), '\nOUTER\n', 'Permission Denied in 10')
        holds('\n'.join(sitting.command('SAVE "../other.bas"\r')), 'Permission Denied')
    holds(typein(inner, input='LOAD "../outer.bas"\n').err, 'Permission Denied')
