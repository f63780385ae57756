"""The Makefile's install, uninstall and dist, and what they bring: the manual page and the completion."""
import os
import re
import shlex
import shutil
import subprocess
import tarfile

from harness import BUILD, EMULATOR, PATIENCE, ROOT, TYPEIN, holds, same, typein


def shell(folder, *command, **variables):
    """Runs a command free of the settings of the make that started the tests, and returns its output."""
    done = subprocess.run(command, cwd=folder, env={'PATH': os.environ['PATH'], **variables}, timeout=PATIENCE,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout
    return done.stdout


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob('*') if path.is_file())


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'#!/bin/sh\n{text}\n')
    path.chmod(0o755)


def options_in_help(folder):
    return sorted(re.findall(r'^ +(?:-\w, )?(--[\w=-]+)', typein(folder, '--help').out, re.M))


def commands_in_help(folder):
    return sorted(re.findall(r'^  typein \[?([a-z]+)', typein(folder, '--help').out, re.M))


def completions(folder, line):
    """What Tab offers at the end of a line, whose words are split as bash splits them."""
    script(folder / '.bin' / 'typein', f'exec {shlex.join(TYPEIN)} "$@"')
    words = re.findall(r'=|[^ =]+|(?<= )$', line)
    program = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _typein .bin/typein "${!#}"; '
               'echo "${COMPREPLY[@]}"')
    offered = shell(folder, 'bash', '-c', program, ROOT / 'docs/completion.bash', *words).split()
    return sorted(set(offered) - {'.bin'})


def test_install_and_uninstall(folder):
    stage = folder / 'a stage'
    make = ['make', f'BUILD={BUILD}',  f'DESTDIR={stage}', 'PREFIX=/opt/basic']
    shell(ROOT, *make, 'install-built')
    same(files_in(stage / 'opt/basic'),
         ['bin/typein', 'share/bash-completion/completions/typein', 'share/man/man1/typein.1'])
    same(shell(folder, *EMULATOR, stage / 'opt/basic/bin/typein', 'wave'), typein(folder, 'wave').out)
    shell(ROOT, *make, 'uninstall')
    same(files_in(stage), [])


def test_the_tarball_holds_the_whole_project(folder):
    release = typein(folder, '--version').out.split('\n')[0].replace(' ', '-')
    shell(ROOT, 'make', f'BUILD={folder}', 'dist')
    with tarfile.open(folder / f'{release}.tar.gz') as tarball:
        packed = {member.name for member in tarball if member.isfile()}
    wanted = {f'{release}/{top}/{name}' for top in ('.ci', 'docs', 'interp', 'programs', 'tests')
              for name in files_in(ROOT / top) if '__pycache__' not in name and not name.endswith('~')}
    same({f'{release}/Makefile', *wanted} - packed, set())
    same([name for name in packed if name.split('/')[1] in ('build', '.git')], [])


def test_objects_follow_the_flags_and_the_readline_headers(folder):
    """A stand-in for the compiler notes what it is asked to make, and has readline once the file `headers` is there."""
    shutil.copy(ROOT / 'Makefile', folder)
    (folder / 'interp/workspace').mkdir(parents=True)
    for name in 'rules.sh', 'embed.sh':
        shutil.copy(ROOT / 'interp' / name, folder / 'interp')
    (folder / 'interp/workspace/only.c').touch()
    script(folder / 'cc', 'case "$*" in *readline.h*) test -e headers && echo 1; exit;; esac\n'
                          'while [ "$1" != -o ]; do shift; done; touch "$2"; echo "made $2"')

    def make(*settings):
        for path in folder.rglob('*'):
            os.utime(path, (1e9, 1e9))  # file times are coarse, and this test is quick
        return shell(folder, 'make', 'CC=./cc', *settings)

    holds(make(), 'only.o', 'made build/typein', 'libreadline-dev')
    same(make(), '')
    (folder / 'headers').touch()
    rebuilt = make()
    assert 'only.o' in rebuilt and 'libreadline-dev' not in rebuilt, rebuilt
    holds(make('CFLAGS=-O0'), 'only.o', 'made build/typein')


def system_without_readline(folder):
    """Stand-ins for the tools that .ci/need calls. They note in the file `asked` what is asked of them."""
    script(folder / 'bin/id', 'echo $USER_ID')
    script(folder / 'bin/sudo', 'echo sudo >> asked; test -z "$DENY" && exec "$@"')
    script(folder / 'bin/apt-get', 'echo "$*" >> asked')
    script(folder / 'bin/dpkg-query', 'exit 1')
    script(folder / 'bin/cc', 'case "$*" in *readline.h*) exit 1;; esac')

    def need(user, *packages, typed=None, **variables):
        (folder / 'asked').write_text('')
        keyboard, terminal = os.openpty()
        os.write(keyboard, (typed or '').encode())
        done = subprocess.run([ROOT / '.ci/need', *packages], cwd=folder, timeout=PATIENCE, text=True,
                              env={'PATH': f'{folder}/bin:/usr/bin:/bin', 'USER_ID': user, **variables},
                              stdin=terminal if typed else subprocess.DEVNULL, capture_output=True)
        os.close(keyboard)
        os.close(terminal)
        asked = [line.split()[-1] for line in (folder / 'asked').read_text().splitlines()]
        return done.returncode, asked, done.stderr
    return need


def test_root_installs_only_what_is_missing(folder):
    need = system_without_readline(folder)
    same(need('0', 'gcc', 'libc6-dev'), (0, [], ''))
    same(need('0', 'libreadline-dev', 'gcc', typed='n\n'),
         (0, ['update', 'libreadline-dev'], 'Installing with apt-get: libreadline-dev\n'))
    same(need('0', 'libreadline-dev', INSTALL_PACKAGES='no')[:2], (1, []))


def test_sudo_is_called_only_with_consent(folder):
    need = system_without_readline(folder)
    installed = (0, ['sudo', 'update', 'libreadline-dev'])
    same(need('1000', 'libreadline-dev', typed='y\n')[:2], installed)
    same(need('1000', 'libreadline-dev', INSTALL_PACKAGES='yes')[:2], installed)
    same(need('1000', 'libreadline-dev', typed='y\n', DENY='1')[:2], (1, ['sudo']))
    for typed in None, '\n':
        status, asked, said = need('1000', 'libreadline-dev', typed=typed)
        same((status, asked), (1, []))
        holds(said, 'INSTALL_PACKAGES=yes: libreadline-dev')


def test_an_optional_package_is_refused_once(folder):
    need = system_without_readline(folder)
    status, asked, said = need('1000', '--optional', 'libreadline-dev', typed='n\n')
    same((status, asked), (0, []))
    holds(said, '[y/N]', 'Going on without')
    same(need('1000', '--optional', 'libreadline-dev', typed='y\n'), (0, [], ''))


def test_files_are_embedded_whatever_the_layout_of_od(folder):
    script(folder / 'bin/od', 'echo "           101 102  012        "; echo')
    (folder / 'text').write_text('AB\n')
    table = shell(folder, 'sh', ROOT / 'interp/embed.sh', 'text', PATH=f'{folder}/bin:/usr/bin:/bin')
    holds(table, '\n"\\101\\102\\012"\n""\n')


def test_the_manual_page_agrees_with_the_help(folder):
    page = (ROOT / 'docs/typein.1').read_text().replace('\\-', '-')
    entries = {section.split('\n')[0]: re.findall(r'^\.TP\n\.B\w? (.*)', section, re.M)
               for section in page.split('\n.SH ')}
    same(sorted(entry[entry.index('--'):].replace(' ', '') for entry in entries['OPTIONS']), options_in_help(folder))
    same(sorted(entry.split()[0] for entry in entries['COMMANDS']), commands_in_help(folder))
    same(entries['EXIT STATUS'], re.findall(r'\d+', typein(folder, '--help').out.split('Exit status:')[1]))


def test_the_completion_agrees_with_the_help(folder):
    programs = re.findall(r'^\w+', typein(folder, 'programs').out, re.M)
    same(completions(folder, 'typein --'), sorted(option.split('=')[0] for option in options_in_help(folder)))
    same(completions(folder, 'typein '), sorted({*commands_in_help(folder), *programs}))
    for option in '--dialect', '--engine':
        choices = re.search('takes (.*), not', typein(folder, option, '?').err)[1]
        for line in f'typein {option} ', f'typein run {option}=':
            same(completions(folder, line), sorted(re.split(', | or ', choices)))


def test_the_completion_follows_the_line(folder):
    (folder / 'lander.bas').touch()
    (folder / 'levels').mkdir()
    for line, wanted in [('l', 'lander.bas levels list'), ('--engine=vm li', 'list'), ('--engine vm li', 'list'),
                         ('check l', 'lander.bas levels'), ('list wa', 'wave'), ('--root l', 'levels'),
                         ('--screen=la', 'lander.bas'), ('--memory ', ''), ('programs ', '')]:
        same((line, completions(folder, 'typein ' + line)), (line, wanted.split()))
