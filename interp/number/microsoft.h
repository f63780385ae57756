// Microsoft Binary Format: the bytes of GW-BASIC's floats, and how its arithmetic rounded them.
//
// People compare a run with a printed page, so the last digit matters. This folder follows the
// original's own steps for reading numbers, writing them and working out its functions.
#pragma once

#define MICROSOFT_SINGLE_MAX 0x1.fffffep126
#define MICROSOFT_DOUBLE_MAX 0x1.fffffffffffffp126
#define MICROSOFT_SMALLEST 0x1p-128

// The size is 4 for a single and 8 for a double.
double microsoft_decode(const unsigned char *bytes, int size);
void microsoft_encode(unsigned char *bytes, int size, long double value);

// Singles are held in doubles here, which keep all their bits over the whole range and beyond it.
// Only hardware arithmetic is fast enough for a program's own sums. These serve number text and
// the functions, whose last digits come from what each step loses.
double microsoft_single(double value);
double microsoft_sum(double left, double right);
double microsoft_product(double left, double right);
double microsoft_quotient(double left, double right);
