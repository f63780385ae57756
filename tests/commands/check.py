"""typein check, and its hints on the errors of a run."""
import re

from harness import ROOT, holds, run_listing, same, typein


def check(folder, listing, *options):
    (folder / 'test.bas').write_text(listing + '\n')
    return typein(folder, 'check', *options, 'test.bas')


def findings(run):
    """Each as 'line:column severity fix', where the fix is what the hint proposes."""
    pattern = r"^test\.bas:(\d+:\d+): (\w+): .*\n.*\n.*\n(?:  hint: (?:did you mean (.*) instead|.*))?"
    return [' '.join(filter(None, parts)) for parts in re.findall(pattern, run.out, re.M)]


def finds(folder, listing, *wanted, options=()):
    run = check(folder, listing, *options)
    same((listing, findings(run)), (listing, list(wanted)))
    same(run.status, int(any(' error' in each for each in wanted)))
    return run


def test_a_report(folder):
    same(check(folder, '10 PRNT "A"'), (1, 'test.bas:1:4: error: Syntax error: PRNT seems to be a misspelt keyword\n'
                                           '  10 PRNT "A"\n     ^\n  hint: did you mean PRINT instead of PRNT?\n', ''))


def test_misspelt_keywords(folder):
    for line, wanted in [('IF 1 THNE 10', '1:9 error THEN'), ('GOT 10', '1:4 error GOTO'), ('retrun', '1:4 error return'),
                         ('IF 1 THEN 10 ESLE 10', '1:17 error ELSE'), ('LINE INPT A$', '1:9 error INPUT'),
                         ('RME a note: with a colon', '1:4 error REM'), ('X=LNE("A")', '1:6 error LEN'),
                         ('OPEN "F" FOR OUTPT AS 1', '1:17 error OUTPUT'), ('DEF SGE', '1:8 error SEG')]:
        finds(folder, f'10 {line}', wanted)
    finds(folder, '10 ON ERROR GOTO0', '1:13 error GOTO 0', options=['--dialect', 'gw'])


def test_misspelt_keywords_that_parse(folder):
    finds(folder, '10 PRINT SQE(4);TBA(9);CHR(65)', '1:10 error SQR', '1:17 error TAB', '1:24 error CHR$')
    finds(folder, '10 RANDOMIZE TIMR:PRINT INKYE$', '1:14 warning TIMER', '1:25 warning INKEY$')


def test_every_slip_on_a_line_and_no_echoes(folder):
    finds(folder, '10 PRNT "A":FRO I=l T0 1O:INPT SUM:GOSUBB 25\n20 PRINT SUM:NEXT I:RETURN', '1:4 error PRINT',
          '1:13 error FOR', '1:19 warning 1', '1:21 error TO', '1:24 error 10', '1:27 error INPUT', '1:36 error GOSUB',
          '1:43 error 20')


def test_letters_for_digits(folder):
    finds(folder, '10 GOTO 1O0\n100 PRINT 2O;.O5', '1:9 error 100', '2:11 error 20', '2:14 error .05')
    finds(folder, '10 0PEN "I",1,"F":C0L0R 7:1F 1 THEN l0', '1:4 error OPEN', '1:19 error COLOR', '1:27 error IF',
          '1:37 error 10')
    finds(folder, '10 DATA 1,2O,3\n20 X=O:PRINT X+l00', '1:11 warning 20', '2:6 warning 0', '2:16 warning 100')
    finds(folder, '10 L=5:FOR I=l TO L:NEXT', '1:14 warning 1')
    finds(folder, '10 X0=1:PRINT X0;XO', '1:18 warning X0')


def test_letters_in_a_line_number(folder):
    finds(folder, '90 GOSUB 110\n1O0 END\nl10 RETURN', '2:1 error 100', '3:1 error 110')


def test_missing_lines(folder):
    finds(folder, '10 GOSUB 2010:ON 1 GOTO 10,25\n20 END\n2000 END\n2100 RETURN', '1:10 error 2100', '1:28 error 20')
    finds(folder, '10 RESTORE 31:ON ERROR GOTO 0\n20 END\n30 DATA 1', '1:12 error 30')
    holds(finds(folder, '10 CHAIN MERGE "MORE",20\n20 GOSUB 900\n30 END', '2:10 warning 30').out, 'MERGE bring')


def test_unpaired_loops(folder):
    for listing, wanted in [('10 FOR I=1 TO 2\n20 FOR I=1 TO 2:NEXT I', '1:8 error'),
                            ('10 FOR I=1 TO 2:FOR J=1 TO 2\n20 NEXT I', '1:21 error'),
                            ('10 FOR I=1 TO 2:NEXT I\n20 NEXT I', '2:9 error'),
                            ('10 FOR I=1 TO 2\n20 NEXT J', '2:9 error I'),
                            ('10 FOR I=1 TO 2:FOR J=1 TO 2\n20 NEXT I:NEXT I', '2:9 error J'),
                            ('10 WHILE 0', '1:4 error'), ('10 WEND', '1:4 error')]:
        finds(folder, listing, wanted)


def test_loops_that_the_run_pairs(folder):
    finds(folder, '10 FOR I=1 TO 4:IF I=2 THEN 30\n20 NEXT I:END\n30 PRINT I:NEXT I')
    shared_end = '10 IF RND>.5 THEN FOR I=1 TO 2:GOTO 30\n20 FOR I=3 TO 4\n30 NEXT I'
    finds(folder, shared_end)
    finds(folder, shared_end, '1:23 error', options=['--dialect', 'gw'])


def test_type_mismatches(folder):
    finds(folder, '10 N$="A":X=N$+1:PRINT X\n20 IF N="B" THEN 10', '1:15 error', '2:7 error N$')
    finds(folder, '10 GOSUB 30:S="A":PRINT S\n20 END\n30 DEFSTR S:RETURN')


def test_names_that_are_near_another(folder):
    finds(folder, '10 SCORE=1:PRINT SCORE;SCROE', '1:24 warning SCORE')
    finds(folder, '10 TOTAL=0\n20 TOTL=TOTAL+1:PRINT TOTAL', '2:4 warning TOTAL')
    finds(folder, '10 INPUT N$:PRINT N$;N', '1:22 warning N$')
    finds(folder, '10 DEF FNAREA(R)=R*R:PRINT FNAREA(1);FNARAE(2)', '1:38 error FNAREA')


def test_punctuation(folder):
    holds(finds(folder, '10 POKE 10,7)', '1:13 error').out, "is this ')' one too many?")
    finds(folder, '10 X=1;PRINT X', "1:7 error ':'")
    holds(finds(folder, '10 INPUT A$:IF A$="Y THEN 10', '1:21 error').out, 'missing here?')
    finds(folder, '10 PRINT "HI:GOTO 10\n20 PRINT HO"', '1:13 warning', '2:12 warning')
    finds(folder, '10 DEF FNA(X)=X+*2', '1:17 error')
    finds(folder, '10 PRINT (1\n20 RM=(1', '1:12 error', '2:9 error')


def test_unsupported_features(folder):
    holds(finds(folder, '10 PRINT USR(0)', '1:10 error').out, 'machine code (USR) is not supported')
    run = finds(folder, '10 ON ERROR GOTO 30\n20 X=USR(0):X=USR(1):CALL X\n30 END', '2:6 warning', '2:28 warning')
    holds(run.out, '1 more place', 'machine code')
    holds(finds(folder, 'print 1\nprint rgb(1, 2, 3)', '2:7 error').out, 'console subset')


def test_junk_that_never_runs_is_a_warning(folder):
    finds(folder, '10 GOTO 30 "skip\n20 MAY, 1989\n30 END', '1:12 warning', '2:7 warning')
    finds(folder, '10 END\n20 PRNT "A"', '2:4 error PRINT')


def test_sound_listings(folder):
    finds(folder, '10 DEFINT A-Z:N%=1:X1=2:PRINT N;X1;X2;Y;FRE(Q);"open\n20 LINE INPUT K$:K=1:ON K GOTO 10,,30\n'
                  '30 SWAP P,R:FIELD 1,2 AS F$:PRINT K$;F$;P:DATA I,O,OIL,"1O"')
    finds(folder, '10 FORI=1TO3:IFI=2THENPRINTI\n20 NEXTI:REMARKABLE')
    programs = [path.stem for path in (ROOT / 'programs').glob('*.bas')]
    assert programs
    same(typein(folder, 'check', *programs), (0, '', ''))


IBASIC = '''declare Show(n: int)
def total, v[3]: itn
fro i = l to 2
  if totla > 3
    prnt lne("x")
  endfi
nxet i
Shwo(total + v[0])
goto fnish
label finish
total = "a"
sub Show(count)
  print count, cuont
retrun'''


def test_ibasic(folder):
    finds(folder, IBASIC, '2:18 error int', '3:1 error for', '3:9 warning 1', '4:6 warning total', '5:5 error print',
          '5:10 error len', '6:3 error endif', '7:1 error next', '8:1 error Show', '9:6 error finish', '11:9 error',
          '13:16 warning count', '14:1 error return')
    finds(folder, 'do\n  while 1\nuntil 1', '2:3 error')
    holds(check(folder, 'def n: int\nwhile n < 3\n  n = n + 1\nwend').out, 'endwhile instead of wend')


def test_ibasic_slip_in_a_definition(folder):
    finds(folder, 'goto found\nlabel f0und', '1:6 error', '2:7 warning found')


def test_ibasic_locals_are_apart(folder):
    finds(folder, 'One()\nTwo()\nsub One()\n  size = 1\n  print size\nreturn\nsub Two()\n  print sizes\nreturn')


def test_several_files(folder):
    (folder / 'good.bas').write_text('10 END\n')
    (folder / 'bad.bas').write_text('10 GOTO 5\n')
    same(typein(folder, 'check', 'bad.bas', 'good.bas').status, 1)
    run = typein(folder, 'check', 'none.bas', 'bad.bas', 'good.bas')
    same(run.status, 2)
    holds(run.err, 'cannot read none.bas')
    holds(run.out, 'bad.bas:1:9: error')
    same(typein(folder, 'check').status, 2)


def test_nothing_is_run(folder):
    finds(folder, '10 OPEN "O",1,"MADE":PRINT "RAN"')
    same([path.name for path in folder.iterdir()], ['test.bas'])


def test_a_run_gives_the_same_hints(folder):
    for listing, error, fix in [('10 PRNT "A"', 'Syntax error in 10', 'PRINT instead of PRNT'),
                                ('10 GOTO 1O0\n100 END', 'Undefined line number in 10', '100 instead of 1O0'),
                                ('10 GOTO 25\n20 END', 'Undefined line number in 10', '20 instead of 25'),
                                ('10 SIZE=2:PRINT LOG(SIEZ)', 'Illegal function call in 10', 'SIZE instead of SIEZ'),
                                ('10 WHILE 0\n20 WEDN', 'WHILE without WEND in 10', 'WEND instead of WEDN'),
                                (IBASIC, 'named PRNT', 'print instead of prnt')]:
        run = run_listing(folder, listing + '\n')
        same(run.status, 1)
        holds(run.err, error, f'hint: did you mean {fix}?')


def test_a_run_borrows_no_hint_from_another_statement(folder):
    run = run_listing(folder, '10 ERROR 5:PRNT "A"\n')
    holds(run.err, 'Illegal function call in 10')
    assert 'hint' not in run.err, run.err


def test_no_hint_proposes_a_word_that_would_only_be_a_name(folder):
    finds(folder, '10 PRINT FS(1)', '1:10 warning')
    finds(folder, '10 OPEN "F" FOR OUTPT AS 1', '1:17 error OUTPUT')


def test_a_statement_of_another_basic(folder):
    for run in check(folder, '10 DELAY 1'), run_listing(folder, '10 DELAY 1\n'):
        holds(run.out + run.err, 'hint: DELAY is no keyword of GW-BASIC')


def test_habits_of_real_listings_raise_no_alarm(folder):
    finds(folder, '10 COMMON AMAX:LMARGIN=1:RMARGIN=70:MAX=2:PRINT LMARGIN;LMARGIN;MAX;MAX')
    finds(folder, '10 READ N,T$:DATA 1,l64,8,o3cde\n20 PRINT "TYPE: INPUT \'\'AGE\'\';N')


def test_ibasic_assignment_that_misses_its_declared_name(folder):
    finds(folder, 'def q$, str1$: string\nq = "a"\nste1$ = "b"\nprint q$, str1$', '2:1 warning q$', '3:1 warning str1$')
