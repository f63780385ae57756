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

const char *error_later_wording(ErrorCode code) {
    switch (code) {
    case ERROR_UNDEFINED_LINE: return "Label not defined";
    case ERROR_DUPLICATE_DEFINITION: return "Duplicate definition";
    case ERROR_ILLEGAL_DIRECT: return "Illegal in direct mode";
    case ERROR_CANNOT_CONTINUE: return "Cannot continue";
    case ERROR_UNDEFINED_FUNCTION: return "Function not defined";
    case ERROR_DEVICE_TIMEOUT: return "Device timeout";
    case ERROR_DEVICE_FAULT: return "Device fault";
    case ERROR_DUPLICATE_LABEL: return "Duplicate label";
    case ERROR_UNDEFINED_SUB: return "Subprogram not defined";
    case ERROR_ARGUMENT_COUNT: return "Argument-count mismatch";
    case ERROR_UNDEFINED_ARRAY: return "Array not defined";
    case ERROR_VARIABLE_REQUIRED: return "Variable required";
    case ERROR_BAD_FILE_NUMBER: return "Bad file name or number";
    case ERROR_BAD_RECORD_LENGTH: return "Bad record length";
    case ERROR_INPUT_PAST_END: return "Input past end of file";
    case ERROR_DEVICE_UNAVAILABLE: return "Device unavailable";
    case ERROR_COMMUNICATION_OVERFLOW: return "Communication-buffer overflow";
    case ERROR_PERMISSION_DENIED: return "Permission denied";
    case ERROR_DISK_NOT_READY: return "Disk not ready";
    case ERROR_DISK_MEDIA: return "Disk-media error";
    case ERROR_ADVANCED_FEATURE: return "Advanced feature unavailable";
    default: return error_wording(code);
    }
}
