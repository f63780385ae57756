"""Random GW-BASIC programs that always end. They lean towards the edges of each type's range."""
from random import Random

from random_writer import RELATIONS, RandomWriter

SMALL = ['0', '1', '1', '2', '2', '3', '4', '5', '7', '8', '10']
EDGES = ['100', '255', '256', '181', '182', '4095', '4097', '32766', '32767', '32768', '65536', '16777215', '16777216',
         '8388607', '2147483647#', '46341', '1E10', '1E12', '1E19', '1.7E38', '1D30', '1E-30', '.5', '1.5', '2.5', '.1',
         '.4999999', '4294967296#', '4503599627370495#', '67108865#', '.3333333', '1.999999', '1E-38',
         '.25#', '3#', '2!']
FRACTIONS = ['.7', '.93', '-.61', '1.01', '3', '977', '4', '.5']
SCALARS = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'P%', 'Q%', 'R%', 'X#', 'Y#']
STRINGS = ['S$', 'T$', 'U$']
COUNTERS = ['I', 'J%', 'K', 'L', 'M%']
ALPHABET = '"ZYXWVUTSRQPONMLKJIHGFE0123456789A"'  # just too long to be searched at once


class Writer(RandomWriter):
    def __init__(self, random: Random) -> None:
        super().__init__(random, [0, 0.02, 0.1, 0.3])
        self.labels: dict[str, int] = {}
        self.label_count = 0
        self.scalars = random.sample(SCALARS, random.randint(2, len(SCALARS)))
        self.exits: list[str] = []
        self.routines: list[str] = []
        self.functions: list[str] = []

    def constant(self) -> str:
        return self.pick('', '', '', '', '-') + self.pick(*(EDGES if self.is_wild() else SMALL))

    def variable(self) -> str:
        return self.pick(*self.scalars, *self.counters, *self.counters)

    def subscript(self) -> str:
        if self.is_wild():
            return self.number(1)
        return self.pick(*SMALL, *self.counters * 4, lambda: f'ABS({self.variable()}) MOD 9', lambda: 'N/50',
                         *[f'{counter}{self.pick("+", "+", "-")}{self.pick("1", "1", "2", "7")}' for counter in self.counters * 2])

    def element(self) -> str:
        name, rank = self.random.choice([('V', 1), ('V', 1), ('W%', 1), ('V#', 1), ('G', 2), ('G%', 2), ('H', 3),
                                         ('H%', 3), ('Q', 4)])
        return f'{name}({",".join(self.subscript() for _ in range(rank))})'

    def number(self, depth: int) -> str:
        if depth <= 0:
            return self.pick(self.constant, self.variable, self.variable)

        def inner() -> str:
            return self.number(depth - self.random.randint(1, 2))

        def sum_or_product() -> str:
            return f'({inner()}{self.pick("+", "+", "-", "-", "*")}{inner()})'

        def divisor() -> str:
            return inner() if self.is_wild() else self.pick('2', '3', '7', '10', '16', '100', lambda: f'(ABS({inner()})+1)')

        def divides() -> str:
            quotient = f'{self.variable()}/{divisor()}'
            return f'({quotient}=INT({quotient}))'

        return self.pick(
            *[sum_or_product] * 8, self.element, self.element, self.variable, divides,
            lambda: f'INT({inner()}/{divisor()})', lambda: f'INT({inner()}/{divisor()})',
            lambda: f'({inner()}{self.pick("/", " MOD ", chr(92))}{divisor()})',
            lambda: f'({inner()} {self.pick("AND", "OR", "XOR", "EQV", "IMP")} {inner()})',
            lambda: f'({self.condition(depth - 1)})', lambda: f'(-{inner()})', lambda: f'({inner()}^{self.pick("2", "3", self.subscript)})',
            lambda: f'{self.pick("ABS", "ABS", "INT", "FIX", "SGN", "CINT", "CSNG", "CDBL", "SIN")}({inner()})',
            lambda: f'SQR({"" if self.is_wild() else "ABS"}({inner()}))',
            lambda: f'{self.pick("LEN", "VAL", "ASC" if self.is_wild() else "LEN")}({self.string(depth - 1)})',
            lambda: f'INSTR({self.string(depth - 1)},{self.string(depth - 1)})',
            lambda: f'{self.pick(*self.functions)}({inner()})' if self.functions else 'INT(RND*9)')

    def string_place(self) -> str:
        return self.pick(*STRINGS, lambda: f'S$({self.subscript()})')

    def string(self, depth: int) -> str:
        if depth <= 0:
            return self.pick(*STRINGS, self.string_place, '""', '"1"', '"A"', '"90210"', '"A1B22"', ALPHABET)

        def inner() -> str:
            return self.string(depth - 1)

        return self.pick(
            self.string_place, lambda: f'{inner()}+{inner()}', lambda: f'STR$({self.number(depth - 1)})',
            lambda: f'MID$(STR$({self.number(depth - 1)}),2)',
            lambda: f'MID$({inner()},1+{self.subscript()},1)', lambda: f'MID$({inner()},1+{self.subscript()})',
            lambda: f'MID$({inner()},2,{self.subscript()})', lambda: f'CHR$(48+{self.subscript()})',
            lambda: f'{self.pick("LEFT$", "RIGHT$")}({inner()},1)', lambda: f'STRING$({self.subscript()},{inner()}+"7")',
            lambda: f'{self.pick("LEFT$", "RIGHT$")}({inner()},{self.subscript()})')

    def condition(self, depth: int) -> str:
        def of_numbers() -> str:
            return f'{self.number(depth)}{self.pick(*RELATIONS)}{self.number(depth - 1)}'

        if depth <= 0:
            return of_numbers()
        return self.pick(
            of_numbers, of_numbers, of_numbers, lambda: self.number(depth), lambda: f'NOT ({self.condition(depth - 1)})',
            lambda: f'{self.string(depth - 1)}{self.pick(*RELATIONS)}{self.string(depth - 1)}',
            *[lambda: f'({self.condition(depth - 1)}) {self.pick("AND", "OR")} ({self.condition(depth - 1)})'] * 2)

    def simple(self) -> str:
        scalar, text = self.pick(*self.scalars), self.pick(*STRINGS)
        return self.pick(
            *[lambda: f'{scalar}={self.number(self.random.randint(0, 3))}'] * 6,
            *[lambda: f'{scalar}={scalar}{self.pick("+", "-", "+", "*")}{self.number(self.random.randint(0, 1))}'] * 3,
            *[lambda: f'{self.element()}={self.number(2)}'] * 3,
            lambda: f'{self.pick("G", "G%")}({self.subscript()},{self.subscript()})={self.element()}+{self.element()}',
            lambda: f'{scalar}={scalar}*{self.pick(*FRACTIONS)}{self.pick("+", "-")}{self.variable()}/{self.pick(*FRACTIONS)}',
            self.wide_step,
            lambda: f'IF {scalar}{self.pick(*RELATIONS)}{self.number(0)} THEN V({scalar})={self.number(1)} MOD {scalar}',
            lambda: f'{self.string_place()}=LEFT$({self.string(2)},40)', lambda: f'{text}={self.string(1)}',
            lambda: f'{text}={text}+{self.string(1)}:IF LEN({text})>{self.pick("9", "250")} THEN {text}=""',
            lambda: f'IF LEN({text}) THEN MID$({text},1)={self.string(1)}',
            lambda: self.pick('SWAP A,B', 'SWAP P%,Q%', 'SWAP S$,T$', f'SWAP C,V({self.subscript()})', 'SWAP X#,V#(1)'),
            self.upheaval, lambda: f'IF N<3 THEN PRINT {self.number(2)};{self.string(1)}',
            *[lambda: f'GOSUB {self.pick(*self.routines)}' if self.routines else 'REM'] * 2,
            lambda: f'ON {self.subscript()} GOSUB {",".join(self.routines)}' if self.routines else 'REM')

    def wide_step(self) -> str:
        """Keeps a double whole, and beyond 32 bits."""
        modulus = self.pick('2147483647#', '4294967296#', '99991', '65536', '(N+77777777#)')
        place = self.pick('X#', 'Y#', 'V#(2)')
        return (f'X#={place}*{self.pick("16807", "-69069", "N", "4194304")}+{self.variable()}:'
                f'{place}=X#-INT(X#/{modulus})*{modulus}')

    def upheaval(self) -> str:
        """Changes what machine code may have taken for granted."""
        return self.pick(
            lambda: f'RESTORE:READ {self.pick(*self.scalars)},{self.element()},{self.string_place()}',
            lambda: f'IF N=2 THEN ERASE V:DIM V({self.pick("10", "30")})',
            lambda: f'IF N=3 THEN ERASE G:DIM G({self.pick("10,10", "12,20")})',
            lambda: f'IF N=2 THEN DEF FNA(A)={self.variable()}+A', lambda: f'IF N=3 THEN {self.pick("DEFINT E", "DEFSNG A-D")}',
            lambda: f'{self.pick("LSET", "RSET")} {self.pick(*STRINGS)}={self.string(1)}')

    def label(self) -> str:
        self.label_count += 1
        return f'@{self.label_count}@'

    def place(self, label: str, text: str = 'REM') -> None:
        self.labels[label] = len(self.lines)
        self.lines.append(text)

    def burn_fuel(self) -> None:
        self.lines.append('Z%=Z%+1:IF Z%>9000 THEN @end@')

    def for_loop(self, depth: int) -> None:
        counter = self.pick(*(name for name in COUNTERS if name not in self.counters))
        is_tame = not self.is_wild()
        if is_tame:
            range_text = self.pick('1 TO 4', '0 TO 6 STEP 2', '5 TO 1 STEP -1', '3 TO 2', '0 TO 2.5', '1 TO 3 STEP 1+0*N',
                                   lambda: f'1 TO {self.subscript()}', lambda: f'{self.subscript()} TO 9', '8 TO 11',
                                   lambda: f'{self.subscript()} TO 2 STEP -1', '1 TO 2 STEP .5' if '%' not in counter else '2 TO 2')
        else:
            range_text = self.pick('32760 TO 32767', '-32760 TO -32768 STEP -1', '16777210 TO 16777220',
                                   lambda: f'{self.number(1)} TO {self.number(1)} STEP {self.number(0)}')
        if self.random.random() < 0.1:
            range_text = f'{counter} TO {self.subscript()}'
        self.lines.append(f'FOR {counter}={range_text}')
        if not is_tame or self.wildness:
            self.burn_fuel()
            if self.is_wild():
                self.lines.append(f'{counter}={self.number(1)}')
        self.counters.append(counter)
        if self.random.random() < 0.85:
            self.block(depth - 1)
        if self.random.random() < 0.3:
            self.lines.append(self.recurrence(counter))
        self.counters.pop()
        self.lines.append(self.pick('NEXT', f'NEXT {counter}'))

    def recurrence(self, counter: str) -> str:
        """Reads the element that the loop's last turn may have stored."""
        element = self.pick('V({})', 'W%({})', 'V#({})', 'G(N MOD 3,{})', 'H%(1,N MOD 3,{})')
        earlier = element.format(counter + self.pick('', '', '', '-1', '+2'))
        return f'{element.format(counter + "+1")}={earlier}{self.pick("+", "-", "*.5+", " XOR ")}{self.number(1)}'

    def goto_loop(self, depth: int) -> None:
        head, counter = self.label(), f'N{self.label_count}'
        self.lines.append(f'{counter}=0')
        is_while = self.random.random() < 0.4
        self.place(head, f'WHILE {counter}<3' if is_while else 'REM')
        self.lines.append(f'{counter}={counter}+1')
        self.block(depth - 1)
        self.lines.append('WEND' if is_while else f'IF {counter}<3 THEN {head}')

    def block(self, depth: int) -> None:
        self.exits.append(self.label())
        for _ in range(self.random.randint(1, 4)):
            kind = self.random.randrange(10 if depth else 6)
            if kind < 4:
                self.lines.append(self.simple())
            elif kind == 4:
                self.lines.append(f'IF {self.condition(2)} THEN {self.simple()}' + self.pick('', f' ELSE {self.simple()}'))
            elif kind == 5:
                places = [place for place in self.exits if place.startswith('@')]
                self.lines.append(f'IF {self.condition(2)} THEN {self.pick(*self.exits)}' if self.random.random() < 0.8 else
                                  f'ON {self.subscript()} GOTO {self.pick(*places)},{self.pick(*places)}')
            else:
                (self.for_loop if kind < 9 else self.goto_loop)(depth)
        self.place(self.exits.pop())

    def tangle(self) -> None:
        """Loops and subroutines that are entered and left anywhere."""
        places = [self.label() for _ in range(self.random.randint(2, 6))]
        self.counters = self.random.sample(COUNTERS, 2)

        def jump() -> str:
            counter, place = self.pick(*self.counters), self.pick(*places)
            return self.pick(f'GOTO {place}', f'GOSUB {place}', 'RETURN', f'RETURN {place}', 'NEXT', f'NEXT {counter}')

        for place in places:
            self.place(place)
            self.burn_fuel()
            for _ in range(self.random.randint(1, 4)):
                counter = self.pick(*self.counters)
                self.lines.append(self.pick(
                    self.simple, self.simple, jump, *[lambda: f'IF Z% MOD {self.pick("2", "3", "7", "500")}=1 THEN {jump()}'] * 2,
                    *[lambda: f'FOR {counter}={self.pick("1", "3", counter)} TO {self.subscript()} STEP {self.pick("1", "1", "-1", "N")}'
                      ':Z%=Z%+1:IF Z%>9000 THEN @end@'] * 2, 'NEXT', f'NEXT {counter}'))
        self.counters = []
        self.lines.append(f'GOTO {places[0]}')

    def program(self) -> str:
        is_tangled = self.random.random() < 0.2
        if is_tangled or self.random.random() < 0.8:
            self.lines.append('ON ERROR GOTO @trap@')
        if self.random.random() < 0.15:
            self.lines.append(self.pick('DEFINT A-D', 'DEFDBL E-H', 'DEFINT A-L', 'OPTION BASE 1'))
        if self.random.random() < 0.1:
            self.lines.append('ON KEY(1) GOSUB @end@:KEY(1) ON')
        self.lines.append('DIM V(20),W%(20),G(10,12),H%(12,10,14),S$(12):S$="31415":T$="ABC":DATA 3,2.5,X9')
        for name in ['FNA', 'FNB%', 'FNC#'][:self.random.randint(0, 3)]:
            self.lines.append(f'DEF {name}({self.pick(*self.scalars)})={self.number(2)}')
            self.functions.append(name)
        self.lines += [':'.join(f'{name}={self.constant()}' for name in self.scalars), 'GOTO @main@']
        for _ in range(self.random.randint(0, 3)):
            routine = self.label()
            self.place(routine)
            if self.random.random() < 0.5:  # small enough to be inlined
                self.lines += [self.simple(), f'IF {self.condition(0)} THEN RETURN', self.simple(), 'RETURN']
                self.routines.append(routine)
                continue
            self.burn_fuel()
            self.exits = ['RETURN', 'RETURN @next@'] if self.is_wild() else ['RETURN']
            self.block(1)
            self.lines.append(self.pick('RETURN', f'O=O+1:IF O MOD 4 THEN GOSUB {routine}:RETURN ELSE RETURN'))
            self.routines.append(routine)
        self.exits = []
        self.place('@main@', f'FOR N=1 TO {self.pick("3", "20", "400")}')
        self.burn_fuel()
        if is_tangled:
            self.tangle()
        else:
            self.block(3)
        self.place('@next@', 'NEXT N')
        self.place('@end@', f'PRINT {";".join(SCALARS + COUNTERS + STRINGS)};N;Z%;ZE')
        self.lines.append('FOR Z=1 TO 10:PRINT V(Z);W%(Z);V#(Z);G(Z,2);G%(1,Z);H(1,Z,2);H%(Z,1,Z);Q(1,2,Z,1);S$(Z):NEXT:END')
        self.place('@trap@', 'ZE=ZE+1:IF ZE<20 THEN PRINT "error";ERR;ERL')
        self.lines.append('IF ZE<500 THEN RESUME NEXT ELSE IF ZE=500 THEN RESUME @end@ ELSE END')
        text = ''.join(f'{1000 + index} {line}\n' for index, line in enumerate(self.lines))
        for label, index in self.labels.items():
            text = text.replace(label, str(1000 + index))
        return text


def program(random: Random) -> str:
    return Writer(random).program()
