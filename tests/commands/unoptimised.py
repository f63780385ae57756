"""IBasic's language tests give the same without the optimiser."""
from harness import CLOCK, ROOT, same, typein


def test_ibasic_without_the_optimiser(folder):
    programs = sorted((ROOT / 'tests/language/ibasic').glob('**/*.bas'))
    assert programs
    for program in programs:
        plain, optimised = (typein(folder, 'run', '--engine', 'vm', '--clock', CLOCK, *options, program, input='1\n2\n3\n')
                            for options in (['--no-optimize'], []))
        same((program.name, plain), (program.name, optimised))
