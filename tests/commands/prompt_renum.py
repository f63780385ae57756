"""RENUM reaches every kind of line reference, and keeps what a program does."""
import random

from harness import holds, lines, same, typein


def after(folder, program, command):
    return typein(folder, input=f'{program}\n{command}\nLIST\n')


def test_every_kind_of_reference(folder):
    pattern = '''{0} GOTO {1}:GO TO {2}:GOSUB {3}:RESTORE {1}:RETURN {2}:RESUME {3}:RUN {1}
{1} ON X GOTO {0},{2}, {3}:ON X GOSUB {3},,{0}:IF X THEN {2} ELSE {3}
{2} ON ERROR GOTO {3}:ON TIMER(2) GOSUB {1}:ON KEY(2) GOSUB {1}:LIST {0}-{2}:DELETE -{1}:EDIT {1}
{3} IF ERL={1} OR ERL<>{2} OR {3}=ERL OR ERL>={0} GOTO {0} ELSE CHAIN MERGE "a",2,DELETE {1}-{2}'''
    run = after(folder, pattern.format(1, 2, 3, 4), 'RENUM 100,,50')
    same(lines(run.out), pattern.format(100, 150, 200, 250).split('\n'))


def test_other_numbers_stay(folder):
    pattern = '''{0} ON ERROR GOTO 0:RESUME 0:ON KEY(1) GOSUB 0:IF ERL=0 OR ERL=65535 OR ERR=1 THEN X=1 ELSE PRINT 1,2
{1} PRINT "GOTO 1":DATA GOTO 1, 2:GOTO {0}:A(1)=ERL-1:X=ERL=1+Y:REM GOTO 1'''
    same(lines(after(folder, pattern.format(0, 1), 'RENUM').out), pattern.format(10, 20).split('\n'))


def test_a_part_and_a_missing_line(folder):
    run = after(folder, '1 GOTO 3\n2 GOTO 77\n3 GOTO 1', 'RENUM 500,2')
    same(lines(run.out), ['1 GOTO 510', '500 GOTO 77', '510 GOTO 1'])
    holds(run.err, 'Undefined line 77 in 500')


def test_numbers_that_cannot_be(folder):
    for command, cause in ('RENUM 1,6', 'after line 5'), ('RENUM 65529', 'pass 65529'), ('RENUM ,,0', 'not be 0'):
        run = after(folder, '5 GOTO 6\n6 GOTO 5', command)
        same(lines(run.out), ['5 GOTO 6', '6 GOTO 5'])
        holds(run.err, 'Illegal function call', cause)


def random_program(draw):
    """Each line prints its own name, and counts towards the end, so any wrong jump shows."""
    *body, routine, other, handler = sorted(draw.sample(range(1, 400), 24))

    def line():
        return draw.choice(body)

    def erl_test():
        operator = draw.choice(['=', '<>', '<', '>', '<=', '>=', '=<', '=>'])
        number = line() if operator in ('=', '<>') else draw.choice([line(), draw.randrange(body[0], body[-1])])
        return draw.choice([f'ERL{operator}{number}', f'{number} {operator} ERL'])

    statements = [
        lambda: f'IF N MOD 2 THEN {line()} ELSE {line()}', lambda: f'IF N MOD 3=0 GOTO {line()}',
        lambda: f'ON N MOD 4 GOTO {line()},{line()},{line()}', lambda: f'ON N MOD 3 GOSUB {routine},{other}',
        lambda: f'RESTORE {line()}:READ D:PRINT D;', lambda: f'GOSUB {other}', lambda: 'ERROR 5', lambda: 'ERROR 6']
    return '\n'.join([
        f'0 ON ERROR GOTO {handler}',
        *(f'{number} PRINT "{index},";:N=N+1:ON -(N>150) GOTO 999:DATA {index}:{draw.choice(statements)()}'
          for index, number in enumerate(body[:-1])),
        f'{body[-1]} DATA 99:GOTO {body[0]}', f'{routine} PRINT "r";:RETURN', f'{other} PRINT "o";:RETURN {line()}',
        f'{handler} PRINT {";".join(erl_test() for _ in range(6))};:IF {erl_test()} THEN RESUME {line()} ELSE RESUME NEXT',
        '999 PRINT "done":END'])


def test_renum_keeps_behaviour(folder):
    for seed in range(40):
        draw = random.Random(seed)
        command = draw.choice(['RENUM', 'RENUM 1,,1', f'RENUM 1000,{draw.randrange(400)},{draw.randrange(1, 30)}'])
        run = typein(folder, input=f'{random_program(draw)}\nRUN\nSAVE old\n{command}\nRUN\nSAVE new\n')
        first, second, _ = run.out.replace('\n', '').split('done')
        assert first == second and 'error' not in run.err and 'Undefined' not in run.err, (seed, run)
        assert (folder / 'old.bas').read_text() != (folder / 'new.bas').read_text()
