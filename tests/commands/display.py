"""Pictures in a file and in a terminal, and the glyphs."""
import re
import struct
import zlib

from desktop import need_library
from harness import holds, run_listing, same
from terminal import F1, Terminal

BOX = '10 SCREEN 7:LINE(0,0)-(159,99),4,BF'


def picture(folder, listing, *options):
    """The palette, and the rows of indexes."""
    need_library(b'png_image_write')
    run = run_listing(folder, listing, '--picture', 'out.png', *options)
    data, at, chunks = (folder / 'out.png').read_bytes(), 8, {}
    while at < len(data):
        size, name = struct.unpack_from('>I4s', data, at)
        chunks[name] = chunks.get(name, b'') + data[at + 8:at + 8 + size]
        at += size + 12
    width, _, depth, kind, _, _, interlaced = struct.unpack('>IIBBBBB', chunks[b'IHDR'])
    same((kind, interlaced), (3, 0))
    raw, stride = zlib.decompress(chunks[b'IDAT']), 1 + width * depth // 8
    same(set(raw[::stride]), {0})  # no filters
    shifts = range(8 - depth, -1, -depth)
    rows = [[byte >> shift & (1 << depth) - 1 for byte in raw[at + 1:at + stride] for shift in shifts]
            for at in range(0, len(raw), stride)]
    return run, chunks[b'PLTE'].hex(' ', 3).split(), rows


def start(folder, listing, *options, **more):
    (folder / 'test.bas').write_text(listing)
    return Terminal(folder, *options, 'test.bas', **more)


def test_a_picture_has_the_indexes_and_the_colours_shown(folder):
    run, palette, rows = picture(folder, BOX + ':PALETTE 4,14:ERROR 5')
    same((run.status, len(rows[0]), len(rows), rows[99][159:161], rows[100][0]), (1, 320, 200, [4, 0], 0))
    same(palette[3:5], ['00aaaa', 'ffff55'])
    assert 'drew' not in run.err, run.err


def test_a_picture_of_text(folder):
    _, palette, rows = picture(folder, '10 COLOR 14,1:PRINT CHR$(221)')
    same([palette[index] for index in rows[5][3:5] + rows[5][8:9]], ['ffff55', '0000aa', '000000'])


def test_each_glyph_is_its_own(folder):
    for mode, height in ('SCREEN 0', 14), ('SCREEN 2', 8):
        show = 'DEF SEG=&HB800:POKE 2*I,I' if height == 14 else 'LOCATE 1+I\\80,1+I MOD 80:IF I>31 THEN PRINT CHR$(I);'
        _, _, rows = picture(folder, f'10 {mode}:FOR I=1 TO 254\n20 {show}\n30 NEXT')
        codes = range(1 if height == 14 else 32, 255)
        glyphs = {str([row[code % 80 * 8:][:8] for row in rows[code // 80 * height:][:height]]) for code in codes}
        same(len(glyphs), len(codes))


def test_a_picture_does_not_replace_a_listing(folder):
    (folder / 'other.bas').write_text('10 END\n')
    run = run_listing(folder, BOX, '--picture', 'other.bas')
    same((run.status, (folder / 'other.bas').read_text()), (2, '10 END\n'))
    need_library(b'png_image_write')
    run = run_listing(folder, '10 SAVE "new.bas"', '--picture', 'new.bas')
    holds(run.err, 'it now holds a listing')
    holds((folder / 'new.bas').read_text(), 'SAVE')


def test_a_piped_run_that_drew_says_so(folder):
    same(run_listing(folder, BOX), (0, '', 'typein: the program drew a picture; --picture FILE would save it\n'))
    same(run_listing(folder, BOX, '--display', 'none').err, '')
    same(run_listing(folder, '10 SCREEN 1:PRINT "text"'), (0, 'text\n', ''))


def test_blocks_keep_thin_lines_and_text(folder):
    with start(folder, BOX + ':LINE(0,199)-(319,199),15:LOCATE 20,21:PRINT "Score 12"', rows=30) as terminal:
        same(terminal.finish(), 0)
        rows = terminal.display.scrolled_off + terminal.display.cells
        same([rows[14][39][1], rows[14][40][1]], ['38;5;124;48;5;124', '38;5;16;48;5;16'])
        same(rows[29], [('▄', '38;5;231;48;5;16')] * 80)
        same(terminal.display.lines(with_history=True)[23], ' ' * 41 + 'Score 12')


def test_a_line_is_unbroken_in_tiles_of_uneven_width(folder):
    with start(folder, '10 SCREEN 1:LINE(0,198)-(319,198)', rows=40, columns=120) as terminal:
        same(terminal.finish(), 0)
        holds(terminal.text(), '▄' * 106)


def test_input_in_a_mosaic(folder):
    with start(folder, BOX + ':LOCATE 20,1:INPUT "Angle";A:PRINT A*2') as terminal:
        terminal.wait_for('Angle?')
        terminal.type('455\x7f')
        terminal.wait_until(lambda: terminal.display.lines()[19] == 'Angle? 45' and terminal.display.column == 9)
        terminal.type('\r')
        same(terminal.finish(), 0)
        holds(terminal.text(), ' 90')


def decode_sixel(codes):
    """The colour of each dot, as percentages."""
    palette, dots, colour, x, y = {}, {}, None, 0, 0
    for number, levels, count, character in re.findall(r'#(\d+)(?:;2;([\d;]+))?|(?:!(\d+))?([-$?-~])', codes):
        if number:
            colour = palette.setdefault(number, levels)
        elif character in '$-':
            x, y = 0, y + 6 * (character == '-')
        else:
            for x in range(x + 1, x + 1 + int(count or 1)):
                dots.update({(x - 1, y + bit): colour for bit in range(6) if ord(character) - 63 >> bit & 1})
    return dots


def test_sixel_where_it_is_offered(folder):
    with start(folder, BOX + ':A$=INPUT$(1):PSET(0,199)', rows=31) as terminal:
        terminal.display.feed = lambda text: None
        terminal.wait_until(lambda: '\x1b[c' in terminal.sent, 'the question')
        terminal.type('\x1b[?62;4;22c')
        terminal.wait_until(lambda: '\x1b\\' in terminal.sent, 'a picture')
        terminal.type('x')
        same(terminal.finish(), 0)
        whole, change = re.findall('\x1bP0;1q"1;1;(\\d+;\\d+)(.*?)\x1b', terminal.sent)
        dots = decode_sixel(whole[1])
        same((whole[0], len(dots), dots[319, 239], dots[320, 239]), ('640;480', 640 * 480, '67;0;0', '0;0;0'))
        same((change[0], decode_sixel(change[1])[0, 15]), ('640;16', '100;100;100'))


def test_display_none_shows_only_the_text(folder):
    with start(folder, BOX + ':PRINT "text"', '--display', 'none') as terminal:
        same(terminal.finish(), 0)
        same(terminal.text(), 'text')


def test_a_terminal_too_short_for_row_25_is_told_so(folder):
    for rows in 24, 25:
        with start(folder, '10 LOCATE 25,1:PRINT "status";:LOCATE 1,1', rows=rows) as terminal:
            same(terminal.finish(), 0)
            same('needs 25 rows, and it has 24' in terminal.text(), rows == 24)


def test_a_terminal_releases_a_key_by_itself(folder):
    with start(folder, '10 IF INP(96)<>57 THEN 10\n20 IF INP(96)<>185 THEN 20\n30 PRINT "released"') as terminal:
        terminal.wait_for_raw_mode()
        terminal.type(' ')
        terminal.wait_for('released')


def test_every_mode_fits_every_size_of_terminal(folder):
    listing = ('10 FOR I=1 TO 5:READ M:SCREEN M:LINE(0,0)-(700,400):LOCATE 25,30:PRINT "last";:A$=INPUT$(1):NEXT\n'
               '20 DATA 1,2,7,8,9')
    for rows, columns in (1, 1), (3, 200), (120, 7), (110, 330):
        with start(folder, listing, rows=rows, columns=columns) as terminal:
            terminal.wait_for_raw_mode()
            terminal.type('12345')
            same(terminal.finish(), 0)


def test_a_pipe_can_get_the_terminals_codes(folder):
    run = run_listing(folder, BOX, '--display', 'terminal')
    same(run.err, '')
    holds(run.out, '48;5;124m')


def test_a_notice_does_not_push_out_an_earlier_one(folder):
    listing = '10 LOCATE 5,5:SOUND 440,.1:FOR I=1 TO 400:NEXT:PRINT "waited":A$=INPUT$(1)'
    with start(folder, listing, rows=30, SDL_AUDIODRIVER='none') as terminal:
        terminal.wait_for('paced at')
        assert terminal.sent.index('the run is silent') < terminal.sent.index('waited') < terminal.sent.index('paced')


def test_the_colours_of_screen_1(folder):
    for statement, colours in [('COLOR 1,0', '0000aa 00aa00 aa0000 aa5500'),
                               ('COLOR ,1', '000000 00aaaa aa00aa aaaaaa'),
                               ('OUT &H3D9,&H14', 'aa0000 55ff55 ff5555 ffff55'),
                               ('PALETTE 1,4:PALETTE', '000000 55ffff ff55ff ffffff')]:
        same(picture(folder, f'10 SCREEN 1:{statement}')[1], colours.split())


def test_the_vgas_ports_set_colours_in_turn(folder):
    listing = 'SCREEN 13: OUT &H3C8, 254\nFOR i = 1 TO 9: READ n: OUT &H3C9, n: NEXT\nDATA 63,0,21, 0,42,0, 0,0,63\n'
    palette = picture(folder, listing, '--dialect', 'qbasic')[1]
    same(palette[254:] + palette[:1], ['ff0055', '00aa00', '0000ff'])


def test_a_mode_of_qbasic_is_named_as_that(folder):
    holds(run_listing(folder, '10 SCREEN 13', '--dialect', 'gw').err, "SCREEN 13 is QBasic's; try --dialect qbasic")


def test_sleep_lasts_until_its_time_or_an_event(folder):
    listing = ('ON KEY(1) GOSUB help: KEY(1) ON\nt = TIMER: SLEEP 2: PRINT "slept"; ABS(TIMER - t) > 1.9\n'
               'SLEEP: PRINT "woken": END\nhelp: PRINT "help": RETURN\n')
    with start(folder, listing, '--dialect', 'qbasic') as terminal:
        terminal.wait_for('slept-1')
        terminal.type(F1)
        same((terminal.finish(), terminal.text()), (0, 'slept-1\nhelp\nwoken'))
