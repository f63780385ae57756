// GW-BASIC's functions, by its own approximations, so that their last digits are the original's.
// They take and give singles. A result is not held to Microsoft's range, and may be infinite.
#pragma once

#include <stdbool.h>

double microsoft_sin(double x);
double microsoft_cos(double x);
double microsoft_tan(double x);
double microsoft_atan(double x);
double microsoft_exp(double x);
// For a positive number.
double microsoft_log(double x);
// A negative base needs a whole exponent. A step that overflows goes on with the largest number.
double microsoft_power(double base, double exponent, bool *overflow);
