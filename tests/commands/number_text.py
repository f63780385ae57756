"""Number text reads back, over seeded random values."""
import random
from decimal import Decimal

from harness import run_listing, same

COUNT = 2000


def printed_again(folder, variable, texts):
    (folder / 'numbers').write_text(''.join(text + '\n' for text in texts))
    run = run_listing(folder, f'10 OPEN "I",1,"numbers":WHILE NOT EOF(1):INPUT#1,{variable}:WRITE {variable}:WEND\n')
    same((run.status, len(run.out.split())), (0, len(texts)))
    return [Decimal(text.replace('D', 'E')) for text in run.out.split()]


def random_numbers(seed, digits):
    chance = random.Random(seed)
    return [Decimal(chance.randrange(-10 ** digits, 10 ** digits)).scaleb(chance.randint(-38, 37 - digits))
            for _ in range(COUNT)]


def test_integers_read_back_exactly(folder):
    numbers = range(-32768, 32768, 15)
    same(printed_again(folder, 'N%', [str(number) for number in numbers]), list(numbers))


def test_singles_read_back_but_for_their_seventh_digit(folder):
    numbers = random_numbers(1, 7)
    for number, again in zip(numbers, printed_again(folder, 'N!', [f'{number:E}' for number in numbers])):
        assert abs(again - number) <= Decimal(2).scaleb(number.adjusted() - 6), (number, again)


def test_doubles_of_fifteen_digits_read_back_exactly(folder):
    for digits in (3, 9, 15):
        numbers = random_numbers(digits, digits)
        for number, again in zip(numbers, printed_again(folder, 'N#', [f'{number:E}' for number in numbers])):
            same(again, number)
