"""The bundled programs, saved and damaged in many ways, still run as they did."""
import re
import textwrap

from harness import CLOCK, ROOT, require_iconv, run_listing, same

ANSWERS = '1\nAda\n20\n2\n4\n2\n6\n3\n' * 3


def outside_strings(text, change):
    return ''.join(re.sub(r'("[^"]*"?)|[^"]+', lambda part: part[1] or change(part[0]), line) + '\n'
                   for line in text.splitlines())


def typeset(text):
    curled = re.sub(r'"([^"\n]*)"', r'“\1”', outside_strings(
        text, lambda code: code.replace('-', '–').replace("'", '‘').replace(' ', '\xa0')))
    return curled.encode('cp1252')


def wrapped(text, width):
    """At blanks that stand alone, since a run of them cannot be told from a line's end."""
    return ''.join('\n'.join(textwrap.wrap(re.sub(r'(?<=\S) {2,}', lambda run: '\0' * len(run[0]), line), width,
                                           break_on_hyphens=False, break_long_words=False)).replace('\0', ' ') + '\n'
                   for line in text.splitlines())


def flattened(text):
    return ' '.join(line.strip() for line in text.splitlines() if line)


SAVED_FORMS = {
    'CR LF and Ctrl-Z': lambda text: text.replace('\n', '\r\n') + '\x1a',
    'CR': lambda text: text.replace('\n', '\r'),
    'no last line end': str.rstrip,
    'UTF-8 with a mark': lambda text: text.encode('utf-8-sig'),
    'UTF-16 with a mark': lambda text: text.replace('\n', '\r\n').encode('utf-16'),
    'UTF-16, big end first': lambda text: text.encode('utf-16-be'),
    'capitals': lambda text: outside_strings(text, str.upper),
    'small letters': lambda text: outside_strings(text, str.lower),
    'blank lines': lambda text: '\n \n' + text.replace('\n', '\n\n'),
    'tabs': lambda text: re.sub('(?m)^ *', '\t', text),
    'interpreter line': lambda text: '#!/usr/bin/env typein\n' + text,
}

DAMAGED_FORMS = {
    'title': lambda text: 'A Program From The Magazine\n\n' + text,
    'colours': lambda text: re.sub(r'(?m)^( *)(\w+)', '\\1\x1b[1;34m\\2\x1b[0m', text),
    'typeset': typeset,
    'wrapped': lambda text: wrapped(text, 60),
    'cut by a screen': lambda text: re.sub(r'(.{40})(?=.)', '\\1\n', text),
    'flattened': flattened,
    'flattened and wrapped': lambda text: wrapped(flattened(text), 72),
    'flattened in a table': lambda text: '| ' + wrapped(flattened(text), 72) + '|\n',
    'flattened by fives': lambda text: re.sub(r'(.*\n){5}', lambda five: flattened(five[0]) + '\n', text),
}


def check_forms(folder, forms, is_reported):
    for name in 'wave', 'digits', 'guess':
        text = (ROOT / 'programs' / f'{name}.bas').read_text()
        options = '--clock', CLOCK
        original = run_listing(folder, text, *options, input=ANSWERS)
        same((original.status, original.err), (0, ''))
        for form, change in forms.items():
            run = run_listing(folder, change(text), *options, input=ANSWERS)
            same((name, form, run.status, run.out), (name, form, 0, original.out))
            same((name, form, 'note: ' in run.err), (name, form, is_reported))


def test_saved_forms_need_no_repair(folder):
    require_iconv()
    check_forms(folder, SAVED_FORMS, False)


def test_damaged_forms_are_repaired_and_reported(folder):
    require_iconv()
    check_forms(folder, DAMAGED_FORMS, True)
