"""No slip of a name or an option destroys a file, and replacing one keeps what belongs to it."""
import os
import resource
import shutil

from harness import BUILD, EMULATOR, TYPEIN, Skip, holds, lines, run_listing, same, typein

PRECIOUS = '10 PRINT "precious"\n'
NOBODY = 65534


def test_a_cut_name_changes_no_other_file(folder):
    (folder / 'savegame').mkdir()
    for statement in ['SAVE "checkers2"', 'LIST ,"checkers2"', 'OPEN "O",1,"checkers2.bas"', 'BSAVE "checkers2",0,1',
                      'OPEN "A",1,"checkers2.bas":PRINT#1,1', 'OPEN "R",1,"checkers2.bas":PUT 1',
                      'NAME "other" AS "checkers2.bas"', 'SAVE "checkers.basic"', 'MKDIR "savegames"']:
        (folder / 'checkers.bas').write_text(PRECIOUS)
        (folder / 'other').write_text('')
        same((statement, run_listing(folder, f'10 {statement}\n').status), (statement, 0))
        same((statement, (folder / 'checkers.bas').read_text()), (statement, PRECIOUS))
        made, = [*folder.glob('checkers2.*'), *folder.glob('*.basic'), *folder.glob('savegames')]
        (made.rmdir if made.is_dir() else made.unlink)()


def test_a_cut_name_removes_no_other_file(folder):
    (folder / 'savegame').mkdir()
    (folder / 'emptydir').mkdir()
    for path in 'startrek.bas', 'savegame/one':
        (folder / path).write_text(PRECIOUS)
    for statement in ['KILL "startrek-backup.bas"', 'NAME "startrek-backup.bas" AS "new"', 'KILL "savegames\\*.*"',
                      'OPEN "O",1,"savegames\\one"', 'RMDIR "emptydir2"']:
        holds(run_listing(folder, f'10 {statement}\n').err, 'not found in 10')
    same([(folder / path).read_text() for path in ('startrek.bas', 'savegame/one')], [PRECIOUS] * 2)
    assert (folder / 'emptydir').is_dir()


def test_kill_takes_one_of_two_spellings(folder):
    for name in 'game.dat', 'GAME.DAT':
        (folder / name).write_text('')
    run_listing(folder, '10 KILL "game.dat"\n')
    same([path.name for path in folder.glob('*.[dD]*')], ['GAME.DAT'])


def test_records_found_by_a_cut_name_are_copied_when_written(folder):
    (folder / 'ADDRESSE.DAT').write_bytes(b'AnnBob')
    start = '10 OPEN "R",1,"addresses.dat",3:FIELD 1,3 AS N$:GET 1,2:PRINT N$'
    same(run_listing(folder, start)[1:], ('Bob\n', ''))
    assert not (folder / 'addresses.dat').exists()
    holds(run_listing(folder, start + ':LSET N$="Cid":PUT 1,3').err, 'addresses.dat starts as a copy of ADDRESSE.DAT')
    same([(folder / name).read_bytes() for name in ('ADDRESSE.DAT', 'addresses.dat')], [b'AnnBob', b'AnnBobCid'])


def test_no_output_option_replaces_a_listing(folder):
    listings = {'game.bas': b'anything', 'page.txt': b'10 PRINT "A" 20 GOTO 10', 'wave': b'def n: int\nprint n\n',
                'OLD': b'\xff\x10\x12\x0a\0\x91\0\0\0', 'quick.txt': b'DECLARE SUB A ()\nDO WHILE 1\nLOOP\n'}
    (folder / 'other.bas').write_text('10 LPRINT 1\n')
    for name, listing in listings.items():
        (folder / name).write_bytes(listing)
        for option in '--screen', '--printer', '--record':
            for program in [], [name], ['other.bas']:
                run = typein(folder, option, name, *program)
                same((name, run.status, (folder / name).read_bytes()), (name, 2, listing))
                holds(run.err, f"'{option}' would replace {name}")


def test_output_options_replace_their_own_files(folder):
    listing = '10 FOR I=1 TO 3:PRINT I;"X =";I*I:LPRINT "A =";I:NEXT:PRINT "END":PRINT "Print your name"\n'
    for _ in range(2):
        same(run_listing(folder, listing, '--screen', 's', '--printer', 'p', '--record', 'r').status, 0)


def test_a_listing_saved_meanwhile_is_not_replaced(folder):
    for option in '--screen', '--printer', '--record':
        run = run_listing(folder, '10 SAVE "new.bas":LPRINT 1\n', option, 'new.bas')
        holds(run.err, 'now holds a listing')
        holds((folder / 'new.bas').read_text(), '10 SAVE')
        (folder / 'new.bas').unlink()


def test_save_keeps_hard_links_and_permissions(folder):
    (folder / 'game.bas').write_text(PRECIOUS * 9)
    (folder / 'game.bas').chmod(0o640)
    for links in 1, 2:
        typein(folder, input=f'{links} END\nSAVE "game"\n')
        same(((folder / 'game.bas').stat().st_mode & 0o777, (folder / 'game.bas').stat().st_nlink), (0o640, links))
        if links == 1:
            os.link(folder / 'game.bas', folder / 'twin')
    same((folder / 'twin').read_text(), '2 END\n')


def test_a_full_disk_spares_a_file_that_is_saved_in_place(folder):
    (folder / 'game.bas').write_text(PRECIOUS)
    os.link(folder / 'game.bas', folder / 'twin')
    run = typein(folder, input='10 REM ' + 'x' * 200 + '\nSAVE "game"\n',
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    holds(run.err, 'Disk full')
    same((folder / 'twin').read_text(), PRECIOUS)


def test_save_keeps_the_owner(folder):
    if os.geteuid():
        raise Skip('only root can give a file away')
    (folder / 'game.bas').write_text(PRECIOUS)
    os.chown(folder / 'game.bas', NOBODY, NOBODY)
    typein(folder, input='1 END\nSAVE "game"\n')
    status = (folder / 'game.bas').stat()
    same((status.st_uid, status.st_gid, (folder / 'game.bas').read_text()), (NOBODY, NOBODY, '1 END\n'))


def test_save_in_a_folder_that_cannot_be_written(folder):
    (folder / 'game.bas').write_text(PRECIOUS)
    (folder / 'game.bas').chmod(0o666)
    shutil.copy(BUILD / 'typein', folder)  # where any user can run it
    folder.chmod(0o555)
    as_other = {} if os.geteuid() else {'user': NOBODY}
    program = TYPEIN[0] if EMULATOR else './typein'
    run = typein(folder, input='1 END\nSAVE "game"\nLIST\n', executable=program, **as_other)
    folder.chmod(0o755)
    same((run.status, lines(run.out), (folder / 'game.bas').read_text()), (0, ['1 END'], '1 END\n'))


def test_two_options_do_not_write_one_file(folder):
    (folder / 'a.bas').write_text('10 BEEP\n')
    run = typein(folder, '--screen', 'out', '--sound', 'out', 'a.bas')
    same(run.status, 2)
    holds(run.err, "'--screen' and '--sound' would both write out")
    assert not (folder / 'out').exists()


def test_two_names_for_one_new_file_are_refused(folder):
    (folder / 'a.bas').write_text('10 LPRINT "paper"\n')
    (folder / 'sub').mkdir()
    (folder / 'here').symlink_to('.')
    (folder / 'sub/link').symlink_to('../p.txt')
    (folder / 'far').symlink_to(folder / 'sub/link')
    for name in './p.txt', 'sub/../p.txt', 'here/p.txt', 'sub/link', 'far', folder / 'p.txt':
        run = typein(folder, '--printer=p.txt', f'--screen={name}', 'a.bas')
        same(run.status, 2)
        holds(run.err, 'would both write')
        assert not (folder / 'p.txt').exists()
    same(typein(folder, '--printer=p.txt', '--screen=sub/p.txt', 'a.bas').status, 0)


def test_no_output_replaces_the_default_printout(folder):
    (folder / 'a.bas').write_text('10 LPRINT "paper"\n')
    for option in '--screen', '--sound', '--record':
        run = typein(folder, option, 'printer.txt', 'a.bas')
        same((run.status, (folder / 'printer.txt').read_text()), (2, 'paper\n'))
        holds(run.err, "it now holds the printer's output")
    (folder / 'a.bas').write_text('10 PRINT "glass"\n')
    same(typein(folder, '--screen=printer.txt', 'a.bas').status, 0)
    holds((folder / 'printer.txt').read_text(), 'glass')


def test_bsave_replaces_an_image_but_no_listing(folder):
    (folder / 'g.bas').write_text(PRECIOUS)
    (folder / 'plain').write_text(PRECIOUS)
    for name in 'g', 'G', 'g.bas', 'plain.':
        holds(run_listing(folder, f'10 BSAVE "{name}",0,1\n').err, 'File already exists in 10', 'replace a listing')
    same([(folder / name).read_text() for name in ('g.bas', 'plain')], [PRECIOUS] * 2)
    same(run_listing(folder, '10 BSAVE "PIC",0,1:BSAVE "PIC",0,9\n'), (0, '', ''))
    same((folder / 'PIC.BAS').stat().st_size, 7 + 9 + 1)
