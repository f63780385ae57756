"""Random QBasic programs that always end. A handler notes each error and goes on."""
from random import Random

from random_writer import RELATIONS, RandomWriter

SMALL = ['0', '1', '1', '2', '3', '7', '10', '100', '.5', '2.5', '.1']
EDGES = ['32767', '182', '65536', '46341', '16777217', '2147483647', '1E+30', '1D+200', '1E-40', '.1#']
SCALARS = ['a%', 'b%', 'k&', 'm&', 'x', 'y', 'd#', 'p.n', 'p.r']


class Writer(RandomWriter):
    def __init__(self, random: Random) -> None:
        super().__init__(random, [0, 0.02, 0.1])
        self.may_call = False

    def place(self) -> str:
        subscript = self.pick('-1', '2', 'a% AND 3', *self.counters)
        return self.pick(*SCALARS, f'{self.pick("v%", "w&", "f")}({subscript})')

    def number(self, depth: int) -> str:
        if depth <= 0:
            return self.pick(self.place, self.place, *self.counters,
                             lambda: self.pick(*(EDGES if self.is_wild() else SMALL)))

        def inner() -> str:
            return self.number(depth - self.random.randint(1, 2))

        def divisor() -> str:
            return inner() if self.is_wild() else self.pick('2', '3', '-7', '8', '65536')

        return self.pick(
            *[lambda: f'({inner()} {self.pick("+", "+", "-", "*")} {inner()})'] * 5,
            lambda: f'({inner()} {self.pick("/", "MOD", chr(92))} {divisor()})',
            lambda: f'({inner()} {self.pick("AND", "OR", "XOR", *RELATIONS)} {inner()})',
            lambda: f'{self.pick("ABS", "INT", "FIX", "SGN", "CINT", "CLNG", "CSNG", "SIN", "-")}({inner()})',
            lambda: f'SQR(ABS({inner()}))', lambda: f'LEN({self.string()})', lambda: f'VAL(STR$({inner()}))',
            lambda: f'Sum#(2, ({inner()}))' if self.may_call else inner())

    def string(self) -> str:
        return self.pick('s$', 'p.t', lambda: f'LTRIM$(STR$({self.number(0)}))',
                         lambda: f'MID$(s$ + "1089", 2, {self.pick("1", "9")})')

    def block(self, depth: int) -> None:
        for _ in range(self.random.randint(1, 4)):
            kind = self.random.randrange(9 if depth else 5)
            if kind < 3:
                self.lines.append(f'{self.place()} = {self.number(self.random.choice([1, 3, 3]))}')
            elif kind == 3:
                self.lines.append(f'{self.pick("s$", "p.t")} = {self.string()}')
            elif kind == 4:
                self.lines.append(f'Stir {self.pick("a%", "b%", "(a%)", "v%(2)")}, {self.pick("x", "y", "f(1)")}'
                                  if self.may_call else f'SWAP {self.pick("a%, b%", "x, f(0)", "k&, m&")}')
            elif kind == 5:
                self.parts(depth, f'IF {self.number(2)} THEN', f'ELSEIF {self.number(1)} THEN', 'ELSE', 'END IF')
            elif kind == 6:
                self.parts(depth, f'SELECT CASE {self.place()}\nCASE 1, 3 TO 7', 'CASE IS < 0',
                           'CASE ELSE', 'END SELECT')
            else:
                counter = f'i{depth}{self.pick("%", "&", "", "#")}'
                self.counters.append(counter)
                self.parts(depth, *([f'FOR {counter} = 0 TO 8', 'NEXT'] if kind == 7 else
                                    [f'{counter} = 0\nDO', f'{counter} = {counter} + 1\nLOOP UNTIL {counter} > 8']))
                self.counters.pop()

    def parts(self, depth: int, *lines: str) -> None:
        for line in lines[:-1]:
            self.lines.append(line)
            self.block(depth - 1)
        self.lines.append(lines[-1])


def program(random: Random) -> str:
    writer = Writer(random)
    writer.lines += ['TYPE Pair', 'n AS LONG', 'r AS SINGLE', 't AS STRING * 3', 'END TYPE',
                     'DIM SHARED a%, b%, k&, m&, x, y, d#, s$, p AS Pair, v%(-1 TO 9), w&(-1 TO 9), f(-1 TO 9)',
                     'ON ERROR GOTO failed', f'FOR turn% = 1 TO {writer.pick("2", "40")}']
    writer.may_call = True
    writer.block(3)
    writer.lines += ['NEXT', f'PRINT {"; ".join(SCALARS)}; s$; p.t; v%(2); w&(2); f(2); errors#', 'END',
                     'failed: errors# = errors# + ERR: RESUME NEXT',
                     'SUB Stir (n%, r)', 'n% = n% XOR 5: r = r / 2 + n%']
    writer.may_call = False
    writer.block(1)
    writer.lines += ['END SUB', 'FUNCTION Sum# (n%, t#)', 'IF n% THEN Sum# = t# + Sum#(n% - 1, t# / 3)',
                     'END FUNCTION']
    return '\n'.join(writer.lines) + '\n'
