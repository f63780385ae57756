"""Listings as people find them: what is taken, what is repaired and what is refused."""
import random
import struct
import textwrap

from harness import holds, require_iconv, run_listing, same, typein


def listed(folder, listing, *options):
    (folder / 'test.bas').write_bytes(listing if isinstance(listing, bytes) else listing.encode())
    return typein(folder, 'list', *options, 'test.bas')


def lists_as(folder, listing, wanted, *notes, options=()):
    """The notes are all that is said, and the clean text is a fixed point."""
    run = listed(folder, listing, *options)
    same((run.status, run.out), (0, wanted))
    holds(run.err, *notes)
    assert run.err.count('note: ') + run.err.count('warning: ') == len(notes), run.err
    same(listed(folder, wanted, *options).out, wanted)


def unchanged(folder, listing, options=()):
    lists_as(folder, listing, listing, options=options)


def refused(folder, listing, *parts, options=()):
    run = listed(folder, listing, *options)
    holds(run.err, *parts)
    same((run.status, run.out, run.err.count('\n')), (2, '', 1))


def prints(folder, listing, wanted, *options):
    run = run_listing(folder, listing, *options)
    same((run.status, run.out), (0, wanted))


def flattened(listing):
    return ' '.join(line.strip() for line in listing.splitlines() if line)


def tokenised(*lines):
    program = b''
    for number, tokens in lines:
        program += struct.pack('<HH', 0x1000 + len(program) + len(tokens) + 5, number) + tokens + b'\0'
    return b'\xff' + program + b'\0\0\x1a'


def protected(file):
    long_key, short_key = bytes.fromhex('a9848dcd75834363248319f79a'), bytes.fromhex('1e1dc4772697e07459887c')
    return b'\xfe' + bytes((((byte - 13 + i % 13) ^ long_key[i % 13] ^ short_key[i % 11]) + 11 - i % 11) % 256
                           for i, byte in enumerate(file[1:]))


SAVED = tokenised(
    (10, b'\x91 \x11;\x1b;\x0f\xc8;\x1c\x39\x30;\x0c\xff\x00;\x0b\x08\x00'),
    (20, b'\x91 \x1d\0\0\x40\x81;\x1d\0\0\0\x82;\x1f\0\0\0\0\0\0\x20\x82'),
    (30, b'\x8bA\xe7\x12\xcd\x0e\x28\x00:\xa1\x91\xff\x96(\x0fA);"\x82\x91" :\x8f\xd9 \x91 stays'),
    (40, b'\xb1\xe9 A\xf4\x13:\xb2:\x84 \x82,"a:\x91":\x8fARK'))
SAVED_TEXT = '''10 PRINT 0;10;200;12345;&HFF;&O10
20 PRINT 1.5;2!;2.5#
30 IF A=1 THEN 40 ELSE PRINT CHR$(65);"éæ" ' æ stays
40 WHILE A\\2:WEND:DATA é,"a:æ":REM ARK
'''

NUMBERED = '''10 REM TABLE OF 12 SQUARES
20 DIM A(20):LET N=12:RESTORE 65:READ A$
30 FOR I=1 TO 10 STEP 2 ' ODD ONES, SEE 70
40 IF I>5 THEN 60 ELSE 50
50 PRINT "TYPE 55 PRINT OR 57 END";I*I
60 NEXT I
65 DATA 3 APPLES, 70
70 ON N GOTO 80,80
80 PRINT "LEFT OPEN
90 PRINT "AND AGAIN
100 END
'''

STRUCTURED = '''' Perfect numbers: 6 = 1 + 2 + 3
' Find the others, and print them at the end
'
' There is little else to do
declare Parts(n: int)
declare Rule()
def n, found[4], count: int
' count says how many we print
openconsole
print
count = 0
for n = 2 to 500
  ' test the next number
  if Parts(n) = n
    found[count] = n
    count = count + 1
  else
    ' nothing to do
  endif
next n
print
Rule()
' print results
for n = 0 to count - 1: print found[n],: next n
print
print Parts(12), "isn't ' one"
closeconsole
end
sub Parts(n)
  def d, sum: int
  for d = 1 to n - 1
    if n % d = 0 then sum = sum + d else sum = sum + 0
  next d
  ' return the total
return sum
sub Rule()
  ' this sub prints a line
  print string$(8, "-")
return
'''


def test_tokenised_file(folder):
    lists_as(folder, SAVED, SAVED_TEXT)
    prints(folder, SAVED, ' 0  10  200  12345  255  8 \n 1.5  2  2.5 \nAéæ\n')


def test_protected_file(folder):
    lists_as(folder, protected(SAVED), SAVED_TEXT)


def test_tokenised_file_that_starts_like_utf16(folder):
    lists_as(folder, b'\xff\xfe' + SAVED[2:], SAVED_TEXT)


def test_tokenised_file_cut_short(folder):
    lists_as(folder, tokenised((10, b'\x91'), (20, b'\x91 "abc"'))[:-6], '10 PRINT\n20 PRINT "ab\n', 'cut short')


def test_tokenised_file_cut_anywhere_is_taken_or_refused(folder):
    for length in range(1, len(SAVED), 3):
        assert listed(folder, SAVED[:length]).status in (0, 2)


def test_encodings(folder):
    require_iconv()
    for text in '10 PRINT "Año, café, größer"\n', 'print "¿Qué tal, señor?"\n':
        for encoding in 'cp437', 'cp1252', 'utf-8', 'utf-8-sig', 'utf-16-le', 'utf-16-be':
            lists_as(folder, text.encode(encoding), text)
        for encoding in 'utf-16-le', 'utf-16-be':
            lists_as(folder, ('\ufeff' + text).encode(encoding), text)


def test_accented_letter_that_is_a_word(folder):
    require_iconv()
    for encoding in 'cp437', 'cp1252':
        for text in 'De 1 à 10', 'Il numero è 5':
            prints(folder, f'10 PRINT "{text}"\n'.encode(encoding), text + '\n')
    prints(folder, '10 PRINT "Angle α = 5"\n'.encode('cp437'), 'Angle α = 5\n')


def test_boxes_are_code_page_437(folder):
    text = '10 PRINT "╔══╗ ░▒▓ ║Menu║ π"\n'
    lists_as(folder, text.encode('cp437'), text)


def test_curly_quotes_are_windows_1252(folder):
    require_iconv()
    lists_as(folder, '10 PRINT “HI”;5–2\n'.encode('cp1252'), '10 PRINT "HI";5-2\n', 'quotes, dashes')


def test_characters_beyond_the_code_page_print_as_written(folder):
    prints(folder, '10 A$="Łódź • € ▲ § 😀":PRINT A$;LEN(A$)\n', 'Łódź • € ▲ § 😀 14 \n')


def test_too_many_different_characters(folder):
    comment = ''.join(map(chr, range(0x4e00, 0x4e00 + 200)))
    run = run_listing(folder, f'10 REM {comment}\n20 PRINT “Łódź”\n')
    same(run.out, 'Łódź\n')
    holds(run.err, 'no room', 'line 1')


def test_repaired_characters_borrow_no_byte(folder):
    prints(folder, '10 PRINT “”;CHR$(226)\n', 'Γ\n')


def test_control_codes_survive_without_showing_raw(folder):
    codes = [1, 7, 8, 9, 12, 20, 21, 27, 31, 127, 255]
    loop = '20 FOR I=1 TO LEN(A$):PRINT ASC(MID$(A$,I));:NEXT\n'
    shown = '10 A$="☺␇◘␉␌¶§←␟⌂\xa0"\n' + loop
    lists_as(folder, b'10 A$="' + bytes(codes) + b'"\r\n' + loop.encode(), shown)
    same(run_listing(folder, shown).out.split(), list(map(str, codes)))


def test_messages_show_no_control_code_raw(folder):
    for text in '10 X=)"\x1b]0;a\x07\x9b"\n', 'x = ) "\x1b[2J\x9b"\n', '10 A=1 \x1b[2J\n10 \x1bc\n':
        run = run_listing(folder, text)
        holds(run.err, '←')
        assert all(c.isprintable() or c == '\n' for c in run.err + listed(folder, text).out), run.err


def test_line_ends(folder):
    for end in '\r', '\n', '\r\n', '\n\r', '\r\r\n', '\r\n\r\n':
        lists_as(folder, f'10 PRINT 1{end}20 PRINT 2{end}', '10 PRINT 1\n20 PRINT 2\n')
    lists_as(folder, b'10 PRINT 1\r\n\x1a\x00\xe5 junk', '10 PRINT 1\n')
    lists_as(folder, '10 PRINT 1', '10 PRINT 1\n')


def test_line_feed_inside_a_line(folder):
    lists_as(folder, '10 IF 1\n\rTHEN PRINT "A\n\rB"\r\n', '10 IF 1 THEN PRINT "A␊B"\n')


def test_tabs_and_small_letters(folder):
    prints(folder, '\t10\tfor i=1 to 2:\tPrint i;:next:print\n', ' 1  2 \n')


def test_interpreter_line(folder):
    lists_as(folder, '#!/usr/bin/env typein\n10 PRINT 1\n', '10 PRINT 1\n')
    lists_as(folder, '#!/usr/bin/env typein\nprint 1\n', 'print 1\n')


def test_text_around_the_listing(folder):
    lists_as(folder, '\n101 SMALL GAMES\nby A. Reader\n\n10 PRINT 1\n20 REM END\nRUN\n', '10 PRINT 1\n20 REM END\n',
             'passed over 3 lines')
    lists_as(folder, 'My First Program\n\nprint 1\n', "' My First Program\n\nprint 1\n", 'passed over 1 line ')
    lists_as(folder, '```basic\n10 PRINT 1\n```\n', '10 PRINT 1\n')


def test_stray_lines(folder):
    lists_as(folder, '10 PRINT 1:END\n\nPage 12\n20 END\n', '10 PRINT 1:END\n20 END\n', 'left out line 3')
    refused(folder, '10 A=B\nX=1\n30 END\n', 'line 2', 'no line number', options=('--dialect', 'gw'))
    refused(folder, '10 END\n70000 PRINT\n', 'line 2', '65529', options=('--dialect', 'gw'))


def test_lines_out_of_order(folder):
    lists_as(folder, '20 PRINT 2\n10 PRINT 1\n', '10 PRINT 1\n20 PRINT 2\n', 'in order')
    lists_as(folder, '10 PRINT 1\n10 PRINT 2\n', '10 PRINT 2\n', 'test.bas:2:1: warning: this replaces')


def test_blanks_in_line_numbers(folder):
    lists_as(folder, '230 A=1\n2 40 PRINT A\n25 0 END\n', '230 A=1\n240 PRINT A\n250 END\n', 'in 2 line numbers')


def test_letters_in_line_numbers_keep_their_place(folder):
    text = '10 REM\n90 X=1\n1O0 PRINT "B"\nl10 PRINT "C"\n120 X=2\n13O GOSUB 150\n150 END\n'
    unchanged(folder, text)
    holds(run_listing(folder, text).err, 'test.bas:3:', 'Syntax error in 100')


def test_typography(folder):
    lists_as(folder, '10\xa0PRINT\xa0” A”;“”;3×2−1 ‘ it’s\n20 DATA\xa0–1, “a,b”, well–known\n',
             '10 PRINT " A";"";3*2-1 \' it’s\n20 DATA -1, "a,b", well–known\n', 'in 2 lines')
    lists_as(folder, 'if 1 ≤ 2 then print “yes”\n', 'if 1 <= 2 then print "yes"\n', 'in 1 line ')


def test_typography_in_strings_and_comments_stays(folder):
    unchanged(folder, '10 PRINT "“A” – it’s\xa0so"\n20 REM “B” –\n')


def test_wrapped_lines(folder):
    for damaged, clean in [('10 PRINT 1;\n2\n', '10 PRINT 1; 2\n'),
                           ('10 PRINT "A";\n"B";\nX\n', '10 PRINT "A"; "B"; X\n'),
                           ('10 IF X THEN\n20\n20 END\n', '10 IF X THEN 20\n20 END\n'),
                           ('10 GOSUB\n900:END\n20 END\n', '10 GOSUB 900:END\n20 END\n'),
                           ('10 DATA 1,2,\n3,4\n20 END\n', '10 DATA 1,2, 3,4\n20 END\n'),
                           ('10 X=1:PRI\nNT X\n', '10 X=1:PRINT X\n'),
                           ('10 REM A LONG\nNOTE HERE\n', '10 REM A LONG NOTE HERE\n'),
                           ('x = 1 +\n2\n', 'x = 1 + 2\n'), ('print 1,\n"a"\n', 'print 1, "a"\n')]:
        lists_as(folder, damaged, clean, 'wrapped line')


def test_wrapped_string_is_a_doubt(folder):
    lists_as(folder, '10 PRINT "ONE\nTWO"\n', '10 PRINT "ONE TWO"\n', 'wrapped line', 'test.bas:1:14: warning')


def test_lines_cut_at_the_edge_of_a_screen(folder):
    clean = '10 PRINT "A STRING THAT IS CUT INSIDE A WORD":PRINT "AND ONE MORE THAT IS ALSO BROKEN"\n20 END\n'
    cut = ''.join(line[i:i + 40] + '\n' for line in clean.splitlines() for i in range(0, len(line), 40))
    lists_as(folder, cut, clean, 'joined 2 wrapped lines')


def test_flattened_numbered_listing(folder):
    lists_as(folder, flattened(NUMBERED), NUMBERED, 'restored 10 line breaks')
    lists_as(folder, textwrap.fill(flattened(NUMBERED), 50), NUMBERED, 'restored')
    lists_as(folder, 'SQUARES ' + flattened(NUMBERED), NUMBERED, 'restored', 'passed over')
    lists_as(folder, NUMBERED.replace('\n70', ' 70').replace('\n30', ' 30'), NUMBERED, 'restored 2')


def test_valid_lines_are_not_split(folder):
    for text in ('10 PRINT 12 XOR 10\n', '10 CLS:COLOR 18:PRINT "c"\n20 END\n',
                 'a = 10\nb = 20\nc = 30\nd = 40\nprint a + b + c + d\n', 'if 1 then ' * 40 + 'print 1\n',
                 "' print a: b = f(1): c = 2\nprint 1\n"):
        unchanged(folder, text)


def test_numbers_that_start_no_line(folder):
    text = ('10 \' RECORDS\n20 OPEN "F" AS #1 LEN=48\n30 FIELD #1, 20 AS N$, 18 AS C$, 2 AS A$, 8 AS P$\n'
            '40 DATA " 1¼"," 1½"\n50 RESUME 60 \' on\n60 PRINT A$;\n70 :PRINT\n80 LEN.C=1\n')
    lists_as(folder, flattened(text), text, 'restored 7')


def test_flattened_lines_with_typos_stay_lines(folder):
    text = '10 CLS\n20 SOUND 1,2,3,4,\n30 PLAY A$,B$\n40 X=(1\n50 END\n'
    lists_as(folder, flattened(text), text, 'restored 4', '1:8: warning: this line is not valid', '1:40: warning')


def test_one_lost_break_speaks_for_others(folder):
    text = '10 REM TITLE\n20 CLS\n30 X=1\n40 PRINT X\n50 END\n'
    lists_as(folder, text.replace('\n20', ' 20').replace('\n40', ' 40'), text, 'restored 2')


def test_wrapped_page_raises_no_doubts(folder):
    text = ('10 PRINT "THIS SENTENCE IS LONGER THAN THE PAGE IS WIDE"\n'
            '20 REM FIRST WRITTEN FOR THE CLUB ON THE 24 OF MAY\n'
            '30 PRINT "AND THE NEXT ONE DOES NOT FIT ON IT EITHER"\n'
            '40 IF LEFT$(A$,1)="Y" OR LEFT$(A$,1)="J" THEN 10\n')
    lists_as(folder, ''.join(textwrap.fill(line, 40) + '\n' for line in text.splitlines()), text, 'joined 4')


def test_comment_that_may_hide_a_line_is_a_doubt(folder):
    text = '10 REM START 20 PRINT 1\n30 END\n'
    lists_as(folder, text, text, 'test.bas:1:14: warning')


def test_errors_point_into_the_flattened_file(folder):
    run = run_listing(folder, '10 PRINT 1 20 X=) 30 PRINT 2 40 END')
    same((run.status, run.out), (1, ' 1 \n'))
    holds(run.err, 'test.bas:1:17:', 'in 20')


def test_flattened_structured_listing(folder):
    lists_as(folder, flattened(STRUCTURED), STRUCTURED, 'restored 38 line breaks')
    lists_as(folder, f'| {flattened(STRUCTURED)} |', STRUCTURED, 'restored')
    lists_as(folder, textwrap.fill(flattened(STRUCTURED), 70), STRUCTURED, 'restored')
    prints(folder, flattened(STRUCTURED), "\n\n--------\n6 28 496 \n16 isn't ' one\n")


def test_end_of_a_comment_is_a_doubt(folder):
    lists_as(folder, "def a: int ' start with a = 1 a = 2 print a", "def a: int\n' start with a = 1\na = 2\nprint a\n",
             'restored', 'test.bas:1:25: warning')


def test_typo_in_a_flattened_listing_is_not_lost(folder):
    run = run_listing(folder, flattened(STRUCTURED).replace('count = count + 1', 'count = count + * 1'))
    same((run.status, run.out), (1, ''))


def test_typo_that_a_comment_may_hide_is_a_doubt(folder):
    for typo in 'while (x < 2', 'pirnt "x"', 'print x"', 'opneconsole', 'x = (x + 1O0':
        run = listed(folder, f"def x: int ' next {typo} x = 5 print x print 2 ' done")
        holds(run.err, 'test.bas:1:19: warning')
    run = run_listing(folder, "def x: int ' next x = x + 1 prnt x x = 5 print x print 2 ' done")
    holds(run.err, 'test.bas:1:29: error')


def test_comments_that_only_speak_of_code_raise_no_doubt(folder):
    for comment in 'prints s$', 'x = number of items', 'the point x', 'if s$ is a word, or x', 'so 6 = 1 + 2 + 3':
        listing = f"def x: int\n' {comment}\ns$ = \"a\"\nprint s$, x\n"
        lists_as(folder, flattened(listing), listing, 'restored')


def test_comment_ends_before_a_sub(folder):
    listing = "declare Show(n: int)\nShow(1)\n' end of program\nend\nsub Show(n)\n  ' says it\n  print n\nreturn\n"
    same(listed(folder, flattened(listing)).out, listing)


def test_wrapping_that_keeps_its_blank_adds_none(folder):
    for listing in ('10 PRINT "one two three four five six" 20 PRINT "seven eight nine ten eleven" 30 A=1 40 CLS',
                    'def a: int a = 1 print "one two three four five six" print "seven eight nine ten" print a end'):
        wrapped = '\n'.join(textwrap.wrap(listing, 40, drop_whitespace=False)).replace('\n ', ' \n')
        same(listed(folder, wrapped).out, listed(folder, listing).out)


def test_wrapped_data(folder):
    lists_as(folder, '10 READ A\n20 DATA\n300,100,400\n', '10 READ A\n20 DATA 300,100,400\n', 'joined')


def test_line_that_is_valid_by_chance_is_a_doubt(folder):
    listing = '10 A=1\n30 PRINT A 40 B=2\n'
    lists_as(folder, listing, listing, 'test.bas:2:12: warning')


def test_short_line_that_is_joined_on_is_a_doubt(folder):
    run = listed(folder, 'n = 1\nprint n,\nn - n + 1\n')
    holds(run.err, 'test.bas:2:9: warning', 'mistyped')


def test_flattened_listing_that_lacks_an_endif_keeps_its_lines(folder):
    listing = 'declare Odd(n: int)\nfor n = 1 to 3\nif n > 1\nif Odd(n)\nprint n\nendif\nnext n\nend\nsub Odd(n)\nreturn n % 2'
    same([line.strip() for line in listed(folder, flattened(listing)).out.splitlines()], listing.split('\n'))


def test_mistyped_line_behind_a_flattened_comment_stays_a_line(folder):
    for before in 'REM A GAME', 'DATA 1,2':
        for line in '2O PRINT A', 'l5 END', '20 PRITN', '20 1F A THEN 10', '20 GOT0 10':
            listing = f'5 A=1\n10 {before}\n{line}\n30 A=2\n40 END\n'
            same(listed(folder, flattened(listing)).out, listing)
    holds(listed(folder, '5 A=1 10 REM A GAME 12 KEY 0FF 30 A=2 40 END').err, 'test.bas:1:21: warning')


def test_sentence_is_not_joined_to_a_print(folder):
    lists_as(folder, '10 PRINT A\nHave fun\n', '10 PRINT A\n', 'passed over')
    lists_as(folder, '10 PRINT A\nListing continued\n20 END\n', '10 PRINT A\n20 END\n', 'left out line 2')


def test_form_feed(folder):
    lists_as(folder, '10 PRINT 1\n\f\n20 PRINT 2\n\f30 END\n', '10 PRINT 1\n20 PRINT 2\n30 END\n')


def test_text_around_a_fenced_listing(folder):
    page = 'Here is my program, which I wrote last year:\n```\ndef a: int\na = 3\nprint a\n```\nWrite if it fails.\n'
    run = run_listing(folder, page)
    same((run.status, run.out), (0, '3 \n'))
    holds(run.err, 'passed over 2 lines')
    prints(folder, '10 PRINT "A"\n\n```\nA\n```\n', 'A\n')


def test_flattened_ibasic_is_not_taken_for_another_dialect(folder):
    text = "' Count\nn = 1\nt = 0\n' main loop\ndo\n  n = n + 1\n  ' stop at 2\nuntil n = 2\n' finished\n"
    lists_as(folder, flattened(text), text, 'restored 8')
    lists_as(folder, 'a = 1 print a\ndo until a = 1 b = 2\nprint b end\n',
             'a = 1\nprint a\ndo\nuntil a = 1\nb = 2\nprint b\nend\n', 'restored 4')


def test_indentation(folder):
    lists_as(folder, ''.join(line.strip() + '\n' for line in STRUCTURED.splitlines()), STRUCTURED)


def test_broken_ibasic_reaches_the_parser(folder):
    for text in 'prnt x\nprint 1\n', 'x = (1\ny = 2\n', 'x = 1 y = 2\nprint x\n', 'if x\n  print 1\n  end if\n':
        unchanged(folder, text)
        same(run_listing(folder, text).status, 1)


def test_empty_file(folder):
    lists_as(folder, '', '', 'this listing is empty')
    prints(folder, '', '')


def test_glued_keywords(folder):
    lists_as(folder, '10 REMARKABLE\n20 LETX=1:TOTAL=2\n30 IFX=1THENPRINT"IFTO"TAB(3)TOTAL\n40 IFXORY=XANDXTHEN60\n'
                     '50 DATAONE,TOO:DEFFNA(X)=X\n60 PRINT XTAB(5)\n70 IFX<2THEN60\n',
             '10 REM ARKABLE\n20 LET X=1:TOTAL=2\n30 IF X=1 THEN PRINT "IFTO" TAB(3)TOTAL\n'
             '40 IF X OR Y=X AND X THEN 60\n50 DATA ONE,TOO:DEF FNA(X)=X\n60 PRINT X TAB(5)\n70 IF X<2 THEN 60\n',
             'glued keywords in 7 lines')


def test_keywords_glued_to_the_line_number(folder):
    prints(folder, '10DIMA(20)\n20DATA7\n30READA(20):PRINTA(20)\n40END\n', ' 7 \n')


def test_8k_loops_run_once_also_after_listing(folder):
    glued = '10 FORI=2TO1:PRINTI:NEXT\n'
    prints(folder, glued, ' 2 \n')
    prints(folder, listed(folder, glued).out, ' 2 \n')
    prints(folder, '10 FOR I=2 TO 1:PRINT I:NEXT\n', ' 2 \n', '--dialect', '8k')


def test_stray_glued_words_leave_loops_alone(folder):
    prints(folder, '10 REMARK\n20 FOR I=2 TO 1:PRINT I:NEXT\n', '')
    prints(folder, '10 WHILE 0:WEND:GOTO20\n20 FOR I=2 TO 1:PRINT I:NEXT\n', '')


def test_valid_names_and_typos_are_not_unglued(folder):
    unchanged(folder, '10 TOTAL=1:FORM=2:LETTER=3:REMAINDER=4:PRINT TOTAL;FORM;SCORE\n')
    unchanged(folder, '10 T=1\n20 PRINTT "A"\n30 REMAINDER=(1\n40 INPUTT A\n')
    unchanged(folder, '10 T=1:J=2\n20 PRINTT"A"\n30 DATAJ 1,2\n')


def test_strict_gw_does_not_unglue(folder):
    unchanged(folder, '10 FORI=1TO2:NEXT\n', options=['--dialect', 'gw'])
    refused(folder, 'print 1\n', 'no line numbers', options=['--dialect', 'gw'])


def test_foreign_files(folder):
    noise = random.Random(1).randbytes(3000)
    for file, verdict in [('Option Explicit\nPrivate Sub Form_Load()\nEnd Sub\n', 'Visual Basic'),
                          ('nomainwin\nopen "Game" for window as #1\nwait\n', 'Liberty BASIC'),
                          (b'\xfd\x00\xb8\x00\x00\x04\x00abcd', 'memory image'), (b'\xfc\x00\x01\x00', 'QuickBASIC'),
                          ('<!DOCTYPE html>\n<pre>10 PRINT</pre>\n', 'HTML'), (b'%PDF-1.4\n', 'PDF'),
                          (b'\x7fELF' + noise, 'binary'), (b'\xff' + noise, 'binary'),
                          ('#include <stdio.h>\nint main() {\n  puts("a");\n}\n', 'another language'),
                          ('Notes\ndo until it is done, as the man said.\nAnd so on to the end of it.\n', 'ordinary text'),
                          ('Dear reader,\nif the program does not run, do write to us.\n', 'ordinary text')]:
        refused(folder, file, 'seems to be', verdict)


def test_size_limit(folder):
    refused(folder, b'10 REM\n' * 2_400_000, '16 MB')


def test_long_flattened_listings(folder):
    numbered = ''.join(f'{n} X=X+{n}\n' for n in range(1, 6000))
    lists_as(folder, flattened(numbered), numbered, 'restored 5998')
    structured = "' add one\nif x < 9\n  x = x + 1\nendif\n" * 1500
    lists_as(folder, flattened(structured), structured, 'restored 5999')


def random_saved_program(chance):
    """Prints random numbers, and the bytes of random strings."""
    def text():
        return bytes(chance.choice([*range(1, 34), *range(35, 256)]) for _ in range(chance.randrange(12)))

    def statement():
        return chance.choice([b'A$\xe7"' + text() + b'":\x8d\x0e\xe8\x03',
                              b'\x91\x1c' + struct.pack('<H', chance.randrange(32768)),
                              b'\x91\x1d' + chance.randbytes(3) + bytes([chance.randrange(0x70, 0x98)]),
                              b'\x8bB\xe6\x11\xcdB\xe7\x11:\xa1B\xe7\x12', b'\x91B:\x8f\xd9' + text()])

    show = b'\x82I\xe7\x12\xcc\xff\x92(A$):\x91\xff\x95(\xff\x83(A$,I));:\x83:\x8e'
    return tokenised(*[(10 * n, statement()) for n in range(1, 30)], (999, b'\x81'), (1000, show))


def test_listing_then_loading_keeps_a_program(folder):
    for seed in range(25):
        saved = random_saved_program(random.Random(seed))
        text, ran = listed(folder, saved).out, run_listing(folder, saved)
        assert ran.status == 0 and ran.out and all(c >= ' ' or c == '\n' for c in text), (seed, ran)
        same((seed, listed(folder, text).out, run_listing(folder, text).out), (seed, text, ran.out))
