"""Data files as today's editors save them, and text that the PC's code page lacks."""
from harness import holds, lines, require_iconv, run_listing, same, typein

ITEMS = '10 OPEN "I",1,"data":WHILE NOT EOF(1):INPUT#1,A$:PRINT "[";A$;"]";:WEND\n'
NUMBERS = '10 OPEN "I",1,"data":WHILE NOT EOF(1):INPUT#1,A:PRINT A;:WEND\n'
WRITES = '10 LINE INPUT A$:OPEN "{}",1,"data":PRINT#1,A$\n'
COPIES = '10 OPEN "I",1,"data":OPEN "O",2,"copy":WHILE NOT EOF(1):LINE INPUT#1,A$:PRINT#2,A$:WEND\n'


def read(folder, listing, data=None, *options):
    if data is not None:
        (folder / 'data').write_bytes(data)
    run = run_listing(folder, listing, *options)
    same((run.status, run.err), (0, ''))
    return run.out.strip()


def test_any_line_end_parts_items(folder):
    for data in b'1\r\n2\n3\n4\n', b'1\n2\r\n3 \n4', b'1\r2\r3\r4\r', b'1\r\n2\n3\r\n4\r\n\x1a\n':
        same((data, read(folder, NUMBERS, data).split()), (data, ['1', '2', '3', '4']))
    same(read(folder, ITEMS, b'"a"\r\n"b" \n\r\nc\n'), '[a][b][][c]')


def test_the_originals_files_and_the_strict_dialect_keep_their_rules(folder):
    same(read(folder, ITEMS, b'1\r\n2\n3\r\n\xc3\xa9\r\n\x1a'), '[1][23][├⌐]')
    same(read(folder, ITEMS, b'1\r\n2\n3\n\xc3\xa9\n', '--dialect', 'gw'), '[1][23├⌐]')


def test_encodings(folder):
    require_iconv()
    for encoding in 'utf-8', 'utf-8-sig', 'utf-16', 'cp437':
        same(read(folder, NUMBERS, '12,5'.encode(encoding)).split(), ['12', '5'])
        same(read(folder, ITEMS, 'café,╔═\r\n'.encode(encoding)), '[café][╔═]')
    same(read(folder, ITEMS, 'João,Γ,Жук,→\n'.encode()), '[João][Γ][Жук][→]')
    same(read(folder, '10 OPEN "I",1,"data":A$=INPUT$(LOF(1),1):PRINT LEN(A$);A$', 'João'.encode()), '4 João')


def test_piped_answers_may_start_with_a_mark(folder):
    same(lines(run_listing(folder, '10 INPUT A:PRINT A*2', input='\ufeff21\n').out), ['? 21', ' 42'])


def test_typed_text_comes_back_whole(folder):
    same(run_listing(folder, WRITES.format('O'), input='João 5€\n').err, '')
    same(read(folder, ITEMS), '[João 5€]')
    for more in 'Łódź', 'café':
        run_listing(folder, WRITES.format('A'), input=more + '\n')
    same(read(folder, ITEMS), '[João 5€][Łódź][café]')


def test_adding_keeps_the_meaning_of_what_was_there(folder):
    for data, wanted in [(b'1\n2\n', '[1][2]'), ('é\r\n'.encode(), '[é]'), (b'\x82\r\n\x1a', '[é]')]:
        for added in 'x', 'ñ', 'ã':
            (folder / 'data').write_bytes(data)
            run_listing(folder, WRITES.format('A'), input=added + '\n')
            same(read(folder, ITEMS), f'{wanted}[{added}]')


def test_text_of_the_code_page_stays_in_it(folder):
    run_listing(folder, WRITES.format('O'), input='café\n')
    same((folder / 'data').read_bytes(), b'caf\x82\r\n\x1a')


def test_a_copy_of_unicode_is_unicode(folder):
    read(folder, COPIES, 'café\n'.encode())
    same((folder / 'copy').read_bytes().decode('utf-8-sig'), 'café\r\n\x1a')


def test_too_many_letters_are_left_as_bytes(folder):
    text = ''.join(chr(0x4e00 + n) + '\r\n' for n in range(200)).encode()
    (folder / 'data').write_bytes(text)
    holds(run_listing(folder, COPIES).err, 'byte by byte')
    same((folder / 'copy').read_bytes(), text + b'\x1a')


def test_binary_data_stays_exact_and_gets_a_warning(folder):
    for statements, stored in [('OPEN "O",1,"data":PRINT#1,A$;MKI$(1);', b'\xe2\1\0\x1a'),
                               ('OPEN "R",1,"data",2:FIELD 1,2 AS F$:LSET F$=A$:PUT 1,1', b'\xe2 ')]:
        (folder / 'data').write_bytes(b'')
        holds(run_listing(folder, f'10 INPUT A$:{statements}', input='ã\n').err, 'warning: data ', 'come back as')
        same((folder / 'data').read_bytes(), stored)


def test_a_marked_listing_in_utf16_may_hold_any_letters(folder):
    require_iconv()
    for text in 'Привет' * 30, '╔' + '═' * 200:
        for encoding in 'utf-16-le', 'utf-16-be':
            (folder / 'test.bas').write_bytes(f'\ufeff10 PRINT "{text}"'.encode(encoding))
            same(typein(folder, 'list', 'test.bas').out, f'10 PRINT "{text}"\n')


def test_a_root_may_have_any_name(folder):
    for name in 'café', 'Жук':
        (folder / name).mkdir()
        (folder / name / 'data').write_text('7\n')
        same(read(folder / name, NUMBERS.replace('data', str(folder.resolve() / name / 'data'))), '7')
