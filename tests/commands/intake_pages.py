"""Listings as the puzzle pages have them: stray line breaks, second readings, and what else comes along."""
import re

from commands.intake import flattened, listed, lists_as, prints, refused, unchanged
from harness import holds, run_listing, same

CUBES = '''declare Cube(n: int)
def k, total: int
k = 1
do
  ' add the next cube
  total = total + Cube(k)
  k = k + 1
until k > 4
if total > 50 then print "sum", total else print "small"
end
sub Cube(n)
return n * n * n
'''


def breaks_of(text, pattern):
    return [text[:match.start()] + '\n' + text[match.end():] for match in re.finditer(pattern, text)]


def test_a_break_at_any_blank(folder):
    wrong = 0
    for text in breaks_of(CUBES, r'(?<=\S) (?=\S)'):
        run = run_listing(folder, text)
        assert run.out == 'sum100 \n' or 'warning' in run.err or 'error' in run.err, (text, run)
        wrong += run.out != 'sum100 \n'
    assert wrong <= 5, wrong  # where both halves are valid, they stay as they are


def test_a_break_inside_any_keyword(folder):
    for text in CUBES, flattened(CUBES):
        for broken in breaks_of(text, r'(?<=unti)|(?<=\bdec)|(?<=\bsu)(?=b)|(?<=\bth)(?=en)|(?<=\bret)|(?<=\bpr)'):
            same((broken, run_listing(folder, broken).out), (broken, 'sum100 \n'))
    lists_as(folder, '10 FOR I=1 TO 2:NE\nXT\n', '10 FOR I=1 TO 2:NEXT\n', 'joined 1')


def test_a_statement_in_several_pieces(folder):
    lists_as(folder, 'def\nwide,\ntall:\nint\nwide = 2\n', 'def wide, tall: int\nwide = 2\n', 'joined 3')


def test_the_rest_of_a_comment_is_joined_with_a_warning(folder):
    lists_as(folder, "' Count the\nsheep\nprint 3\n", "' Count the sheep\nprint 3\n",
             'joined 1', 'test.bas:1:12: warning')


def test_the_end_of_a_flattened_comment_stays_a_comment(folder):
    prints(folder, "declare Odd(n: int) print Odd(3) end sub Odd(n) ' If even, return 0. return n % 2", '1 \n')
    prints(folder, "' Take ' seven: n = 2 + 5 ' for one. def n: int print n", '0 \n')
    prints(folder, "' Solve ' a + b = 9 - c ' in digits. def a, b, c: int print b", '0 \n')


def test_a_second_reading_gets_a_warning(folder):
    holds(listed(folder, "def x: int x = 1 ' x = 2 print x").err, 'warning: this was read as part of a comment')
    holds(listed(folder, 'x = 1 +\n2\nprint "to\nday"\n').err, 'test.bas:3:10: warning: this string was wrapped')


def test_valid_lines_that_look_wrapped_stay_with_a_warning(folder):
    text = 'if 1 > 2 then print "one is the greater":\nprint "surely"\n'
    lists_as(folder, text, text, 'test.bas:2:1: warning')


def test_a_typo_among_stray_breaks_is_reported_once(folder):
    broken = CUBES.replace('until', 'unt\nil').replace('sub ', 'sub\n')
    for right, wrong in ('k + 1', 'k + * 1'), ('Cube(k)', 'Cube(k'), ('k = 1', 'k 1'):
        run = run_listing(folder, broken.replace(right, wrong))
        same((wrong, run.status, run.err.count(': error: ')), (wrong, 1, 1))
        holds(run.err, wrong)


def test_a_bare_number_deletes_its_line(folder):
    for listing in '10 PRINT 1\n20 PRINT 2\n20\n30 PRINT 3\n', '10 PRINT 1\n20 PRINT 2\n30 PRINT 3:CLOSE:END\n20\n':
        run = run_listing(folder, listing)
        same(run.out, ' 1 \n 3 \n')
        holds(run.err, 'left out line 2')


def test_a_run_behind_the_listing(folder):
    lists_as(folder, '10 PRINT 10;"X=5"\n20 PRINT 20\nRUN\n 10 X=5\n 20\nOk\n', '10 PRINT 10;"X=5"\n20 PRINT 20\n',
             'passed over 4 lines')
    lists_as(folder, '10 IF X THEN\nRUN\n20 END\n', '10 IF X THEN RUN\n20 END\n', 'joined')


def test_markdown_escapes(folder):
    lists_as(folder, '10 A\\$="5 \\* 2":PRINT A\\$;5\\*2\n', '10 A$="5 * 2":PRINT A$;5*2\n', 'Markdown')
    prints(folder, "' Twice. n = 3 print 2\\*n", '6 \n')
    unchanged(folder, '10 PRINT USING "\\ \\$##";"A";7\\2\n20 REM C:\\*.BAS\n')


def test_listings_of_other_machines(folder):
    for listing, machine, word in [('10 TEXT: HOME\n20 GET A$\n', 'Applesoft', 'HOME'),
                                   ('10 GET K$:IF K$="" THEN 10\n', 'Commodore', 'GET K$'),
                                   ('10 CLS\n20 PRINT@ 64,"A"\n', 'TRS-80', 'PRINT@'),
                                   ('10 PROCshow\n20 END\n', 'BBC', 'PROCshow'),
                                   ('10 BORDER 1: PAPER 0\n', 'Sinclair', 'BORDER'),
                                   ('$main\nprint 1\n', 'IBasic Professional', '$main')]:
        refused(folder, listing, machine, f'has {word};')
    unchanged(folder, '10 HOME=1:INK=2:PRINT HOME;"VTAB"\n20 REM HOME\n')
    unchanged(folder, '10 LOCATE 1,1:END\n20 HOME\n')


SQUARES = '''DECLARE FUNCTION Square% (n%)
SCREEN 0
DO WHILE k% < 3
  ' show the next square
  k% = k% + 1
  GOSUB show
LOOP
END
DATA 1, 2
CLS
show:
PRINT Square%(k%); "is"; k% * k%
RETURN
FUNCTION Square% (n%)
  Square% = n% * n%
END FUNCTION
'''


def test_a_stray_break_anywhere_in_qbasic(folder):
    unchanged(folder, SQUARES)
    for blank in re.finditer(r'(?<=\S) ', SQUARES):
        run = run_listing(folder, f'{SQUARES[:blank.start()]}\n{SQUARES[blank.end():]}')
        same((blank.start(), run.out), (blank.start(), ' 1 is 1 \n 4 is 4 \n 9 is 9 \n'))


def test_damage_does_not_hide_qbasic(folder):
    broken = SQUARES.replace('SCREEN ', 'SCREEN\n').replace('WHILE', 'WH\nILE').replace('D FUNC', 'D\nFUNC')
    lists_as(folder, broken, SQUARES, 'joined 3')


def test_numbered_comments_in_qbasic_stay_apart(folder):
    listing = "10 ' start with the\n20 '\nSELECT CASE 1\nCASE 1\nPRINT 1 +\n2\nEND SELECT\n"
    holds(run_listing(folder, listing).err, 'joined 1 wrapped')


def test_a_number_that_may_end_the_line_above(folder):
    run = run_listing(folder, SQUARES.replace('SCREEN 0', 'PRINT\n7'))
    holds(run.err, 'test.bas:3:1: warning', 'could belong to the one before')


def test_a_mistake_in_qbasic_is_no_reason_for_repairs(folder):
    unchanged(folder, SQUARES.replace('k% + 1', 'k% + * 1'))


def test_a_break_behind_a_line_number_does_not_make_qbasic(folder):
    lists_as(folder, '10 A=1\n20\nPRINT A\n30 END\n', '10 A=1\n20 PRINT A\n30 END\n', 'joined 1')


def test_the_blocks_tell_where_a_loop_was_broken(folder):
    listing = 'DO WHILE k < 2\n  k = k + 1\n  PRINT k;\nLOOP\n'
    lists_as(folder, listing.replace('DO ', 'DO\n'), listing, 'joined 1')


def test_the_indents_tell_which_if_was_broken(folder):
    listing = 'IF a = 0 THEN\n  PRINT 1;\nEND IF\nIF a THEN\n  PRINT 2;\n  IF a THEN PRINT 3;\n  PRINT 4;\nEND IF\n'
    lists_as(folder, listing.replace('THEN PRINT', 'THEN\nPRINT'), listing, 'joined 1')


def test_qbasic_with_some_numbers_and_a_stray_break(folder):
    listing = '10 FOR i = 1 TO 2\n  CIRCLE (9, 9), i\n  PSET (i, i)\nNEXT\n20 PRINT 1 + 2\nGOTO 10\n'
    lists_as(folder, listing.replace('9), ', '9),\n'), listing, 'joined 1')


def test_a_repair_leaves_valid_qbasic_alone(folder):
    listing = "COLOR 7\nCLS\nDATA 1, 2\nSCREEN 0 ' text, as (nearly) all of them are\nPRINT 1; 2\n"
    lists_as(folder, listing.replace('1; ', '1; 3 *\n'), listing.replace('1; ', '1; 3 * '), 'joined 1')
    prints(folder, 'a = 1 + _\n  2\nPRINT a; 2 *\n3\nLOCATE , 1\n', ' 3  6 \n')


def test_flattened_qbasic(folder):
    listing = "' Squares\nCOLOR 7\nCLS\nFOR i% = 1 TO 2\n  LOCATE i%, 1\n  PRINT i%; i% * i%\nNEXT\n"
    same(listed(folder, flattened(listing)).out, listing)


def test_a_stray_break_casts_doubt_on_others(folder):
    listing = "PRINT 1; 2 * 3\n' off:\nPRINT 4\n' on\nIF 1 THEN\n  IF 0 THEN PRINT 5\nELSE\n  PRINT 6\nEND IF\n"
    unchanged(folder, listing)
    holds(listed(folder, listing.replace('* ', '*\n')).err, 'test.bas:4:1: warning', 'could belong to the one before')


def test_a_rest_that_looks_like_a_label(folder):
    holds(listed(folder, 'CLS\nPRINT "a";\nb: b = 2\nEND\n').err, 'test.bas:3:1: warning')


def test_a_label_in_a_list_of_jumps_is_no_rest(folder):
    unchanged(folder, 'ON 2 GOTO first, second\nfirst: PRINT 1;\nDATA 5\nsecond: PRINT 2;\n')


def test_two_typos_do_not_make_one_name(folder):
    unchanged(folder, 'def count: int\nprint cuont\nretrun\n')


def test_the_rest_of_a_comment_that_starts_like_a_line(folder):
    prints(folder, 'rem use the digits 1 to\n9 once\ndef a: int\nprint a\n', '0 \n')
    prints(folder, "def a: int\n' Cows\ncost 10 and pigs 3 each\nprint a\n", '0 \n')


def test_a_broken_assignment_to_any_name(folder):
    for name in 'N%', 'NET.COST':
        lists_as(folder, f'10 {name} = (1 +\n2)\n20 END\n', f'10 {name} = (1 + 2)\n20 END\n', 'joined 1')


def test_a_flattened_line_that_stays_faulty_gets_a_warning(folder):
    holds(listed(folder, '10 CLS 20 GOTO 10 30 0!0! 40 END').err, 'test.bas:1:8: warning: this line is not valid')


def test_the_rest_of_a_comment_that_is_valid_qbasic(folder):
    run = run_listing(folder, SQUARES.replace('the next square', 'the\ndata below'))
    holds(run.err, 'test.bas:5:1: warning', 'could belong to the one before')


def test_a_lost_break_that_leaves_a_valid_number_or_data(folder):
    lists_as(folder, '10 CLS 20 A=1\n31 L(0)=1 32 D=B\n40 END\n',
             '10 CLS\n20 A=1\n31 L(0)=1\n32 D=B\n40 END\n', 'restored 2')
    lists_as(folder, '10 DATA 1,2 20 DATA 3,4\n30 DATA 5\n', '10 DATA 1,2\n20 DATA 3,4\n30 DATA 5\n', 'restored 1')


def test_curly_quotes_are_no_sign_of_qbasic(folder):
    lists_as(folder, '10 R$=“a_?”\n20 SAVE "x"\n', '10 R$="a_?"\n20 SAVE "x"\n', 'plain in 1 line')


def test_an_indented_typo_stays_in_its_own_line(folder):
    for typo in 'elsse', 'ir n * n < 9 then n = n + 1':
        listing = f'def n: int\nfor n = 1 to 2\n  if n = 1\n    print "one",\n  {typo}\n    print n\n  endif\nnext n\n'
        run = run_listing(folder, listing)
        same(run.status, 1)
        holds(run.err, 'test.bas:5:')
        assert 'joined' not in run.err, run.err
