"""The manuals: every word has a row, and every example does what its row says.

A row whose meaning starts with "Not supported" must fail so, and one that starts with "At the prompt" is typed there.
"""
import re
from collections import namedtuple

from harness import CLOCK, ROOT, holds, lines, run_listing, same, typein

Row = namedtuple('Row', 'syntax meaning example')


def rows_of(page):
    found = []
    for line in (ROOT / 'docs' / page).read_text(encoding='utf-8').splitlines():
        if line.startswith('| `'):
            syntax, meaning, example = (cell.strip().replace('\\|', '|') for cell in re.split(r'(?<!\\)\|', line)[1:-1])
            found.append(Row(re.findall('`(.*?)`', syntax), meaning, re.findall('`(.*?)`', example)))
    assert found
    return found


def words_in_column(column):
    """The words to which a column of the table of keywords gives a role."""
    table = (ROOT / 'interp/base/keyword_table.h').read_text(encoding='utf-8')
    rows = re.findall(r'^KEYWORD\(\w+, "([A-Z\d$]+)\(?", \w+, (.*), (.*), (.*)\)$', table, re.M)
    return [row[0] for row in rows if re.search('STATEMENT|FUNCTION|VALUE|CLAUSE|TYPE', row[column])]


def check_rows_exist(page, words, *more):
    assert len(words) > 50
    described = {re.match(r'[\w$]*', span)[0] for each in (page, *more) for row in rows_of(each) for span in row.syntax}
    same(sorted(set(words) - described), [])


def check_example(folder, row, dialect, listing):
    folder.mkdir()
    (folder / 'NOTES.TXT').write_text('hello\n')
    (folder / 'PART2.BAS').write_text('100 PRINT "part two"; A\n')
    options = ['--dialect', dialect, '--clock', CLOCK, *re.findall('^With `(--.*?)`', row.meaning)]
    if row.meaning.startswith('At the prompt'):
        run = typein(folder, *options, input=f'10 STOP\nRUN\n{row.example[0]}\n')
    else:
        run = run_listing(folder, listing + '\n', *options, input='7\n')
    if row.meaning.startswith('Not supported'):
        assert run.status == 1 and 'not supported' in run.err, (row, run)
    else:
        assert run.status == 0 and not re.search('error|warning', run.err), (row, run)


def test_every_gw_word_has_a_row(_):
    check_rows_exist('gw-basic.md', words_in_column(1))


def test_every_ibasic_word_has_a_row(_):
    holds(words_in_column(2), 'ENDSELECT', 'OR', 'UINT64', 'STEP')
    check_rows_exist('ibasic.md', words_in_column(2))


def test_gw_examples(folder):
    for index, row in enumerate(rows_of('gw-basic.md')):
        listing = '\n'.join(row.example)
        check_example(folder / str(index), row, 'gw', listing if listing[0].isdigit() else '10 ' + listing)


def test_ibasic_examples(folder):
    for index, row in enumerate(rows_of('ibasic.md')):
        check_example(folder / str(index), row, 'ibasic', '\n'.join(row.example))


def test_every_qbasic_word_has_a_row(_):
    check_rows_exist('qbasic.md', words_in_column(3), 'gw-basic.md')


def test_qbasic_examples(folder):
    for index, row in enumerate(rows_of('qbasic.md')):
        check_example(folder / str(index), row, 'qbasic', '\n'.join(row.example))


def test_the_qbasic_sample_prints_what_is_said(folder):
    page = (ROOT / 'docs/qbasic.md').read_text(encoding='utf-8')
    listing, printed = re.search('```\n(.*?)```\n\nThis prints `(.*?)`', page, re.S).groups()
    same(lines(run_listing(folder, listing).out), [printed])


def test_the_ibasic_sample_prints_what_is_said(folder):
    page = (ROOT / 'docs/ibasic.md').read_text(encoding='utf-8')
    listing, printed = re.search('```\n(.*?)```\n\nThis prints `(.*?)`', page, re.S).groups()
    same(lines(run_listing(folder, listing).out), [printed])


def test_the_table_of_errors(folder):
    errors = re.findall(r'\| (\d+) \| ([^|]+) (?=\|)', (ROOT / 'docs/gw-basic.md').read_text(encoding='utf-8'))
    assert errors
    for number, wording in errors:
        holds(run_listing(folder, f'10 ERROR {number}\n').err, f'{wording} in 10')
