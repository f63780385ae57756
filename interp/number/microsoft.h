// Microsoft Binary Format: the bytes of GW-BASIC's floats, in files and in tokenised listings.
#pragma once

#define MICROSOFT_SINGLE_MAX 0x1.fffffep126
#define MICROSOFT_DOUBLE_MAX 0x1.fffffffffffffp126
#define MICROSOFT_SMALLEST 0x1p-128

// The size is 4 for a single and 8 for a double.
double microsoft_decode(const unsigned char *bytes, int size);
void microsoft_encode(unsigned char *bytes, int size, double value);
