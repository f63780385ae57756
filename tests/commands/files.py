"""Files as the host sees them: names, the root folder, the printer, SHELL and a full disk."""
import resource

from harness import holds, lines, run_listing, same, typein


def inner_folder(folder):
    """A folder to run in, beside a file that must stay as it is."""
    (folder / 'secret').write_text('keep\n')
    (folder / 'inner').mkdir()
    return folder / 'inner'


def assert_refused(inner, statement):
    run = run_listing(inner, f'10 {statement}\n')
    same((statement, run.status), (statement, 1))
    holds(run.err, 'Permission Denied in 10', '--root')
    same(sorted(path.name for path in inner.parent.iterdir()), ['inner', 'secret'])
    same((inner.parent / 'secret').read_text(), 'keep\n')


def run_on_small_disk(folder, listing):
    (folder / 'test.bas').write_text(listing)
    return typein(folder, 'test.bas', preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))


def test_names_do_not_lead_out(folder):
    inner = inner_folder(folder)
    (inner / 'mine').write_text('')
    for statement in ['OPEN "I",1,"..\\secret"', 'OPEN "O",1,"../new"', 'OPEN "O",1,"C:\\..\\secret"',
                      f'OPEN "A",1,"{folder}/secret"', 'KILL "..\\*.*"', 'FILES ".."', 'CHDIR ".."',
                      'MKDIR "..\\new"', 'NAME "mine" AS "..\\new"', 'NAME ".. \\secret" AS "new"']:
        assert_refused(inner, statement)


def test_links_do_not_lead_out(folder):
    inner = inner_folder(folder)
    (inner / 'file').symlink_to('../secret')
    (inner / 'up').symlink_to('..')
    (inner / 'dangling').symlink_to('../new')
    for statement in ['OPEN "O",1,"FILE"', 'OPEN "I",1,"up\\secret"', 'OPEN "O",1,"dangling"', 'CHDIR "UP"',
                      'KILL "up\\secret"']:
        assert_refused(inner, statement)


def test_link_within_the_root_is_followed(folder):
    (folder / 'data').write_text('found\n')
    (folder / 'link').symlink_to('data')
    same(run_listing(folder, '10 OPEN "I",1,"LINK":INPUT#1,A$:PRINT A$\n').out, 'found\n')


def test_root_option_moves_the_files(folder):
    inner = inner_folder(folder)
    (inner / 'own').write_text('mine\n')
    for start, root, name, wanted in [(inner, '..', '..\\SECRET', 'keep\n'), (inner, '..', '\\SECRET', 'keep\n'),
                                      (inner, '..', 'OWN', 'mine\n'), (folder, inner, 'OWN', 'mine\n')]:
        same(run_listing(start, f'10 OPEN "I",1,"{name}":INPUT#1,A$:PRINT A$\n', '--root', root).out, wanted)


def test_hidden_files_are_out_of_reach(folder):
    (folder / '.profile').write_text('keep')
    holds(run_listing(folder, '10 OPEN "O",1,".profile"\n').err, 'Bad file name in 10')
    same(run_listing(folder, '10 KILL "*.*"\n').status, 0)
    same((folder / '.profile').read_text(), 'keep')


def test_kill_does_not_take_a_folder_for_its_files(folder):
    for name in ['', ' ', 'C:', '\\', '.']:
        holds(run_listing(folder, f'10 KILL "{name}"\n').err, 'Bad file name in 10')
        assert (folder / 'test.bas').exists()


def test_dos_names_find_their_files(folder):
    (folder / 'Data').mkdir()
    (folder / 'Data' / 'highscor.Txt').write_bytes(b'7\r\n')
    names = ['A:DATA\\HIGHSCOR.TXT', 'b:\\data\\.\\highscores.txt', 'data/highscor  .txt ']
    listing = ''.join(f'{n} OPEN "I",1,"{name}":INPUT#1,A:PRINT A;:CLOSE\n' for n, name in enumerate(names, 1))
    same(lines(run_listing(folder, listing).out), [' 7  7  7'])


def test_text_files_are_written_as_dos_has_them(folder):
    (folder / 'old').write_bytes(b'one\r\n' + b'\x1a' * 123)
    run_listing(folder, '10 OPEN "A",1,"OLD":PRINT#1,"two"\n')
    same((folder / 'old').read_bytes(), b'one\r\ntwo\r\n\x1a')


def test_line_feed_ends_a_line_only_in_unix_text(folder):
    listing = '10 OPEN "I",1,"IN":WHILE NOT EOF(1):INPUT#1,A$:PRINT "[";A$;"]";:WEND\n'
    for data, wanted in [(b'a\n"b" \n\nc\n', '[a][b][][c]'), (b'a\nb\r\nc\x1ad', '[ab][c]')]:
        (folder / 'in').write_bytes(data)
        same(lines(run_listing(folder, listing).out), [wanted])


def test_files_lists_a_folder(folder):
    (folder / 'games').mkdir()
    (folder / 'a.dat').write_text('')
    shown = lines(run_listing(folder, '10 FILES\n').out)
    same(shown[:2], ['C:\\', 'A       .DAT      GAMES       <DIR> TEST    .BAS'])
    holds(shown[2], 'Bytes free')


def test_files_are_written_however_the_run_ends(folder):
    for ending, status in [('STOP', 0), ('ERROR 5', 1), ('INPUT A', 3)]:
        same(run_listing(folder, f'10 OPEN "O",1,"out":PRINT#1,"{ending}":{ending}\n').status, status)
        holds((folder / 'out').read_text(), ending)


def test_full_disk_is_an_error(folder):
    for statements in ['OPEN "O",1,"out":FOR I=1 TO 9999:PRINT#1,I:NEXT', 'OPEN "O",1,"out":PRINT#1,SPACE$(200)',
                       'OPEN "R",1,"out":PUT 1', 'LPRINT SPACE$(200)']:
        run = run_on_small_disk(folder, f'10 {statements}\n')
        same((statements, run.status), (statements, 1))
        holds(run.err, 'Disk full')


def test_full_disk_can_be_trapped_and_spares_other_files(folder):
    run = run_on_small_disk(folder, '10 ON ERROR GOTO 30:OPEN "O",1,"big":OPEN "O",2,"small"\n'
                                    '20 PRINT#1,SPACE$(200):PRINT#2,"safe":CLOSE\n30 PRINT ERR:END\n')
    same(lines(run.out), [' 61'])
    same((folder / 'small').read_bytes(), b'safe\r\n\x1a')


def test_printer_writes_a_text_file(folder):
    run = run_listing(folder, '10 WIDTH LPRINT 5:LPRINT "abcdefg";:PRINT LPOS(1):LPRINT\n'
                              '20 OPEN "LPT1:" FOR OUTPUT AS 1:PRINT#1,USING "#.#";2;:LPRINT CHR$(205);CHR$(12);\n')
    same(lines(run.out), [' 3'])
    holds(run.err, 'printer.txt')
    same((folder / 'printer.txt').read_text(encoding='utf-8'), 'abcde\nfg\n2.0═\f')


def test_printer_file_is_made_only_when_used(folder):
    run_listing(folder, '10 WIDTH LPRINT 132:PRINT LPOS(0)\n', '--printer', 'paper')
    assert not (folder / 'paper').exists()
    run_listing(folder, '10 LPRINT 1\n', '--printer', 'paper')
    same((folder / 'paper').read_text(), ' 1 \n')


def test_shell_needs_its_option(folder):
    run = run_listing(folder, '10 SHELL "echo > made"\n')
    same(run.status, 1)
    holds(run.err, '--allow-shell')
    assert not (folder / 'made').exists()


def test_shell_runs_in_the_current_folder_with_the_settings(folder):
    listing = ('10 MKDIR "sub":CHDIR "sub":ENVIRON "WORD=hello":SHELL "echo $WORD | tee made"\n'
               '20 PRINT ENVIRON$("LC_ALL")\n')
    same(run_listing(folder, listing, '--allow-shell').out, 'hello\nC.UTF-8\n')
    same((folder / 'sub' / 'made').read_text(), 'hello\n')
