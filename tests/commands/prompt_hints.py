"""What the prompt and the errors of files offer to someone who has slipped."""
from commands.prompt_terminal import Sitting
from harness import holds, lines, run_listing, same, typein


def test_a_numbered_ibasic_line_gets_the_hint_for_its_word(folder):
    run = typein(folder, '--dialect', 'ibasic', input='10 prnt "a"\nCHECK\nRUN\n')
    same((run.out + run.err).count('did you mean print instead of prnt?'), 3)


def test_help_takes_words_that_stand_apart(folder):
    for topic, wanted in [('PRINT USING', 'USING format$'), ('print  using', 'USING format$'),
                          ('ON GOSUB', 'GOSUB line'), ('FOR NEXT', '\nNEXT'),
                          ('IF THEN ELSE', 'IF condition'), ('INPUT#', 'INPUT #file')]:
        run = typein(folder, input=f'HELP {topic}\n')
        same((topic, run.err), (topic, ''))
        holds(run.out, wanted)
    holds(typein(folder, input='HELP PRINT NICELY\n').err, 'no such word')


def test_tab_completes_a_file_name_in_any_case(folder):
    (folder / 'KEPT.BAS').write_text('10 PRINT 3\n')
    with Sitting(folder, needs_readline=True) as sitting:
        same(sitting.command('RUN "kep\t\r'), ['RUN "KEPT.BAS"', ' 3'])


def test_a_folder_above_the_root_gets_a_hint(folder):
    inner = folder / 'Radio' / 'menus'
    inner.mkdir(parents=True)
    (inner / 'next.bas').write_text('10 PRINT "next"\n')
    for statement in r'RUN "\RADIO\MENUS\NEXT"', r'CHDIR "C:\radio"', r'FILES "\radio\*.*"':
        run = run_listing(inner, f'10 {statement}\n')
        holds(run.err, 'Path not found', f'try --root {folder.resolve()}\n')
    same(lines(run_listing(inner, r'10 RUN "\RADIO\MENUS\NEXT"', '--root', folder).out), ['next'])
    for name in r'\nowhere\x', r'radio\x':
        assert '--root' not in run_listing(inner, f'10 RUN "{name}"\n').err
