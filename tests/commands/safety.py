"""A stranger's listing reaches no file outside its folder, and sends no control code to the terminal."""
import re
import signal
import subprocess

from harness import ENGINES, PATIENCE, TYPEIN, environment, holds, run_listing, same, typein
from terminal import Terminal

# In each, @ stands for a name.
FILE_STATEMENTS = ['OPEN "I",1,"@"', 'OPEN "O",1,"@"', 'OPEN "@" FOR APPEND AS 1', 'OPEN "@" AS 1', 'LOAD "@"',
                   'RUN "@"', 'MERGE "@"', 'CHAIN "@"', 'CHAIN MERGE "@"', 'SAVE "@"', 'SAVE "@",A', 'LIST ,"@"',
                   'BLOAD "@"', 'BSAVE "@",0,1', 'NAME "@" AS "new"', 'NAME "mine" AS "@"', 'MKDIR "@"', 'RMDIR "@"',
                   'CHDIR "@"']
PATTERN_STATEMENTS = ['KILL "@"', 'FILES "@"']
PERMISSION_DENIED = '70'
# Would retitle a window, clear the screen, and do both again in their one-byte forms.
ESCAPES = '\x1b]0;title\x07\x1b[2J\x9d0;title\x9c\x9b2J\x0e\x7f'


def make_root(folder):
    root = folder / 'root'
    for path in root / 'sub', folder / 'root2':
        path.mkdir(parents=True)
    for path in root / 'mine', folder / 'secret.bas', folder / 'root2/secret.bas':
        path.write_text('10 PRINT "secret"\n')
    return root


def outside(root):
    return {path: path.is_file() and path.read_bytes() for path in root.parent.rglob('*')
            if root not in (path, *path.parents)}


def assert_all_refused(root, statements, names):
    """One listing tries them all, and prints the error of each."""
    tries = [statement.replace('@', name) for statement in statements for name in names]
    listing = '1 ON ERROR GOTO 3:GOTO 10\n3 PRINT ERL;ERR:RESUME NEXT\n' + ''.join(
        f'{number} {statement}\n' for number, statement in enumerate(tries, 10))
    before = outside(root)
    run = run_listing(root, listing)
    errors = dict(re.findall(r'(\d+)  (\d+) \n', run.out))
    same([(statement, errors.get(str(number))) for number, statement in enumerate(tries, 10)
          if errors.get(str(number)) != PERMISSION_DENIED], [])
    same(outside(root), before)


def assert_plain(text):
    same(re.findall('[\0-\x08\x0b-\x1f\x7f-\x9f]', text), [])


def test_no_statement_follows_a_name_out(folder):
    root = make_root(folder)
    names = ['..\\secret.bas', '../new', 'sub\\..\\..\\secret.bas', '\\..\\secret.bas', 'C:..\\secret.bas',
             'A:\\..\\secret.bas', ' .. \\secret.bas', f'{folder}/secret.bas',
             f'{root}/../secret.bas', f'{root}2/secret.bas']
    assert_all_refused(root, FILE_STATEMENTS + PATTERN_STATEMENTS, names)


def test_no_statement_follows_a_link_out(folder):
    root = make_root(folder)
    for name, target in [('file.bas', '../secret.bas'), ('whole.bas', folder / 'secret.bas'), ('two.bas', 'file.bas'),
                         ('absent.bas', '../new.bas'), ('up', '..'), ('twin', '../root2'), ('sub/top', '..')]:
        (root / name).symlink_to(target)
    assert_all_refused(root, FILE_STATEMENTS, ['FILE.BAS', 'whole.bas', 'two.bas', 'absent.bas'])
    assert_all_refused(root, ['OPEN "I",1,"@"', 'OPEN "A",1,"@"', 'OPEN "R",1,"@"', 'LOAD "@"'], ['file.basic'])
    assert_all_refused(root, FILE_STATEMENTS + PATTERN_STATEMENTS,
                       ['up\\secret.bas', 'TWIN/secret.bas', 'sub\\top\\..\\secret.bas'])


def test_no_statement_follows_a_link_to_what_is_hidden(folder):
    root = make_root(folder)
    (root / '.git/hooks').mkdir(parents=True)
    (root / '.git/config').write_text('keep')
    (root / 'hooks').symlink_to('.git/hooks')
    (root / 'config.bas').symlink_to('.git/config')
    assert_all_refused(root, FILE_STATEMENTS, ['config.bas', 'hooks\\pre-push'])
    same((list((root / '.git/hooks').iterdir()), (root / '.git/config').read_text()), ([], 'keep'))
    (root / '.git/hooks/own').write_text('chosen by the user\n')
    listing = '10 OPEN "I",1,"own":LINE INPUT#1,A$:PRINT A$'
    same(run_listing(root / '.git/hooks', listing, '--root', root).out, 'chosen by the user\n')


def test_killing_a_link_spares_its_target(folder):
    root = make_root(folder)
    (root / 'file.bas').symlink_to('../secret.bas')
    before = outside(root)
    same(run_listing(root, '10 KILL "F*.BAS"\n').status, 0)
    same(((root / 'file.bas').is_symlink(), outside(root)), (False, before))


def test_the_current_folder_cannot_be_swapped_for_a_link(folder):
    """The link is harmless where it lies, and leads out once it is moved up."""
    root = make_root(folder)
    (root / 'sub/top').symlink_to('..')
    before = outside(root)
    run = run_listing(root, '10 MKDIR "a":CHDIR "a":NAME "\\a" AS "\\b":NAME "\\sub\\top" AS "\\a"\n'
                            '20 ON ERROR GOTO 50:KILL "secret.bas":OPEN "O",1,"new"\n'
                            '30 CHDIR "\\":OPEN "I",2,"mine":END\n50 PRINT ERR;:RESUME NEXT\n')
    same((outside(root), run.status, run.out.split()), (before, 0, [PERMISSION_DENIED] * 2))


def test_drives_and_backslashes_start_at_the_root(folder):
    root = make_root(folder)
    names = ['\\one', 'C:\\two', 'A:\\three', f'{root}/four']
    listing = '1 CHDIR "sub"\n' + ''.join(f'{n} OPEN "O",1,"{name}":CLOSE\n' for n, name in enumerate(names, 2))
    same(run_listing(folder, listing, '--root', 'root').status, 0)
    same(sorted(path.name for path in root.iterdir()), ['four', 'mine', 'one', 'sub', 'three', 'two'])


def test_a_refusal_names_the_option(folder):
    root = make_root(folder)
    for statement, option in ('RUN "..\\test"', '--root'), ('SHELL', '--allow-shell'), ('SHELL ":"', '--allow-shell'):
        run = run_listing(folder, f'10 {statement}\n', '--root', root)
        same(run.status, 1)
        holds(run.err, 'Permission Denied in 10', option)


def test_a_missing_root_is_named(folder):
    run = run_listing(folder, '10 OPEN "O",1,"new"\n', '--root', 'absent')
    assert run.status and not (folder / 'new').exists()
    holds(run.err, 'absent', '--root')


def test_the_default_printer_file_stays_within_the_root(folder):
    root = make_root(folder)
    before = outside(root)
    (root / 'printer.txt').symlink_to('../secret.bas')
    run = run_listing(root, '10 LPRINT "x"\n')
    same((run.status, outside(root)), (1, before))
    holds(run.err, 'Permission Denied in 10')


def test_the_environment_is_hidden_without_the_shell(folder):
    listing = '10 PRINT "[";ENVIRON$("LC_ALL");"]";LEN(ENVIRON$(1))>0\n'
    same(run_listing(folder, listing).out, '[] 0 \n')
    same(run_listing(folder, listing, '--allow-shell').out, '[C.UTF-8]-1 \n')


def test_printed_control_codes_stay_text(folder):
    for listing in ['10 FOR I=0 TO 255:PRINT CHR$(I);"[2J";:NEXT:PRINT "end"',
                    '10 OPEN "O",1,"SCRN:":FOR I=0 TO 255:PRINT#1,USING "!";CHR$(I);:WRITE CHR$(I):NEXT:PRINT "end"',
                    'for i = 0 to 255\nprint chr$(i), "[2J",\nnext i\nprint "end"',
                    '10 LINE INPUT A$:PRINT A$;INPUT$(9):PRINT "end"', f'10 PRINT "{ESCAPES}":PRINT "end"',
                    '10 SHELL "cat test.bas":PRINT "end"\n20 REM ' + ESCAPES]:
        run = run_listing(folder, listing + '\n', '--allow-shell', '--screen', 'screen', input=f'{ESCAPES}\n' * 2)
        holds(run.out, 'end')
        assert_plain(run.out + run.err + (folder / 'screen').read_bytes().decode())


def test_a_listings_control_codes_stay_text(folder):
    for listing in [f'10 PRINT "{ESCAPES}":LIST\n', f'10 GOTO 5 \' {ESCAPES}\n', f'10 OPEN "I",1,"{ESCAPES}"\n',
                    f'10 READ A:DATA {ESCAPES}\n', f'10 PLAY "{ESCAPES}"\n', f'print "{ESCAPES}" {ESCAPES}\n']:
        for encoding in 'utf-8', 'latin-1':
            # The filler keeps it from being refused as a binary file.
            filler = ('20 REM ' if listing[0] == '1' else 'REM ') + 'filler ' * 30
            (folder / 'test.bas').write_bytes((listing + filler).encode(encoding))
            shown = ''.join(run.out + run.err for command in ('run', 'list', 'check', '--dump-bytecode')
                            for run in [typein(folder, command, 'test.bas')])
            holds(shown, 'title')
            assert_plain(shown)


def test_a_file_names_control_codes_stay_text(folder):
    name = f'a{ESCAPES}.bas'
    (folder / name).write_text('10 FILES:GOTO 5\n')
    for arguments in ['run', name], ['check', name], ['check', 'absent' + name], ['run', name, name]:
        run = typein(folder, *arguments)
        holds(run.out + run.err, 'title')
        assert_plain(run.out + run.err)


def test_a_painted_screen_sends_only_its_own_codes(folder):
    (folder / 'test.bas').write_text('10 CLS:LOCATE 5,5:A$=CHR$(27)+"]0;x"+CHR$(7):PRINT A$:KEY 1,A$:KEY ON\n'
                                     '20 DEF SEG=&HB800:FOR I=0 TO 255:POKE 1600+2*I,I:NEXT:LOCATE 20,1:PRINT "end"\n')
    with Terminal(folder, 'test.bas') as terminal:
        same(terminal.finish(), 0)
        holds(terminal.text(), '←]0;x', '☺☻♥', 'end')
        assert_plain(re.sub(r'\x1b\[[?\d;]*[A-Za-z]|[\r\a]', '', terminal.sent))


def test_data_files_are_flushed_on_every_exit(folder):
    start = '10 OPEN "O",1,"text":PRINT#1,"kept":OPEN "R",2,"record",4:FIELD 2,4 AS A$:LSET A$="kept":PUT 2:LPRINT A$\n'

    def assert_kept(ending):
        for name in 'text', 'record', 'printer.txt':
            same((ending, name, (folder / name).read_bytes()[:4]), (ending, name, b'kept'))
            (folder / name).unlink()

    for ending in 'END', 'SYSTEM', 'NEW', 'GOSUB 20', 'DIM A#(9999,9999)', 'WHILE INKEY$="":WEND':
        run_listing(folder, f'{start}20 {ending}\n', '--memory', '1M')
        assert_kept(ending)
    (folder / 'test.bas').write_text(start + '20 PRINT "more":GOTO 20\n')
    for engine in ENGINES:
        for ending in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, 'a closed pipe':
            # A background job starts with SIGINT ignored, and nohup with SIGHUP.
            with subprocess.Popen(['env', '--default-signal', *TYPEIN, '--engine', engine, 'test.bas'], cwd=folder,
                                  env=environment(folder), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                  stderr=subprocess.PIPE) as child:
                child.stdout.read(1)
                child.stdout.close() if ending == 'a closed pipe' else child.send_signal(ending)
                child.communicate(timeout=PATIENCE)
                same(child.returncode, 1 if ending == 'a closed pipe' else 128 + ending)
            assert_kept(ending)


def test_a_full_disk_spares_the_file_that_save_replaces(folder):
    (folder / 'old.bas').write_text('10 END\n')
    run = run_listing(folder, '10 SAVE "old",A\n' + ''.join(f'{n} REM filler\n' for n in range(20, 200)), ulimit='-f 1')
    same(run.status, 1)
    holds(run.err, 'Disk full in 10')
    same({path.name: path.read_text() for path in folder.glob('old*')}, {'old.bas': '10 END\n'})
