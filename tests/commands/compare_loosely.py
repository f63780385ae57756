"""typein compare: letter case, and pages that leave output out."""
from commands.compare import compare, differs, matches, printing
from harness import holds, same

SQUARES = '10 PRINT "Squares"\n20 FOR I=1 TO 500:PRINT I;I*I:NEXT\n30 PRINT "Done"\n'


def test_letter_case(folder):
    listing = printing('Café au lait', 'Total: 5')
    holds(differs(folder, listing, 'CAFÉ AU LAIT\nTOTAL: 5'), '--ignore-case')
    assert '--ignore-case' not in differs(folder, listing, 'CAFÉ AU LAIT\nTOTAL: 6')
    matches(folder, listing, 'CAFÉ AU LAIT\nTOTAL: 5', '--ignore-case', '--exact')
    matches(folder, listing, 'It prints: cafÉ AU LAIT TOTAL: 5, as seen.', '--ignore-case', '--within')
    differs(folder, listing, 'CAFE AU LAIT\nTOTAL: 5', '--ignore-case')
    matches(folder, '10 INPUT "Name";N$:PRINT "Hello there, ";N$', 'NAME? ANN LEE HELLO THERE, ANN LEE',
            '--ignore-case')


def test_dots_stand_for_skipped_output(folder):
    for page in ('Squares\n1 1\n...\n500 250000\nDone', '...\n499 249001\n500 250000\nDone\nOk',
                 'RUN\nSquares\n  [...]\n20 400\n. . .\n…\n30 900\n...', 'Squares\n...\n1 1\n2 4'):
        matches(folder, SQUARES, page, '--partial')
    matches(folder, SQUARES, 'Squares\n...\n 500  250000\nDone', '--partial', '--exact')
    differs(folder, SQUARES, 'Squares\n1 1\n...\n500 250000\nDone')


def test_what_follows_the_dots_must_be_printed_in_order(folder):
    for page in ('Squares\n...\n30 900\n...\n20 400', 'Squares\n...\nDone\nMore', 'Squ\n...\nDone', 'Squares ... Done',
                 'Squares\n...\none', 'Squares\n1 2\n...\nDone'):
        differs(folder, SQUARES, page, '--partial')
    out = differs(folder, SQUARES, 'Squares\n...\n20 400\n21 442\n22 484\n23 529\n...\nDone', '--partial')
    holds(out, 'at line 4, column 4', '21  441')
    same(out.count('- page'), 1)


def test_a_false_start_after_the_dots_is_given_up(folder):
    matches(folder, printing('top', 'a', 'a', 'a', 'b', 'end'), 'top\n...\na\na\nb\nend', '--partial')
    matches(folder, '10 I=I+1:PRINT I:GOTO 10', '1\n2\n...\n9000\n9001', '--partial')


def test_answers_around_the_dots(folder):
    listing = '10 INPUT "From";A:FOR I=A TO 50:PRINT I:NEXT:INPUT "Again";B:PRINT B*2\n'
    holds(matches(folder, listing, 'From? 3\n3\n...\n50\nAgain? 4\n8', '--partial'), '2 answers')
    same(compare(folder, listing, 'From? 3\n3\n...\n888', '--partial').status, 1)
    (folder / 'answers').write_text('3\n444\n')
    matches(folder, listing, 'From? 3\n3\n...\n888', '--partial', '--input', 'answers')
    matches(folder, '10 PRINT "a":PRINT "...":LINE INPUT A$:PRINT A$;A$', 'a\n...\nb\nbb', '--partial')
