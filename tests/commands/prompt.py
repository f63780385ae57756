"""The prompt with piped input."""
import os
import re
import resource
import subprocess

from harness import ENGINES, PATIENCE, ROOT, TYPEIN, environment, holds, lines, same, typein


def sitting(folder, commands, *options, **more):
    """Commands are parted by a bar between blanks."""
    return typein(folder, *options, input=commands.replace(' | ', '\n') + '\n', **more)


def prints(folder, commands, *wanted):
    for engine in ENGINES:
        run = sitting(folder, commands, '--engine', engine)
        assert lines(run.out) == list(wanted), f'\n  wanted {wanted}\n  got    {run}'
    return run


def test_piped_output_is_only_what_is_printed(folder):
    same(sitting(folder, 'A=6 | PRINT A*7; | ?"b"'), (0, ' 42 \nb\n', ''))
    assert not (folder / 'state').exists()


def test_an_error_does_not_end_the_commands(folder):
    run = prints(folder, 'PRINT SQR(-1) | PRNT 2 | GOTO 50 | 70000 END | 5 | PRINT "on"', 'on')
    holds(run.err, 'Illegal function call', 'Syntax error', 'no line 50', 'end at 65529', 'no line 5 to delete')
    same(run.status, 0)
    same(sitting(folder, 'PRINT SQR(-1)').status, 1)


def test_lines_are_stored_replaced_and_deleted(folder):
    prints(folder, '30 c=3 | 10 a=1 | 20 b=2 | 40 d=4 | 50 e=5 | 20 b=9 | 30 | DELETE 50- | LIST | LIST 15-30 | LIST -10',
           '10 a=1', '20 b=9', '40 d=4', '20 b=9', '10 a=1')


def test_a_point_is_the_line_last_typed_or_failed(folder):
    prints(folder, '10 a=1 | 30 c=3 | 20 ERROR 5 | 40 d=4 | LIST . | RUN | LIST -. | DELETE .-30 | LIST',
           '40 d=4', '10 a=1', '20 ERROR 5', '10 a=1', '40 d=4')


def test_a_mistyped_line_is_kept_and_pointed_out(folder):
    run = prints(folder, '10 A = 2*(1 | 20 GOTO 900 | LIST', '10 A = 2*(1', '20 GOTO 900')
    holds(run.err, "expected ')'", '  10 A = 2*(1\n             ^')
    assert 'line 900' not in run.err
    holds(sitting(folder, '20 GOTO 900 | CHECK').err, 'no line 900')
    prints(folder, '10 END | CHECK', 'No mistakes found.')


def test_a_typed_line_gets_the_repairs(folder):
    run = prints(folder, 'PRINT “é”; –1 | 10 FORI=1TO2:PRINTI;:NEXT | RUN', 'é-1', ' 1  2')
    holds(run.err, 'read as 10 FOR I=1 TO 2')


def test_commands_do_not_reserve_their_words(folder):
    prints(folder, 'HELP=2 | CHECK(1)=3 | CHECK$="c" | EXIT%=4 | PRINT HELP;CHECK(1);CHECK$;EXIT% | EXIT | PRINT 0',
           ' 2  3 c 4')


def test_auto(folder):
    prints(folder, 'AUTO 5,5 | a=1 | b=2 |  | AUTO | c=3 |  | LIST', '5 a=1', '10 b=2', '20 c=3')


def test_input_takes_the_next_line(folder):
    prints(folder, '10 INPUT A:PRINT A*2 | RUN | 21 | PRINT A', '? 21', ' 42', ' 21')


def test_stop_change_and_continue(folder):
    run = prints(folder, '10 FOR I=1 TO 3:GOSUB 30:NEXT:END | 30 PRINT I;:IF I=1 THEN STOP | 40 RETURN | RUN'
                 ' | FOR J=1 TO 2:PRINT SQR(-J):NEXT | DEFINT Z | TRON | TROFF | I=2 | CONT', ' 1', ' 3')
    holds(run.err, 'Break in 30')


def test_what_rules_out_continuing(folder):
    for between in '30 REM', 'GOTO 20', 'CLEAR', 'GOTO 25':
        run = sitting(folder, f'10 STOP | 20 GOTO 26 | 25 ERROR 5 | 26 REM | RUN | {between} | CONT')
        holds(run.err, "Can't continue")


def test_the_programs_trap_leaves_commands_alone(folder):
    run = prints(folder, '10 ON ERROR GOTO 40:STOP | 20 ERROR 5:END | 40 PRINT "trap";ERL:RESUME NEXT | RUN'
                 ' | SAVE "no/such" | PRNT | CONT', 'trap 20')
    holds(run.err, 'Path not found', 'Syntax error')


def test_tracing(folder):
    prints(folder, '10 A=1 | 20 PRINT A | TRON | RUN | TROFF | RUN', '[10][20] 1', ' 1')


def test_staying_after_a_run(folder):
    (folder / 'a.bas').write_text('10 A=7:PRINT "ran"\n')
    same(sitting(folder, 'PRINT A', '-i', 'a.bas'), (0, 'ran\n 7 \n', ''))
    same(sitting(folder, 'PRINT A', '-i', 'b.bas').status, 2)


def test_save_load_merge_and_files(folder):
    run = sitting(folder, '10 PRINT "é" | SAVE "one",A | NEW | 20 PRINT 2 | SAVE TWO | MERGE one | RUN | FILES "t*.*"')
    holds(run.out, 'é\n 2 \n', 'TWO')
    same((folder / 'one.bas').read_text('utf-8'), '10 PRINT "é"\n')
    prints(folder, 'LOAD "two" | LIST', '20 PRINT 2')
    holds(sitting(folder, 'RUN digits').out, '946500')


def test_a_failed_save_or_load_changes_nothing(folder):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    (folder / 'old.bas').write_text('1 END\n')
    (folder / 'junk.bas').write_bytes(bytes(range(256)) * 4)
    line = '10 PRINT "more than twenty bytes"'
    run = sitting(folder, f'SAVE "old" | {line} | SAVE "old" | LOAD "none" | LOAD "junk" | LIST', preexec_fn=limit_files)
    holds(run.err, 'no lines to save', 'Disk full', 'File not found', 'binary', f'the program was\n{line}')
    same(run.out, line + '\n')
    same((folder / 'old.bas').read_text(), '1 END\n')
    same(sorted(path.name for path in folder.rglob('*') if path.is_file()), ['junk.bas', 'old.bas'])


def test_save_keeps_a_link(folder):
    (folder / 'real.bas').write_text('1 END\n')
    (folder / 'link.bas').symlink_to('real.bas')
    sitting(folder, '2 END | SAVE "link"')
    same((folder / 'real.bas').read_text(), '2 END\n')


def test_every_unsaved_program_can_be_recovered(folder):
    sitting(folder, '1 REM new | NEW | 2 REM load | LOAD digits | DIALECT gw | NEW | 3 REM system | SYSTEM')
    sitting(folder, 'DIALECT ibasic | 4 def a: int')
    for age, line in enumerate(['10 def a: int', '3 REM system', '2 REM load', '1 REM new'], 1):
        run = sitting(folder, f'RECOVER {age} | LIST | SAVE kept')
        same(lines(run.out)[1:], [line])
        holds(run.err, 'RECOVER brings back')
    same(len(lines(sitting(folder, 'RECOVER LIST').out)), 5)
    holds(sitting(folder, 'RECOVER 5').err, 'no such program')


def test_recovery_without_a_state_folder(folder):
    (folder / 'state').write_text('a file')
    name = re.search(r'the program is in (\S+)', sitting(folder, '10 END').err)[1]
    same((folder / name).read_text(), '10 END\n')


def edited_by(folder, editor, commands):
    return subprocess.run(TYPEIN, cwd=folder, env=environment(folder, EDITOR=editor, TMPDIR=str(folder)),
                          input=commands, capture_output=True, text=True, timeout=PATIENCE)


def test_the_users_editor(folder):
    same(edited_by(folder, 'sed -i s/old/new/', '10 PRINT "old"\nEDIT\nRUN\n').stdout, 'new\n')
    same(os.listdir(folder), ['state'])
    run = edited_by(folder, 'f() { sed -i s/old/new/ "$1"; false; }; f', '10 PRINT "old"\nEDIT\nRUN\n')
    same(run.stdout, 'old\n')
    holds((folder / re.search(r'edited text is in (\S+)', run.stderr)[1]).read_text(), 'new')


def test_help(folder):
    holds(sitting(folder, 'HELP').out, *(f'\n{word} ' for word in ('LIST', 'RENUM', 'SAVE', 'CHECK', 'DIALECT')))
    holds(sitting(folder, 'help mid$').out, 'MID$(s$, start[, count])\n', 'Example: PRINT MID$(')
    holds(sitting(folder, 'help mid', '--dialect', 'ibasic').out, 'Example: print mid$(')
    holds(sitting(folder, 'HELP UNTIL').out, "IBasic's only")
    holds(sitting(folder, 'HELP NOTHING').err, 'no such word')
    for dialect in 'gw', 'ibasic':
        words = sitting(folder, 'HELP KEYWORDS', '--dialect', dialect).out.split()
        run = sitting(folder, ' | '.join('HELP ' + word for word in words), '--dialect', dialect)
        assert run.out.count('Example: ') >= len(words) > 50 and not re.search('`|<br>', run.out) and not run.err, run


def test_ibasic_blocks_subs_and_declarations(folder):
    prints(folder, 'def n: int | n = 7 / 2 | for i = 1 to n | if i > 1 | print i, | endif | next i'
           ' | sub twice(x) | return x * 2 | print twice(1.5) | sub twice(x) | return x + x | endsub'
           ' | print twice("a"), n, i | LIST',
           '2 3', '3.00', 'aa3 4', '   1 def n: int', '1000 sub twice(x)', '1010 return x + x')


def test_an_ibasic_mistake_leaves_its_block_open(folder):
    run = prints(folder, 'DIALECT IBASIC | for i = 1 to 2 | prnt i | print (i | print i | next | do', '1', '2')
    holds(run.err, 'PRNT', "expected ')'", 'not closed')


def test_an_ibasic_program_is_typed_corrected_and_saved(folder):
    run = prints(folder, 'DIALECT IBASIC | AUTO | for i = 1 to 2 | print 1 / 0 | next i |  | RUN | 20 print i'
                 ' | 15 print "n", | RENUM | LIST 20 | RUN | SAVE p', '20   print "n",', 'n1', 'n2')
    holds(run.err, 'Division by zero in 20')
    same((folder / 'p.bas').read_text(), 'for i = 1 to 2\n  print "n",\n  print i\nnext i\n')
    prints(folder, 'LOAD p | MERGE p | DELETE 10-40 | RUN | NEW | DIALECT', 'n1', 'n2', 'gw')


def test_changing_the_dialect_keeps_the_lines(folder):
    prints(folder, '10 print 7 / 2 | RUN | DIALECT IBASIC | RUN | DIALECT GW | LIST', ' 3.5', '3.50', '10 print 7 / 2')


def test_the_locals_of_stopped_subs(folder):
    (folder / 'a.bas').write_text('def n: int\nn = 1\nOuter(5)\nprint n\nend\n'
                                  'sub Outer(k)\ndef n: int\nn = 2\nInner("s")\nprint n, k\nreturn\n'
                                  'sub Inner(t$)\nstop\nprint t$\nreturn\n')
    prints(folder, 'RUN a | print n, k, t$ | k = 6 | t$ = "u" | print 1 / 0 | TRON | TROFF | CONT | print n',
           '2 5 s', 'u', '2 6', '1', '1')


def test_the_locals_of_a_hot_sub_that_has_failed(folder):
    (folder / 'a.bas').write_text('declare F(n: int)\nfor i = 1 to 9000: s = s + F(i): next i\nend\n'
                                  'sub F(n)\nt = n * 2\nu = t - 10000\nreturn 7 % u\n')
    prints(folder, 'RUN a | print n, t, u', '5000 10000 0')


def test_the_first_sitting_of_the_manual(folder):
    """Each basic block is typed, and prints the output block behind it."""
    sittings = re.findall(r'```basic\n(.*?)```\n\n```output\n(.*?)```', (ROOT / 'docs/prompt.md').read_text('utf-8'), re.S)
    assert len(sittings) > 3
    done = subprocess.run(TYPEIN, cwd=folder, env=environment(folder), input=''.join(typed for typed, _ in sittings),
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=PATIENCE)
    got = [line for line in lines(done.stdout) if not line.startswith(('  hint: ', 'note: '))]
    same(got, [line for _, shown in sittings for line in lines(shown) if not line.startswith('  hint: ')])


def test_a_local_of_one_character(folder):
    (folder / 'a.bas').write_text('Show()\nend\nsub Show()\nc$ = mid$("abc", 2, 1)\nstop\nprint c$\nreturn\n')
    holds(prints(folder, 'RUN a | c$ = "long" | print c$ | c$ = "z" | CONT', 'b', 'z').err, 'only one character')
