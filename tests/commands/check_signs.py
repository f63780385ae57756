"""typein check: signs of another machine, and typos behind a broken statement."""
from commands.check import check, findings, finds
from harness import holds, same


def test_rnd_as_a_die(folder):
    for line in ('D=RND(6)+RND(6)', 'ON RND(3) GOTO 10,10', 'IF RND(2)=1 THEN END', 'IF RND(100)>50 THEN END',
                 'N=6:PRINT INT(RND(N))'):
        holds(finds(folder, f'10 {line}', f'1:{line.index("RND") + 4} warning').out, 'as a die')
    for line in ('PRINT INT(6*RND(6))+1', 'IF RND(5)<.5 THEN END', 'X=1:PRINT RND(X)', 'PRINT (RND(7)-.5)*2',
                 'PRINT RND(1)'):
        finds(folder, f'10 {line}')


def test_other_signs(folder):
    for line, wanted in [('PRINT RND(0)*6', 'repeats the last'), ('POKE 53280,0', 'Commodore 64'),
                         ('PRINT PEEK(-16384)', 'Apple II'), ('PRINT CHR$(147)', 'CLS'), ('PRINT "{CLR}HI"', 'braces'),
                         ('PRINT TI', "Commodore's clock"), ('PRINT 2*PI', 'Sinclair')]:
        run = check(folder, f'10 {line}')
        same((line, run.status, len(findings(run))), (line, 0, 1))
        holds(run.out, wanted)
    for line in 'PRINT RND;RND(0)', 'DEF SEG=&HB800:POKE 15360,0', 'PRINT "C";CHR$(147);"te"', 'PI=3:PRINT PI':
        finds(folder, f'10 {line}')


def test_a_broken_statement_may_lead_to_a_typo(folder):
    for broken in 'IF A=*1 GOTO 40\n30 END', 'IF A=1:GOTO 50\n30 A=2', 'ON A+ GOTO 50,40\n30 END':
        run = check(folder, f'10 INPUT A\n20 {broken}\n40 XYZZY A\n50 END')
        same((broken, findings(run)[-1]), (broken, '4:10 error'))
    holds(check(folder, '10 IF A=*1 GOTO 40\n20 END\n30 XYZZY A\n40 END').out, 'nothing leads to it')
