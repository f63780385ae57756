#include "base/errors.h"

const char *error_wording(ErrorCode code) {
    switch (code) {
#define AS_CASE(number, name, wording) \
    case number: return wording;
        ERRORS(AS_CASE)
#undef AS_CASE
    default: return "Unprintable error";
    }
}
