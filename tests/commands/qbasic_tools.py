"""QBasic among the dialects: how it is told from the others, and the prompt and the tools with it."""
from harness import CLOCK, holds, lines, run_listing, same, typein
from terminal import Terminal

EITHER = 'S = 0\nFOR I = 1 TO 4\nS = S + 1 / I\nNEXT I\nPRINT S\n'


def printed(run):
    assert run.status == 0 and not run.err, run
    return lines(run.out)


def test_what_only_microsoft_has_means_qbasic(folder):
    for listing, wanted in [('PRINT 1 / 4;\n', ' .25'), ('IF 1 THEN\nPRINT 1 / 4\nEND IF\n', ' .25'),
                            ('PRINT SQR(4)\n', ' 2'), ('DO\nn = n + 1\nLOOP UNTIL n = 3\nPRINT n\n', ' 3')]:
        same(printed(run_listing(folder, listing)), [wanted])


def test_qbasic_with_a_mistake_is_still_qbasic(folder):
    run = run_listing(folder, 'DECLARE FUNCTION f()\nf = 1\nFUNCTION f\nEND FUNCTION\n')
    holds(run.err, ':2:1: error: Duplicate definition')
    same(run.err.count('error:'), 1)


def test_text_that_is_both_stays_ibasic(folder):
    same(printed(run_listing(folder, 'A = 2\nPRINT A * 3\n')), ['6'])
    run = run_listing(folder, EITHER)
    same(lines(run.out), ['1'])
    holds(run.err, 'warning', 'S is an integer', 'line 3', '--dialect qbasic')
    same(printed(run_listing(folder, EITHER, '--dialect', 'qbasic')), [' 2.083333'])
    (folder / 'sum.iba').write_text(EITHER)
    same(printed(typein(folder, 'sum.iba')), ['1'])


def test_a_numbered_listing_is_gw_basic_while_it_can_be(folder):
    same(printed(run_listing(folder, '10 SLEEP=1:LOOP=3:PRINT SLEEP/LOOP\n')), [' .3333334'])
    same(printed(run_listing(folder, '10 DO\n20 PRINT 1/3\n30 LOOP UNTIL 1\n')), [' .3333333'])
    same(printed(run_listing(folder, '10 N=N+1\nIF N<3 THEN 10\nPRINT 1/N\n')), [' .3333333'])


def test_what_is_saved_loads_as_the_same_dialect(folder):
    typein(folder, input='DIALECT QBASIC\n10 PRINT 1 / 4\nSAVE "q"\n')
    same(printed(typein(folder, 'q.bas')), [' .25'])
    same(printed(typein(folder, input='LOAD "q"\nDIALECT\nRUN\n')), ['qbasic', ' .25'])
    same(lines(typein(folder, input='DIALECT QBASIC\n10 PRINT 1 / 4\nNEW\nRECOVER\nDIALECT\n').out)[-1], 'qbasic')


def test_either_end_of_do_works_at_the_prompt(folder):
    same(printed(typein(folder, input='DO\nn = n + 1\nPRINT n\nLOOP UNTIL n = 2\n')), [' 1', ' 2'])
    same(printed(typein(folder, input='DO\nn = n + 1\nPRINT n\nUNTIL n = 2\n')), ['1', '2'])


def test_procedures_typed_at_the_prompt_are_kept(folder):
    typed = 'FUNCTION Twice (n)\nTwice = {} * n\nEND FUNCTION\nPRINT Twice(4)\n'
    run = typein(folder, '--dialect', 'qbasic', input=typed.format(3) + typed.format(2) + 'SAVE "t"\n')
    same(printed(run), [' 12', ' 8'])


def test_declarations_typed_at_the_prompt_are_kept(folder):
    declared = ['CONST k = 5', 'TYPE Spot', 'x AS LONG', 'END TYPE', 'DIM SHARED p AS Spot']
    typed = [*declared, 'p.x = 70000', 'FUNCTION Sum', 'Sum = k + p.x', 'END FUNCTION', 'PRINT Sum', 'SAVE "t"', '']
    same(printed(typein(folder, '--dialect', 'qbasic', input='\n'.join(typed))), [' 70005'])
    holds((folder / 't.bas').read_text(), *declared)


def test_help_has_both_pages(folder):
    holds(typein(folder, '--dialect', 'qbasic', input='HELP REDIM\nHELP LOCATE\n').out, 'new bounds', 'LOCATE [')
    holds(typein(folder, input='HELP FREEFILE\n').out, "That is QBasic's only.")


def test_list_indents_blocks(folder):
    (folder / 'a.bas').write_text('DO\nIF 1 THEN\nEXIT DO\nEND IF\nLOOP\n')
    same(printed(typein(folder, 'list', 'a.bas')), ['DO', '  IF 1 THEN', '    EXIT DO', '  END IF', 'LOOP'])


def test_check_proposes_a_fix(folder):
    (folder / 'a.bas').write_text('DIM n AS LONG\nPRNT "n is"; n\n')
    run = typein(folder, 'check', 'a.bas')
    same(run.status, 1)
    holds(run.out + run.err, 'a.bas:2:', 'PRINT')


def test_check_knows_labels_parameters_and_slips(folder):
    sound = 'DECLARE SUB Grow (totals)\nagn: Grow total\nIF total < 2 THEN GOTO agn\n'
    sound += 'SUB Grow (n)\nvals(1) = 1: n = n + vals(1)\nEND SUB\n'
    (folder / 'a.bas').write_text(sound)
    run = typein(folder, 'check', 'a.bas')
    assert run.status == 0 and 'warning' not in run.out + run.err, run
    (folder / 'a.bas').write_text('DIM total AS LONG\ntotal = 3\nPRINT totl; total\n')
    holds(typein(folder, 'check', 'a.bas').out, 'totl is read but never set', 'did you mean total')


def test_check_knows_every_way_to_set_a_name(folder):
    sound = 'CONST lmove = 1, rmove = 2\nDIM bpos(2), shot(9)\nDEF FNa (n)\ncount = n\nEND DEF\n'
    sound += 'GET (0, 0)-(1, 1), shot: shoot = 1: mount = 2\nPRINT bpos(1); shoot; lmove; FNa(mount); count\n'
    sound += 'Catanh\nSUB Catan\nEND SUB\nSUB Catanh\nEND SUB\n'
    (folder / 'a.bas').write_text(sound)
    run = typein(folder, 'check', 'a.bas')
    assert run.status == 0 and 'warning' not in run.out + run.err, run
    (folder / 'a.bas').write_text('DIM marks%(3)\nmraks%(1) = 2\nIPUT "name", a$\nPRINT marks%(1); a$\n')
    holds(typein(folder, 'check', '--dialect', 'qbasic', 'a.bas').out, 'mean marks% instead of mraks%', 'mean INPUT')
    (folder / 'a.bas').write_text('again: PRINT 1;\nGOTO agian\n')
    holds(typein(folder, 'check', '--dialect', 'qbasic', 'a.bas').out, 'did you mean again')


def test_more_keys_can_be_trapped(folder):
    listing = 'KEY 25, CHR$(0) + CHR$(1): ON KEY(25) GOSUB hit: KEY(31) ON: PRINT "set";\nKEY(26) ON\nhit: END\n'
    run = run_listing(folder, listing)
    same(run.out.strip(), 'set')
    holds(run.err, 'test.bas:2:', 'not 26')


def test_chain_keeps_what_is_common(folder):
    (folder / 'NEXT.BAS').write_text('COMMON n%, s$\nPRINT n% / 3; s$; other\n')
    same(printed(run_listing(folder, 'COMMON n%, s$\nn% = 1: s$ = "a": other = 2: CHAIN "NEXT"\n')), [' .3333333 a 0'])


def test_errors_have_the_later_wording(folder):
    holds(run_listing(folder, 'PRINT EOF(3);\n').err, 'Bad file name or number')


def test_input_asks_again(folder):
    same(printed(run_listing(folder, 'INPUT n%: PRINT n%;\n', input='x\n40000\n2.5\n')),
         ['? x', '', 'Redo from start', '? 40000', '', 'Overflow', 'Redo from start', '? 2.5', ' 2'])


def test_rows_and_colours_of_the_screen(folder):
    listing = '''WIDTH 80, 50: LOCATE 50, 1: a = CSRLIN: SCREEN 12: WIDTH 80, 60: LOCATE 60, 1: b = CSRLIN
SCREEN 13: PSET (2.5, .5), 300: PALETTE 7, 1 + 256 * 2: OUT &H3C7, 7
DIM s(9), p&(255): GET (2, 0)-(5, 0), s: PUT (9, 9), s: r = INP(&H3C9): g = INP(&H3C9)
p&(7) = 5: PALETTE USING p&(0): OUT &H3C7, 7: SLEEP 100
PRINT a; b; POINT(9, 9); r; g; INP(&H3C9)
PRINT STRING$(40, "x"): PRINT CSRLIN
'''
    run = run_listing(folder, listing, '--clock', CLOCK, '--display', 'none')
    same(printed(run)[-3:], [' 50  60  44  1  2  5', 'x' * 40, ' 3'])


def test_a_delay_inside_a_procedure_is_paced(folder):
    (folder / 'test.bas').write_text('Pause\nSUB Pause\nFOR i = 1 TO 4000: NEXT: PRINT "on";\nEND SUB\n')
    with Terminal(folder, 'test.bas', rows=30) as terminal:
        terminal.wait_until(lambda: 'paced at' in terminal.sent)
