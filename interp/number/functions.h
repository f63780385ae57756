// GW-BASIC's functions, by its own approximations, so that their last digits are the original's.
// They take and give singles. A result is not held to Microsoft's range, and may be infinite.
#pragma once

double microsoft_sin(double x);
double microsoft_cos(double x);
double microsoft_tan(double x);
double microsoft_atan(double x);
double microsoft_exp(double x);
// For a positive number.
double microsoft_log(double x);
// A negative base needs a whole exponent.
double microsoft_power(double base, double exponent);
