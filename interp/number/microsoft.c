#include "number/microsoft.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

// The mantissa comes first, lowest byte first. Its top bit is always 1, so that place holds the
// sign. The last byte is the exponent plus 128, or 0 for zero.
enum { BIAS = 128, SIGN = 0x80 };

double microsoft_decode(const unsigned char *bytes, int size) {
    if (!bytes[size - 1])
        return 0;
    uint64_t mantissa = bytes[size - 2] | SIGN;
    for (int i = size - 3; i >= 0; i--)
        mantissa = mantissa << 8 | bytes[i];
    double magnitude = ldexp((double)mantissa, bytes[size - 1] - BIAS - 8 * (size - 1));
    magnitude = fmin(magnitude, MICROSOFT_DOUBLE_MAX);
    return bytes[size - 2] & SIGN ? -magnitude : magnitude;
}

void microsoft_encode(unsigned char *bytes, int size, double value) {
    memset(bytes, 0, (size_t)size);
    if (fabs(value) < MICROSOFT_SMALLEST)
        return;
    double magnitude = fmin(fabs(value), size == 4 ? MICROSOFT_SINGLE_MAX : MICROSOFT_DOUBLE_MAX);
    int exponent = 0;
    uint64_t mantissa = (uint64_t)ldexp(frexp(magnitude, &exponent), 8 * (size - 1));
    for (int i = 0; i < size - 1; i++)
        bytes[i] = (unsigned char)(mantissa >> 8 * i);
    if (value > 0)
        bytes[size - 2] ^= SIGN;
    bytes[size - 1] = (unsigned char)(exponent + BIAS);
}
