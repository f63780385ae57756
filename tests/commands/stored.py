"""What earlier releases stored still opens, whole."""
import shutil

from harness import ROOT, holds, lines, run_listing, same, typein
from terminal import UP

from .prompt_terminal import Sitting


def restore(folder):
    shutil.copytree(ROOT / 'tests/stored/1.0', folder, dirs_exist_ok=True)


def test_saved_programs(folder):
    restore(folder)
    for name, wanted in [('lenient', ['João ╔═╗ 1500', ' 1  2']), ('strict', ['café 1500', ' 1  2']),
                         ('eightk', ['ONCE']), ('structured', ['42'])]:
        run = typein(folder, f'{name}.bas')
        same((run.status, run.err, lines(run.out)), (0, '', wanted))


def test_data_files(folder):
    restore(folder)
    run = run_listing(folder, '''
        10 OPEN "I",1,"TEXT.DAT":INPUT#1,A$,B:LINE INPUT#1,C$:INPUT#1,D$,E$:PRINT A$;B;C$;"/";D$;"/";E$;EOF(1)
        20 OPEN "R",2,"RANDOM.DAT",20:FIELD 2,6 AS N$,2 AS I$,4 AS S$,8 AS D$:GET 2,2
        30 PRINT N$;CVI(I$);CVS(S$);CVD(D$)
        40 BLOAD "IMAGE.DAT":DEF SEG=&H2000:PRINT PEEK(0);PEEK(1)''')
    same(lines(run.out), ['a,b 12.5 café ╔/onetwo/├⌐-1', 'Ann    10  1.5  .1', ' 7  200'])


def test_recording(folder):
    restore(folder)
    run = typein(folder, 'compare', '--exact', 'recorded.bas')
    same(run.status, 0)
    holds(run.out, '1 answer replayed, 1 key')


def test_recovery_files(folder):
    restore(folder)
    run = typein(folder, input='RECOVER\nRUN\nRECOVER 2\nRUN\n')
    holds(run.err, 'RECOVER brings back')
    same([line for line in lines(run.out) if 'Recovered' not in line], ['42', 'never saved'])


def test_history(folder):
    restore(folder)
    with Sitting(folder, needs_readline=True) as sitting:
        same(sitting.command(UP + '\r'), ['print 5 + 4', ' 9'])
