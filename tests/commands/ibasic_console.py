"""IBasic: closers in two words, AUTODEFINE, GETKEYSTATE and line ends."""
from harness import ENGINES, holds, lines, run_listing, same, typein
from terminal import UP, Terminal


def prints(folder, listing, wanted, keys=''):
    for engine in ENGINES:
        run = run_listing(folder, listing + '\n', '--dialect', 'ibasic', '--engine', engine, input=keys)
        same((run.status, run.err, lines(run.out)), (0, '', wanted))


def fails(folder, listing, *wanted):
    run = run_listing(folder, listing + '\n', '--dialect', 'ibasic')
    same((run.out, run.err.count(': error:')), ('', 1))
    holds(run.err, *wanted)


def test_closers_in_two_words(folder):
    prints(folder, 'sub A\nprint "a"\nEnd  Sub\nA\nprint "b"', ['a', 'b'])
    prints(folder, 'type P\ndef x: int\nend type\ndef p: P\nwhile p.x < 2\np.x = p.x + 1\nend while\n'
                   'select p.x\ncase 2\nprint "two"\nend select\nprint "end"', ['two', 'end'])
    prints(folder, 'A\nend: sub A\nprint "a"\nreturn', ['a'])
    fails(folder, 'print 1\nend sub', 'has no SUB')


def test_end_sub_at_the_prompt(folder):
    same(lines(typein(folder, input='sub A\nprint "a"\nend sub\nA\n').out), ['a'])


def test_autodefine(folder):
    prints(folder, 'old = 1\nautodefine "off"\ndef n: int\nconst c = 2\nn = old + c\nselect n\ncase 3: print F(n)\n'
                   'endselect\nautodefine "ON"\nnew = 5: print new\nsub F(k)\nreturn k + 1', ['4', '5'])
    for use in 'm = 1', 'print m', 'for m = 1 to 2: next m', 'input m', 'A\nsub A\nm = 1\nreturn':
        fails(folder, f'autodefine "off"\nprint "never"\n{use}', 'M has no DEF')
    fails(folder, 'autodefine "of"', '"ON" or "OFF"')


def test_the_new_words_may_still_be_names(folder):
    prints(folder, 'autodefine = 1: getkeystate = 2: print autodefine + getkeystate', ['3'])
    prints(folder, 'autodefine "off"\nn = getkeystate(4): print n\nsub autodefine(s$)\nprint s$\nreturn\n'
                   'sub getkeystate(k)\nreturn 2 * k', ['off', '8'])


STEERS = ('print "go"\ndo\nif getkeystate(0x41) then print "A",\nif getkeystate(38) then print "up",\n'
          'if getkeystate(0xBE) then print "point",\nuntil getkeystate(13)\nprint "!"')


def test_each_press_is_seen_once(folder):
    prints(folder, STEERS, ['go', 'AApointA!'], 'aAx.a\n')
    prints(folder, 'do: k$ = inkey$: until getkeystate(0x51): print "out"', ['out'], 'abq')
    prints(folder, 'print getkeystate(27), inkey$', ['0 x'], 'xy')


def test_keys_at_a_terminal(folder):
    (folder / 'test.iba').write_text(STEERS + '\n')
    with Terminal(folder, 'test.iba') as terminal:
        terminal.wait_for('go')
        terminal.wait_for_raw_mode()
        terminal.type(UP + 'a\r')
        same(terminal.finish(), 0)
        holds(terminal.text(), 'upA!')


def test_a_wait_for_a_key_ends_with_the_input(folder):
    same(run_listing(folder, 'openconsole\nprint "a"\ndo: until getkeystate(27)\n')[:2], (0, 'a\n'))


def test_cr_with_lf_is_one_line_end(folder):
    prints(folder, 'c$ = chr$(13): l$ = chr$(10)\nprint "a" + c$ + l$ + "b", c$, l$, l$, "c", c$\nprint l$, "d"',
           ['a', 'b', '', 'c', '', '', 'd'])
    same(run_listing(folder, '10 PRINT "a";CHR$(13);CHR$(10);"b"\n').out, 'a\n\nb\n')
