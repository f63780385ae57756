#include "base/errors.h"

#include <stddef.h>
#include <stdint.h>

#define AS_ROW(number, name, wording, later_wording) [number] = {wording, later_wording},
static const char *const wordings[UINT8_MAX + 1][2] = {ERRORS(AS_ROW)};

const char *error_wording(ErrorCode code) {
    return (unsigned)code <= UINT8_MAX && wordings[code][0] ? wordings[code][0]
                                                            : "Unprintable error";
}

const char *error_later_wording(ErrorCode code) {
    return (unsigned)code <= UINT8_MAX && wordings[code][1] ? wordings[code][1]
                                                            : error_wording(code);
}
