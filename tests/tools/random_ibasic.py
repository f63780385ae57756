"""Random IBasic programs that always end. An error ends one early, so they are mostly tame."""
from random import Random

from random_writer import RELATIONS, RandomWriter

SMALL = ['0', '1', '1', '2', '3', '5', '7', '10', '16', '100']
EDGES = ['255', '65536', '46341', '16777217', '2147483647', '1000000007', '4294967296', '9007199254740993', '0.5', '2.5',
         '0.1', '1e15', '1e30']
GLOBALS = {'a': 'int', 'b': 'int', 'c': 'int', 'd': 'int', 'w': 'int64', 'u': 'uint', 'uw': 'uint64', 'h': 'word',
           'ch': 'char', 'f': 'float', 'x': 'double', 'y': 'double'}


class Writer(RandomWriter):
    def __init__(self, random: Random) -> None:
        super().__init__(random, [0, 0.01, 0.05, 0.2])
        self.scalars = random.sample(list(GLOBALS), random.randint(2, 8))
        self.strings = ['s$', 't$']
        self.arrays = ['v', 'v2']  # of integers
        self.subs: list[str] = []
        self.depth_left = ''  # of calls; empty in the main program
        self.loops = 0

    def variable(self) -> str:
        return self.pick(*self.scalars, *self.counters)

    def subscript(self) -> str:
        if self.is_wild() and self.is_wild():
            return self.number(1)
        return self.pick('0', '1', '2', *self.counters, *(f'{counter} + 1' for counter in self.counters),
                         lambda: f'({self.pick("a", "b", "n")} & 7)')

    def element(self) -> str:
        return self.pick(lambda: f'{self.pick(*self.arrays, "vw", "vx", "vf")}[{self.subscript()}]',
                         lambda: f'm[{self.subscript()}, {self.subscript()}]',
                         lambda: f'cube[{self.subscript()}, {self.subscript()}, {self.subscript()}]')

    def call(self) -> str:
        if not self.subs:
            return f'chain({self.pick("2", "5", "n & 7")}, {self.pick("a", "n")})'
        depth = f'{self.depth_left} - 1' if self.depth_left else self.pick('1', '2')
        return f'{self.pick(*self.subs)}({depth}, {self.number(1)}, {self.number(0)}, {self.string(1)}, {self.pick(*self.arrays)})'

    def number(self, depth: int) -> str:
        if depth <= 0:
            return self.pick(self.variable, self.variable,
                             lambda: self.pick('', '', '', '-') + self.pick(*(EDGES if self.is_wild() else SMALL)))

        def inner() -> str:
            return self.number(depth - self.random.randint(1, 2))

        def divisor() -> str:
            return inner() if self.is_wild() else self.pick('2', '3', '10', '64', '1000000007', '-3', '((b & 15) + 1)')

        return self.pick(
            *[lambda: f'({inner()} {self.pick("+", "+", "-", "*")} {inner()})'] * 7, self.element, self.element, self.call,
            *[lambda: f'({inner()} {self.pick("/", "%")} {divisor()})'] * 2, lambda: f'int({inner()} / {divisor()})',
            lambda: f'({inner()} {self.pick("&", "|", "||")} {inner()})', lambda: f'({self.condition(depth - 1)})',
            lambda: f'{self.pick("abs", "int", "sgn", "floor", "ceil", "-")}({inner()})', lambda: f'sqrt(abs(1.0 * {inner()}))',
            lambda: f'{self.pick("len", "val")}({self.string(depth - 1)})', lambda: f'({self.variable()} ^ {self.pick("2", "2", "3", "(n & 1)")})',
            lambda: f'instr({self.string(depth - 1)}, {self.string(depth - 1)})')

    def string(self, depth: int) -> str:
        if depth <= 0:
            return self.pick(*self.strings, lambda: f'vs[{self.subscript()}]', '""', '"7"', '"1089"')

        def inner() -> str:
            return self.string(depth - 1)

        return self.pick(
            inner, lambda: f'{inner()} + {inner()}', lambda: f'{self.pick("ltrim$", "")}(str$({self.number(depth - 1)}))',
            *[lambda: f'mid$({inner()}, 1 + {self.subscript()}, {self.pick("1", "1", "3")})'] * 2,
            lambda: f'{self.pick("left$", "right$")}({inner()}, 1)', lambda: f'ucase$({inner()})',
            lambda: f'chr$(48 + {self.subscript()})', lambda: f'{self.pick("left$", "right$")}({inner()}, {self.subscript()})')

    def condition(self, depth: int) -> str:
        def of_numbers() -> str:
            return f'{self.number(depth)} {self.pick(*RELATIONS)} {self.number(depth - 1)}'

        if depth <= 0:
            return of_numbers()
        return self.pick(
            of_numbers, of_numbers, lambda: f'{self.string(depth - 1)} {self.pick(*RELATIONS)} {self.string(depth - 1)}',
            lambda: f'({self.condition(depth - 1)}) {self.pick("&", "|")} ({self.condition(depth - 1)})')

    def simple(self) -> str:
        scalar, text = self.pick(*self.scalars), self.pick(*self.strings)

        def tamed(place: str) -> str:
            value = self.number(self.random.randint(0, 3))
            return f'{place} = {value}' + ('' if self.is_wild() else f': if abs(1.0 * {place}) > 100000 then {place} = 3')

        return self.pick(
            *[lambda: tamed(scalar)] * 5, lambda: f'{scalar} = {scalar} + {self.number(0)}', lambda: tamed(self.element()),
            lambda: f'{text} = left$({self.string(2)}, 30)', lambda: f'{text} = mid$({self.string(1)}, 2, 1)',
            lambda: f'{text} = {text} + {self.string(1)}: if len({text}) > 40 then {text} = ""',
            lambda: f'vs[{self.subscript()}] = left$({self.string(1)}, 9)',
            lambda: f'if n < 2 then print {self.number(2)}, {self.string(1)}')

    def nested(self, opening: str, depth: int, closing: str) -> None:
        self.lines.append(opening)
        self.block(depth - 1)
        self.lines.append(closing)

    def loop(self, depth: int) -> None:
        self.loops += 1
        counter = f'i{self.loops}'
        self.counters.append(counter)
        opening, closing = self.random.choice([
            ('for # = 0 to 3', 'next #'), ('for # = 5 to 1 step -2', 'next #'), ('for # = 1 to (a & 3)', 'next #'),
            ('for # = 0.5 to 2 step 0.5', 'next #'), ('# = 0\ndo', '# = # + 1\nuntil # > 2'),
            ('for # = (b & 3) to 6 step 3', 'next #'),
            ('# = 0\nlabel again#', '# = # + 1\nif # < 3 then goto again#'), ('# = 3\nwhile # > 0', '# = # - 1\nendwhile')])
        if self.random.random() < 0.3:
            element = self.pick('v[{}]', 'vw[{}]', 'vx[{}]', 'vf[{}]', 'm[n & 1, {}]')
            closing = f'{element.format("# + 1")} = {element.format("#")} / 2 + {self.number(0)}\n{closing}'
        self.nested(opening.replace('#', counter), depth, closing.replace('#', counter))
        self.counters.pop()

    def block(self, depth: int) -> None:
        for _ in range(self.random.randint(1, 4)):
            kind = self.random.randrange(10 if depth else 5)
            if kind < 5:
                self.lines.append(self.simple())
            elif kind < 7:
                self.nested(f'if {self.condition(2)}', depth, self.pick('endif', f'else\n{self.simple()}\nendif'))
            elif kind == 7:
                self.nested(f'select {self.subscript()}\ncase 1\n{self.simple()}\ncase 0\ncase 2', depth, 'endselect')
            else:
                self.loop(depth)

    def sub(self, name: str) -> None:
        self.lines += [f'sub {name}(depth, p, q, p$, pv)', f'def l: {self.pick("int", "double", "float", "int64")}',
                       'def l$: string', 'def lv[8]: int' if 'lv' in self.arrays else '', 'fuel = fuel + 1', 'if (depth < 1) | (fuel > 3000) then return p']
        self.block(self.random.randint(0, 1))
        self.lines.append(f'return {self.number(self.random.randint(0, 2))}')

    def chain(self) -> None:
        """A sub that ends in calls of itself."""
        def again() -> str:
            return f'chain(k - 1, r {self.pick("+", "-", "*")} {self.pick("k", "3", "a", "chain(k - 2, r)")})'

        self.lines += ['sub chain(k, r)', 'if k < 1 then return r',
                       f'if (r + k) & {self.pick("1", "2", "3")} then return {again()}', f'return {again()}{self.pick("", "", " + 1")}']

    def program(self) -> str:
        self.subs = [f'routine{index}' for index in range(self.random.randint(0, 3))]
        self.lines += [f'declare {name}(depth: int, p: int, q: {self.pick("int", "double", "float")}, p$: string, pv[]: int)'
                       for name in self.subs]
        self.lines.append('declare chain(k: int, r: int)')
        self.lines += [f'def {name}: {type_name}' for name, type_name in GLOBALS.items()]
        self.lines += ['def n, fuel, v[8], v2[9], m[8, 9], cube[9, 8, 10]: int', 'def vw[8]: int64', 'def vx[8]: double', 'def vf[8]: float',
                       'def s$, t$, vs[8]: string', 'setprecision 9', 's$ = "27182"']
        self.nested(f'for n = 1 to {self.pick("3", "20", "400")}', 4, 'next n')
        self.lines += [f'print {", ".join(GLOBALS)}, s$, t$',
                       'for n = 0 to 7: print v[n], v2[n], m[n, 1], cube[n, 1, n], vw[n], vx[n], vf[n], vs[n]: next n', 'end']
        self.scalars += ['p', 'q', 'l', 'p', 'l']
        self.strings += ['p$', 'l$']
        self.arrays += self.random.choice([['pv'], ['pv', 'pv', 'lv']])
        self.depth_left = 'depth'
        for name in self.subs:
            self.sub(name)
        self.chain()
        return '\n'.join(self.lines) + '\n'


def program(random: Random) -> str:
    return Writer(random).program()
