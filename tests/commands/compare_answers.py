"""typein compare: answers and keys, from the page or from --input."""
import textwrap

from commands.compare import compare, differs, flattened, matches
from harness import CLOCK, holds, require_iconv, run_listing, same, typein

SHOP = '''10 PRINT "THE SHOP"
20 INPUT "YOUR NAME";N$
30 PRINT N$;", WELCOME"
40 INPUT "HOW MANY, AND AT WHAT PRICE";N,P
50 PRINT N*P
60 LINE INPUT "Remark: ";R$
70 PRINT LEN(R$);"LETTERS"
80 INPUT "AGAIN";A$:IF A$="YES" THEN 40
90 PRINT "BYE"
'''
SHOP_RUN = '''THE SHOP
YOUR NAME? ANN DE VRIES
ANN DE VRIES, WELCOME
HOW MANY, AND AT WHAT PRICE? three
?Redo from start
HOW MANY, AND AT WHAT PRICE? 3, 1.5
 4.5
Remark: 2 of them, please
 17 LETTERS
AGAIN? YES
HOW MANY, AND AT WHAT PRICE? -2,4
-8
Remark:
 0 LETTERS
AGAIN? NO
BYE
'''


def layouts(page):
    return [page, f'RUN\n{page}Ok\n', flattened(page), textwrap.fill(flattened(page), 23)]


def test_answers_are_taken_from_the_page(folder):
    for page in layouts(SHOP_RUN):
        holds(matches(folder, SHOP, page), '8 answers taken from the page')
        matches(folder, SHOP, f'{SHOP}\nA sample run:\n{page}\nHave fun.', '--within')
    matches(folder, SHOP, SHOP_RUN, '--exact')


def test_an_answer_does_not_swallow_a_difference(folder):
    for right, wrong, line in [('4.5', '4.7', 50), ('WELCOME', 'WELL COMB', 30), ('BYE', 'BUY', 90), (' 0 LET', ' 9 LET', 70)]:
        for page in layouts(SHOP_RUN.replace(right, wrong)):
            for options in [], ['--partial'], ['--within']:
                holds(differs(folder, SHOP, page, *options), f'line {line} printed')
    echo = '10 FOR I=1 TO 3:INPUT "WHAT NOW";A$:PRINT "NO":NEXT'
    differs(folder, echo, 'WHAT NOW? A NO WHAT NOW? B NEVER WHAT NOW? C NO WHAT NOW? D NO')
    differs(folder, echo, 'WHAT NOW? A\nNO\nWHAT NOW? B\nMORE\nNO\nWHAT NOW? C\nNO\n')


def test_a_misread_answer_does_not_end_a_run_within_a_page(folder):
    listing = '10 INPUT A$:IF A$<>"GO ON" THEN END\n20 PRINT 100;200;300;400;500;600'
    differs(folder, listing, 'So: ? GO ON 100 200 300 400 500 601 and so on', '--within')


def test_the_run_goes_on_after_a_difference(folder):
    report = differs(folder, SHOP, SHOP_RUN.replace('4.5', '4.7').replace('-8', '-9'))
    same(report.count('- page'), 2)


def test_answers_without_prompts_or_blanks(folder):
    matches(folder, '10 INPUT A:INPUT B:INPUT C:PRINT A+B+C;A*B*C', '? 1 ? 2 ? 4 7 8')
    matches(folder, '10 LINE INPUT A$:LINE INPUT B$:PRINT B$;"/";A$', 'a b c d e d e/a b c')
    matches(folder, '10 INPUT "Name";N$:PRINT "Hello ";N$:INPUT "Age";A:PRINT "Wow"', 'Name? AnnHello AnnAge? 7Wow')
    matches(folder, '10 PRINT "Go"\n20 INPUT;"X";X:PRINT " squared is";X*X', 'Go\nX? 5 squared is 25\n', '--exact')
    matches(folder, '10 PRINT "Go"\n20 INPUT "Name";N$:PRINT "Hi ";N$', 'Go\nName?\nAnn\nHi Ann\n')
    matches(folder, '10 INPUT "Press Enter";A$:PRINT "More":INPUT "And again";A$', 'Press Enter? More And again?')
    matches(folder, 'def s$: string\ninput "Say: ", s$\nprint len(s$)\n', 'Say: one, two 8')


def test_a_flattened_game_is_played_again(folder):
    answers = '2\nAnn Lee\nBob\nlots\n20\n2\n' + '4\n2\n' * 4
    page = typein(folder, 'guess', '--clock', CLOCK, input=answers).out
    holds(matches(folder, 'guess', flattened(page), '--clock', CLOCK), '14 answers')
    holds(differs(folder, 'guess', flattened(page), '--clock', '1990-01-01 01:02:03'), 'RND or the clock')


def test_a_page_that_ends_at_a_question(folder):
    page = SHOP_RUN[:SHOP_RUN.index('AGAIN?') + 6]
    holds(differs(folder, SHOP, page), '--partial')
    matches(folder, SHOP, page, '--partial')


def test_input_gives_the_answers_apart(folder):
    require_iconv()
    listing = '10 INPUT "N";N:PRINT N*N:INPUT "Name";N$:PRINT N$;"!"'
    (folder / 'in.txt').write_bytes('5\r\nZoë'.encode('cp1252'))
    for page in 'N? 5\n 25\nName? Zoë\nZoë!', 'N? 25 Name? Zoë!':
        matches(folder, listing, page, '--input', 'in.txt')
    differs(folder, listing, 'N? 6 36 Name? Zoë Zoë!', '--input', 'in.txt')
    (folder / 'in.txt').write_text('5\n')
    run = compare(folder, listing, 'N? 5 25 Name? Zoë Zoë!', '--input', 'in.txt')
    same(run.status, 1)
    holds(run.out, 'the input has no more answers')


def test_input_gives_keys_as_a_pipe_does(folder):
    listing = '10 PRINT INPUT$(2):INPUT A$\n20 K$=INKEY$:IF K$="" THEN 20\n30 PRINT LEN(K$);ASC(RIGHT$(K$,1)):GOTO 20'
    for keys in 'abline\nq\nz', 'abline\n\0Hq':
        (folder / 'in.txt').write_text(keys)
        matches(folder, listing, run_listing(folder, listing, input=keys).out, '--input', 'in.txt', '--exact')


def test_a_key_is_guessed_where_the_page_goes_on(folder):
    for wait in 'WHILE INKEY$="":WEND', 'K$=INPUT$(1)', 'WHILE INKEY$<>"N":WEND', 'WHILE INKEY$="":N#=N#+1:WEND':
        holds(matches(folder, f'10 PRINT "Press":{wait}:PRINT "Done"', 'Press Done'), 'guessed')
    matches(folder, '10 PRINT "Which? ";:K$=INPUT$(1):PRINT K$:PRINT ASC(K$)', 'Which? Q 81')
    matches(folder, '10 PRINT "Press":K$=INPUT$(1)', 'Press')
    busy = '10 PRINT "Working":FOR I=1 TO 2000:IF INKEY$<>"" THEN END\n20 NEXT:PRINT 42'
    matches(folder, busy, 'Working 42')
    differs(folder, busy, 'So: Working 43', '--within')


def test_a_program_that_writes_files_runs_only_once(folder):
    listing = '10 OPEN "A",1,"log":PRINT#1,"ran":CLOSE\n20 INPUT A$:PRINT "Hello there"'
    differs(folder, listing, '? a b c Goodbye')
    same([path.read_text().count('ran') for path in folder.glob('[lL][oO][gG]')], [1])


def test_an_answer_does_not_swallow_the_next_line(folder):
    differs(folder, '10 INPUT A$\n20 PRINT "HI"\n', '? BOB\nEXTRA\nHI\n')


def test_answers_behind_a_difference_fill_all_their_variables(folder):
    report = differs(folder, '10 PRINT 7\n20 INPUT "TWO";A,B\n30 PRINT A+B\n', '8 TWO? 5, 1 6')
    same(report.count('- page'), 1)
