"""Just below each limit of docs/safety.md a listing runs. Past it comes a clear error, on both engines."""
import resource

from harness import EMULATOR, ENGINES, SANITIZED, Skip, holds, run_listing, same, typein
from terminal import Terminal

FAR_TOO_MANY = 20000
GREEDY = {
    'array': '10 PRINT "before":DIM A#(32000,32000)',
    'many arrays': '10 PRINT "before"\n' + ''.join(f'{n} DIM A{n}#(999,999)\n' for n in range(11, 99)),
    'strings': '10 PRINT "before":DIM A$(999,999):FOR I=0 TO 999:FOR J=0 TO 999:A$(I,J)=SPACE$(255):NEXT J,I',
    'doubled string': 'print "before"\ns$ = "x"\ndo\ns$ = s$ + s$\nuntil 0',
    'local arrays': 'declare F(n: int)\nprint "before"\nF(1)\nend\nsub F(n)\ndef v[99999]: int\nF(n + 1)\nreturn',
}


def assert_prints(folder, listing, wanted, *options):
    for engine in ENGINES:
        run = run_listing(folder, listing + '\n', '--engine', engine, *options)
        same((listing[:40], run.status, run.err, run.out.strip()), (listing[:40], 0, '', wanted))


def assert_fails(folder, listing, *said, options=(), out='', **more):
    for engine in ENGINES:
        run = run_listing(folder, listing + '\n', '--engine', engine, *options, **more)
        same((listing[:40], run.status, run.out), (listing[:40], 1, out))
        holds(run.err[:2000], *said)


def require_address_limits():
    if SANITIZED or EMULATOR:
        raise Skip('sanitizers and emulators cannot start under ulimit -v')


def expressions(depth):
    """Each is 1."""
    return ['(' * depth + '1' + ')' * depth, 'ABS(' * depth + '1' + ')' * depth, '- ' * (depth // 2 * 2) + '1',
            '1' + '*1' * depth]


def nested_blocks(depth):
    return ['if 1\n' * depth + 'print 1\n' + 'endif\n' * depth, 'do\n' * depth + 'print 1\n' + 'until 1\n' * depth]


def test_size_of_a_listing(folder):
    with open(folder / 'huge.bas', 'w') as file:
        file.truncate((16 << 20) + 1)
    for arguments in ['huge.bas'], ['list', 'huge.bas'], ['/dev/zero']:
        run = typein(folder, *arguments)
        same(run.status, 2)
        holds(run.err, 'at most 16 MB')
    assert_fails(folder, '10 CHAIN "huge"', 'at most 16 MB')


def test_a_long_listing_runs(folder):
    assert_prints(folder, ''.join(f'{n} A=A+1\n' for n in range(60000)) + '60000 PRINT A', '60000')


def test_depth_of_expressions(folder):
    for start in '10 PRINT ', 'print ':
        for expression in expressions(490):
            assert_prints(folder, start + expression, '1')
        for expression in expressions(FAR_TOO_MANY):
            assert_fails(folder, start + expression, 'more than 500 levels deep')


def test_depth_of_blocks(folder):
    for listing in nested_blocks(500):
        assert_prints(folder, listing, '1')
    for listing in nested_blocks(501):
        assert_fails(folder, listing, 'more than 500 levels deep')


def test_one_line_ifs_nest(folder):
    assert_prints(folder, '10 ' + 'IF 1 THEN ' * 5000 + 'PRINT 1', '1')
    assert_prints(folder, 'if 1 then ' * 490 + 'print 1', '1')
    assert_fails(folder, 'if 1 then ' * FAR_TOO_MANY + 'print 1', 'more than 500 levels deep')


def test_length_of_a_list(folder):
    assert_prints(folder, '10 ON 1 GOTO 20' + ',10' * 4990 + '\n20 PRINT 1', '1')
    assert_fails(folder, '10 PRINT A(1' + ',1' * FAR_TOO_MANY + ')', 'more than 5000 items')


def test_depth_of_calls(folder):
    gosub = '10 GOSUB 20:PRINT N:END\n20 N=N+1:IF N<{} THEN GOSUB 20\n30 RETURN'
    sub = 'declare F(n: int)\nprint F(1)\nend\nsub F(n)\nif n = {} then return n\nreturn F(n + 1)'
    for listing in gosub, sub:
        assert_prints(folder, listing.format(100000), '100000')
        assert_fails(folder, listing.format(9000000), 'Out of memory', 'nested too deeply')


def test_functions_that_call_themselves_or_multiply(folder):
    assert_fails(folder, '10 DEF FNA(X)=FNB(X):DEF FNB(X)=FNA(X):PRINT FNA(1)', 'Out of memory in 10')
    doubling = ''.join(f'{n} DEF FNA{n}(X)=FNA{n - 1}(X)+FNA{n - 1}(X)\n' for n in range(1, 19))
    assert_fails(folder, f'0 DEF FNA0(X)=X\n{doubling}99 PRINT FNA18(1)', 'Out of memory in 99', '500 functions')


def test_definitions_of_one_function(folder):
    def listing(count):
        return ''.join(f'{n} DEF FNA={n}\n' for n in range(1, count + 1)) + '99 PRINT FNA'
    assert_prints(folder, listing(50), '50')
    assert_fails(folder, listing(51), 'Out of memory in 99', '50')


def test_memory_is_a_gigabyte_by_default(folder):
    assert_fails(folder, '10 DIM A#(11999,11999)', 'Out of memory in 10', '1024 MB', '--memory')
    assert_prints(folder, '10 DIM A#(2999,2999):A#(2999,2999)=7:PRINT A#(2999,2999)', '7')


def test_sizes_that_would_wrap_around(folder):
    assert_fails(folder, '10 DIM A(32767,32767,32767,32767,32767)', 'Out of memory in 10')
    assert_fails(folder, 'def v[1073741824, 1073741824, 16]: double', 'Out of memory')


def test_memory_option(folder):
    for listing in [*GREEDY.values(), '10 PRINT "before"\n20 GOSUB 20']:
        assert_fails(folder, listing, 'Out of memory', '8 MB', '--memory', options=['--memory', '8M'], out='before\n')


def test_freed_memory_counts_no_more(folder):
    assert_prints(folder, '10 FOR I=1 TO 50:DIM A#(299,299):ERASE A#:NEXT:PRINT I', '51', '--memory', '1M')


def test_running_out_of_memory_can_be_trapped(folder):
    assert_prints(folder, '10 ON ERROR GOTO 20:DIM A#(999,999)\n20 DIM A#(9):PRINT ERR:END', '7', '--memory', '1M')


def test_a_full_stack_can_be_trapped(folder):
    for options in [], ['--memory', '1M']:
        assert_prints(folder, '10 ON ERROR GOTO 30\n20 GOSUB 20\n30 PRINT ERR;ERL:END', '7  20', *options)


def test_data_under_ulimit(folder):
    require_address_limits()
    for listing in [*GREEDY.values(), '10 PRINT "before"\n20 GOSUB 20']:
        assert_fails(folder, listing, 'Out of memory', out='before\n', ulimit='-v 16000')


def write_long_listing(folder):
    (folder / 'long.bas').write_text(''.join(f'{n} A=A+1:B=A*A:C=B-A\n' for n in range(60000)))


def test_a_listing_under_ulimit(folder):
    require_address_limits()
    write_long_listing(folder)
    for listing in 'RUN "long"', 'CHAIN "long"':
        assert_fails(folder, f'10 OPEN "O",1,"data":PRINT#1,"kept":PRINT "before":{listing}', 'Out of memory',
                     out='before\n', ulimit='-v 16000')
        holds((folder / 'data').read_text(), 'kept')


def test_running_out_of_memory_gives_the_terminal_back(folder):
    require_address_limits()
    write_long_listing(folder)
    (folder / 'test.bas').write_text('10 LOCATE 5,5,0:PRINT "ready":K$=INPUT$(1):RUN "long"\n')
    with Terminal(folder, 'test.bas') as terminal:
        terminal.wait_for('ready')
        resource.prlimit(terminal.pid, resource.RLIMIT_AS, (16 << 20, 16 << 20))
        terminal.type('x')
        same(terminal.finish(), 1)
        holds(terminal.text(), 'Out of memory')


def test_running_out_of_memory_loses_no_typed_program(folder):
    require_address_limits()
    (folder / 'huge.bas').write_text('1 A=1\n' * 500000)
    holds(typein(folder, input='65000 REM MINE\nLOAD "huge"\n', ulimit='-v 24000').err, 'Out of memory')
    holds(typein(folder, input='RECOVER\nLIST 65000\n').out, '65000 REM MINE')


def test_only_the_first_breach_of_a_limit_is_reported(folder):
    for listing in 'do\n' * FAR_TOO_MANY, *nested_blocks(600):
        (folder / 'test.bas').write_text(listing)
        for command in 'run', 'check':
            run = typein(folder, command, 'test.bas')
            same((run.status, (run.out + run.err).count('error:')), (1, 1))
            holds(run.out + run.err, 'test.bas:501:', 'more than 500 levels')


def test_mistakes_are_shown_up_to_a_limit(folder):
    (folder / 'test.bas').write_text('endif\n' * 100)
    for arguments, shown in (['run'], 20), (['check'], 20), (['check', '--all'], 100):
        run = typein(folder, *arguments, 'test.bas')
        same(((run.out + run.err).count(': error:'), '80 more not shown' in run.out + run.err), (shown, shown == 20))


def test_warnings_do_not_crowd_out_an_error(folder):
    (folder / 'test.bas').write_text('1 TOTAL=1:PRINT TOTAL\n' + '\n'.join(
        f'{n} COUNTER{n}=1:PRINT COUNTER{n};CUONTER{n}' for n in range(100, 3100, 100)) + '\n9000 GOTO 5\n')
    holds(typein(folder, 'check', 'test.bas').out, 'warning:', 'there is no line 5', 'more not shown')


def test_many_subs_at_the_prompt(folder):
    subs = ''.join(f"declare S{n}(x: int)\n' the next\nsub S{n}(x)\nreturn x + {n}\n" for n in range(2000))
    run = typein(folder, input=f'dialect ibasic\n{subs}sub Bad()\nreturn "a" * 2\nprint S1999(1)\n')
    same((run.out, run.err.count('error: Type mismatch')), ('2000 \n', 1))


def test_many_types(folder):
    types = ''.join(f'type T{n}\ndef f: int\nendtype\ndef v{n}: T{n}\n' for n in range(15000))
    assert_prints(folder, types + 'v14999.f = 3\nprint v14999.f', '3')


def test_replacing_along_a_long_string(folder):
    listing = 's$ = space$(400000)\nfor i = 1 to 400000\nreplace$ s$, i, 1, chr$(48 + i % 10)\nnext\n'
    assert_prints(folder, listing + 'replace$ s$, 2, 3, mid$(s$, 1, 3)\nprint left$(s$, 6), len(s$)', '112356400000')
