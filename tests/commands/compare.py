"""typein compare: what counts as the same text, and how a difference is reported."""
import signal

from harness import ENGINES, ROOT, holds, require_iconv, same, typein
from terminal import Terminal

WAVE = (ROOT / 'programs' / 'wave.out').read_text()


def flattened(text):
    return ' '.join(text.split())


def printing(*lines):
    return ''.join(f'{10 * number} PRINT "{line}"\n' for number, line in enumerate(lines, 1))


def compare(folder, listing, page, *options):
    """The listing is a bundled program's name, or text."""
    if ' ' in listing:
        (folder / 'test.bas').write_text(listing)
    (folder / 'page.txt').write_bytes(page if isinstance(page, bytes) else page.encode())
    return typein(folder, 'compare', *options, 'test.bas' if ' ' in listing else listing, 'page.txt')


def matches(folder, listing, page, *options):
    run = compare(folder, listing, page, *options)
    assert run.status == 0 and run.out.count('\n') == 1 and ' matches ' in run.out, (page, run)
    return run.out


def differs(folder, listing, page, *options):
    run = compare(folder, listing, page, *options)
    assert run.status == 1 and ' differs from ' in run.out, (page, run)
    return run.out


def test_every_bundled_program_matches_its_own_output(folder):
    same(typein(folder, 'compare', 'wave'), (0, 'wave matches wave.out: 113 words in 27 lines\n', ''))
    for name in 'wave', 'guess', 'digits':  # rosette only draws
        same(typein(folder, 'compare', '--exact', name).status, 0)


def test_spacing_does_not_count_but_the_ends_of_numbers_do(folder):
    matches(folder, 'wave', flattened(WAVE))
    listing = printing('No more! 1 23', 'X=-5 ...5')
    matches(folder, listing, 'Nomo\nre !1\t23 X = - 5 ... 5')
    for page in 'No more! 12 3 X=-5 ...5', 'No more! 123 X=-5 ...5', 'No more! 1 23 X=5 ...5', 'no more! 1 23 X=-5 ...5':
        differs(folder, listing, page)


def test_a_long_row_of_digits_may_be_broken_anywhere(folder):
    digits = str(7 ** 150)
    matches(folder, printing(digits), f'{digits[:64]}\n{digits[64:]}')
    differs(folder, printing(digits), f'{digits[:64]}\n{digits[65:]}')


def test_exact_goes_line_by_line(folder):
    listing = printing('A  B', '', ' C')
    matches(folder, listing, 'A  B   \r\n \r\n C\r\n\r\n', '--exact')
    for page in 'A B\n\n C', 'A  B\n C', 'A  B\n\nC', 'A  B C', ' A  B\n\n C', '\nA  B\n\n C':
        holds(differs(folder, listing, page, '--exact'), 'the spacing is not the same')


def test_a_page_may_be_saved_and_typeset_in_any_way(folder):
    require_iconv()
    listing = '10 PRINT CHR$(34);"Café";CHR$(34);" isn\'t ";-5;"..."\n20 PRINT "“fin”"\n'
    page = '“Café” isn’t\u00a0–5 …\n"fin"\n'
    for encoding in 'utf-8', 'utf-8-sig', 'utf-16', 'utf-16-be', 'cp1252':
        for line_end in '\n', '\r', '\r\n':
            matches(folder, listing, page.replace('\n', line_end).encode(encoding), '--exact')
    matches(folder, listing, '"Café" isn\'t -5 ...\r\n"fin"\r\n\x1a'.encode('cp437'))


def test_fractions_may_differ_in_the_last_digit(folder):
    for ours, theirs in [('.3333334', '.3333333'), ('.3333334', '.333333'), ('.3333334', '0.333333333'), ('.5', '0.50'),
                         ('1.299999', '1.300001'), ('2.5', '2.499999'), ('3', '2.999999'), ('3.14', '3.15'),
                         ('1.234567E+07', '1.234568E+07'), ('1E+06', '1000000'), ('1.5D-09', '1.5e-09')]:
        holds(matches(folder, printing(ours), theirs), '1 fraction')
        differs(folder, printing(ours), theirs, '--exact')
    for ours, theirs in [('3.141593', '3.141583'), ('3.141593', '3.14'), ('1234567', '1234568'), ('2.5', '2.6'), ('3', '3.1'),
                         ('.3333334', '-.3333334'), ('1.5E+10', '1.5E+11'), ('0', '.0000001'), ('1E+06', '1000001')]:
        differs(folder, printing(ours), theirs)


def test_digits_says_how_far_fractions_must_agree(folder):
    listing = printing('3.141593 100')
    matches(folder, listing, '3.141592 100', '--digits', 6)
    differs(folder, listing, '3.141592 100', '--digits', 7)
    matches(folder, listing, '3.1416 100', '--digits', 5)
    differs(folder, listing, '3.141593 101', '--digits', 1)


def test_what_the_machine_printed_around_a_run_is_passed_over(folder):
    for page in ['RUN\nA 1\nOk\n', 'Ok\nLOAD "X"\nOk\nrun\nA 1\nBreak in 20\nOk', '>RUN A 1 READY >', 'RUN "X" A 1 OK',
                 '```text\nA 1\n```', '| A 1 |']:
        holds(matches(folder, printing('A 1'), page), 'passed over')
    matches(folder, printing('A', ' 1'), 'RUN\nA\n 1\nOk\n', '--exact')
    matches(folder, printing('RUN', 'READY'), 'RUN\nRUN\nREADY\nREADY\n')
    matches(folder, printing('RUN FOR IT'), 'RUN FOR IT')
    differs(folder, printing('A 1'), 'A 1\nOK')
    differs(folder, printing('A 1', 'Ok'), 'A 1')


def test_missing_and_extra_output_are_differences(folder):
    listing = printing('one', 'two')
    holds(differs(folder, listing, 'one'), 'the page has ended', '--partial', 'line 20 printed')
    holds(differs(folder, listing, 'one two three'), 'the run has ended', '--within')
    holds(differs(folder, listing, 'zero one two'), 'the page has more')
    for options in [], ['--partial'], ['--within'], ['--within', '--partial'], ['--exact']:
        holds(differs(folder, listing, ' \n', *options), 'the page is empty')
        differs(folder, listing, 'RUN\nOk\n', *options)
        differs(folder, '10 END', 'one', *options)
    matches(folder, '10 END', '')


def test_partial_accepts_a_page_that_stops_early(folder):
    counting = '10 N=N+1:PRINT N*100:GOTO 10'
    for page in '100 200', 'RUN\n100\n200\n^C\nBreak in 10\nOk', '100 200 ...':
        holds(matches(folder, counting, page, '--partial'), '2 words', 'as far as the page goes')
    for page in '100 20', '100 300', '200':
        differs(folder, counting, page, '--partial')
    differs(folder, printing('one'), 'one two', '--partial')


def test_within_finds_the_run_on_a_page(folder):
    page = flattened((ROOT / 'programs' / 'wave.bas').read_text()) + '\nIt prints:\n{}\nThat is all.\n'
    holds(matches(folder, 'wave', page.format(flattened(WAVE)), '--within'), 'found at line 3')
    matches(folder, 'wave', page.format(WAVE), '--within', '--exact')
    differs(folder, 'wave', page.format(WAVE))
    for right, wrong in ('Searching', 'Seeking'), ('94', '95'), ('15951', '15952'):
        holds(differs(folder, 'wave', page.format(flattened(WAVE).replace(right, wrong)), '--within'), 'at line 3,', wrong)
    for page in 'it is 142 here', 'it is 425 here', 'it is -42 here', 'it is 42.5 here':
        differs(folder, printing('42'), page, '--within')
    matches(folder, printing('42'), 'it is 42.', '--within')


def test_a_run_may_stop_early_within_a_page(folder):
    start = ''.join(WAVE.splitlines(True)[:8])
    matches(folder, 'wave', f'It starts so:\n{start}Now try it yourself.', '--within', '--partial')
    for right, wrong in ('63036', '63037'), ('91 x 706', '92 x 706'), ('21012', '21013'):
        differs(folder, 'wave', f'It starts so:\n{start.replace(right, wrong)}Now try it.', '--within', '--partial')


def test_a_difference_names_its_place_and_the_line_that_printed_it(folder):
    listing = 'declare ShowIt(n: int)\nfor i = 1 to 3\n  ShowIt(i)\nnext i\nend\nsub ShowIt(n)\n  print "Row ", n, "is ", n * n\nreturn\n'
    for engine in ENGINES:
        same(differs(folder, listing, 'Row 1 is 1 Row 2 is 5 Row 3 is 9', '--engine', engine),
             'test.bas differs from page.txt: at line 1, column 21, the run has other words\n\n'
             '- page    1 | Row 1 is 1 Row 2 is 5 Row 3 is 9\n'
             '                                  ^\n'
             '+ run     2 | Row 2 is 4\n'
             '                       ^\n\n'
             'test.bas:7:29: note: line 7 in sub ShowIt printed the first word that differs\n'
             '    print "Row ", n, "is ", n * n\n'
             '                              ^\n')


def test_a_missing_line_is_marked_as_a_whole(folder):
    holds(differs(folder, 'wave', flattened(WAVE).replace('68 x 927 = 63036 ', '')),
          'column 32, the run has more', '+ run     4 | 68 x 927 = 63036\n              ^^ ^ ^^^ ^ ^^^^^\n', 'in sub Search')


def test_the_line_may_be_in_a_chained_program(folder):
    (folder / 'next.bas').write_text('500 PRINT "two"\n')
    holds(differs(folder, '10 PRINT "one":CHAIN "next"', 'one three'), 'next.bas:1:', '500 PRINT "two"')


def test_a_diff_stays_short(folder):
    page = ''.join(f'the square of {n} is {n * n + 1}\n' for n in range(1, 20001))
    report = differs(folder, '10 FOR N=1 TO 20000:PRINT "the square of";N;"is";CDBL(N)*N:NEXT', page)
    assert len(report.splitlines()) < 30, report
    holds(report, 'more not shown')


def test_chance_is_mentioned_only_if_it_came_before_the_difference(folder):
    for chance in 'RND', 'TIMER':
        listing = f'10 PRINT "one"\n20 X={chance}:PRINT "two"\n'
        holds(differs(folder, listing, 'one too'), 'RND or the clock')
        assert 'RND or' not in differs(folder, listing, 'won two')


def test_a_diff_is_coloured_only_on_a_terminal(folder):
    assert '\x1b' not in differs(folder, printing('one two'), 'one \x1b[31m\x9btoo')
    for no_colour in '', '1':
        with Terminal(folder, 'compare', 'test.bas', 'page.txt', NO_COLOR=no_colour) as terminal:
            same(terminal.finish(), 1)
            if no_colour:
                assert '\x1b' not in terminal.sent
            else:
                holds(terminal.sent, '\x1b[31m- page', '\x1b[32m+ run', '\x1b[7mtwo')


def test_a_run_that_fails_is_reported_as_that(folder):
    run = compare(folder, '10 PRINT "one"\n20 GOTO 99\n', 'one')
    same(run.status, 1)
    holds(run.out, 'failed: Undefined line number in 20', 'The output so far:\n  one\n')
    holds(run.err, 'test.bas:2:')
    run = compare(folder, 'print "one"\nif 1\n', 'one')
    same(run.status, 1)
    holds(run.out, 'failed', 'printed nothing')


def test_a_run_that_never_ends_is_reported_as_that(folder):
    for engine in ENGINES:
        for loop in 'GOTO 20', 'PRINT "and more":GOTO 20', 'PRINT " ";:GOTO 20':
            run = compare(folder, f'10 PRINT "one"\n20 {loop}\n', 'one', '--timeout', 0.4, '--engine', engine)
            same(run.status, 1)
            holds(run.out, 'did not end', 'time limit of 0.4 s', 'test.bas:2:', 'so far:\n  one\n')
            assert len(run.out) < 3000


def test_ctrl_c_ends_a_comparison(folder):
    (folder / 'test.bas').write_text('10 MKDIR "started"\n20 GOTO 20\n')
    (folder / 'test.out').write_text('one')
    with Terminal(folder, 'compare', '--timeout', 100, 'test.bas') as terminal:
        terminal.wait_until(lambda: any(path.is_dir() for path in folder.glob('[sS]*[dD]')))
        terminal.signal(signal.SIGINT)
        same(terminal.finish(), 130)


def test_a_folder_gives_a_table(folder):
    shelf = folder / 'shelf'
    shelf.mkdir()
    same(typein(folder, 'compare', 'shelf').status, 2)
    files = {'a.bas': '10 OPEN "I",1,"data":INPUT#1,A:PRINT A', 'a.out': '7', 'data': '7', 'd.bas': '10 END'}
    for name, text in files.items():
        (shelf / name).write_text(text)
    same(typein(folder, 'compare', 'shelf').status, 0)
    for name, text in {'B.BAS': '10 PRINT 1', 'B.OUT': '2', 'c.bas': '10 RETURN', 'c.out': ''}.items():
        (shelf / name).write_text(text)
    same(typein(folder, 'compare', 'shelf/'),
         (1, 'B.BAS  differs  at line 1, column 1, the run has other words\n'
             'a.bas  match    1 word in 1 line\n'
             'c.bas  fails    RETURN without GOSUB in 10\n'
             'd.bas  skipped  no .out file beside it\n'
             '1 of 3 match\n', ''))


def test_control_codes_in_names_stay_text(folder):
    (folder / 'a\x1b.bas').write_text('10 PRINT 1')
    (folder / 'a\x1b.out').write_text('2')
    for arguments in ['.'], ['a\x1b.bas'], ['wave', 'a\x1b.txt']:
        run = typein(folder, 'compare', *arguments)
        holds(run.out + run.err, 'a?.')
        assert '\x1b' not in run.out + run.err


def test_trouble_has_status_2(folder):
    (folder / 'test.bas').write_text('10 END')
    for arguments, cause in [(['wave', 'none.txt'], 'none.txt'), (['none.bas'], 'none.bas'), (['test.bas'], 'test.out'),
                             (['wave', '--input', 'none.txt'], 'none.txt'), (['wave', '.'], 'directory'),
                             (['.', 'test.bas'], 'folder'), (['wave', '--exact', '--digits', 3], '--digits')]:
        run = typein(folder, 'compare', *arguments)
        same((run.status, run.out), (2, ''))
        holds(run.err, cause)


def test_an_option_that_a_command_does_not_use_is_refused(folder):
    for *arguments, option in [('wave', '--exact'), ('list', 'wave', '--engine=vm'), ('check', 'wave', '--timeout=1'),
                               ('programs', '--dialect=gw'), ('compare', 'wave', '--record=x'), ('--within',),
                               ('-i', 'wave', '--record=x'), ('--dump-bytecode', 'wave', '--screen=x')]:
        run = typein(folder, *arguments, option)
        same((run.status, run.out), (2, ''))
        holds(run.err, f"option '{option.split('=')[0]}' does not go with")


def test_a_picture_is_no_page(folder):
    for page in b'\x89PNG\r\n\x1a\n\0\0', b'%PDF-1.4\n':
        run = compare(folder, printing('A'), page)
        same((run.status, run.out), (2, ''))
        holds(run.err, 'page.txt', 'no plain text')


def test_a_flattened_listing_counts_its_restored_lines(folder):
    run = compare(folder, 'def a: int a = 1 print a print 7 print 3', '1 2 3')
    holds(run.out, 'test.bas:1:32: note: line 4 of the restored listing printed')
