// GW-BASIC's errors, with their original numbers and wording. All dialects use them.
#pragma once

// clang-format off
#define ERRORS(ERROR) \
    ERROR(1, NEXT_WITHOUT_FOR, "NEXT without FOR") \
    ERROR(2, SYNTAX, "Syntax error") \
    ERROR(3, RETURN_WITHOUT_GOSUB, "RETURN without GOSUB") \
    ERROR(4, OUT_OF_DATA, "Out of DATA") \
    ERROR(5, ILLEGAL_CALL, "Illegal function call") \
    ERROR(6, OVERFLOW, "Overflow") \
    ERROR(7, OUT_OF_MEMORY, "Out of memory") \
    ERROR(8, UNDEFINED_LINE, "Undefined line number") \
    ERROR(9, SUBSCRIPT, "Subscript out of range") \
    ERROR(10, DUPLICATE_DEFINITION, "Duplicate Definition") \
    ERROR(11, DIVISION_BY_ZERO, "Division by zero") \
    ERROR(12, ILLEGAL_DIRECT, "Illegal direct") \
    ERROR(13, TYPE_MISMATCH, "Type mismatch") \
    ERROR(14, OUT_OF_STRING_SPACE, "Out of string space") \
    ERROR(15, STRING_TOO_LONG, "String too long") \
    ERROR(16, TOO_COMPLEX, "String formula too complex") \
    ERROR(17, CANNOT_CONTINUE, "Can't continue") \
    ERROR(18, UNDEFINED_FUNCTION, "Undefined user function") \
    ERROR(19, NO_RESUME, "No RESUME") \
    ERROR(20, RESUME_WITHOUT_ERROR, "RESUME without error") \
    ERROR(22, MISSING_OPERAND, "Missing operand") \
    ERROR(23, LINE_BUFFER_OVERFLOW, "Line buffer overflow") \
    ERROR(24, DEVICE_TIMEOUT, "Device Timeout") \
    ERROR(25, DEVICE_FAULT, "Device Fault") \
    ERROR(26, FOR_WITHOUT_NEXT, "FOR without NEXT") \
    ERROR(27, OUT_OF_PAPER, "Out of paper") \
    ERROR(29, WHILE_WITHOUT_WEND, "WHILE without WEND") \
    ERROR(30, WEND_WITHOUT_WHILE, "WEND without WHILE") \
    ERROR(50, FIELD_OVERFLOW, "FIELD overflow") \
    ERROR(51, INTERNAL, "Internal error") \
    ERROR(52, BAD_FILE_NUMBER, "Bad file number") \
    ERROR(53, FILE_NOT_FOUND, "File not found") \
    ERROR(54, BAD_FILE_MODE, "Bad file mode") \
    ERROR(55, FILE_ALREADY_OPEN, "File already open") \
    ERROR(57, DEVICE_IO, "Device I/O error") \
    ERROR(58, FILE_EXISTS, "File already exists") \
    ERROR(61, DISK_FULL, "Disk full") \
    ERROR(62, INPUT_PAST_END, "Input past end") \
    ERROR(63, BAD_RECORD_NUMBER, "Bad record number") \
    ERROR(64, BAD_FILE_NAME, "Bad file name") \
    ERROR(66, DIRECT_IN_FILE, "Direct statement in file") \
    ERROR(67, TOO_MANY_FILES, "Too many files") \
    ERROR(68, DEVICE_UNAVAILABLE, "Device Unavailable") \
    ERROR(69, COMMUNICATION_OVERFLOW, "Communication buffer overflow") \
    ERROR(70, PERMISSION_DENIED, "Permission Denied") \
    ERROR(71, DISK_NOT_READY, "Disk not Ready") \
    ERROR(72, DISK_MEDIA, "Disk media error") \
    ERROR(73, ADVANCED_FEATURE, "Advanced Feature") \
    ERROR(74, RENAME_ACROSS_DISKS, "Rename across disks") \
    ERROR(75, PATH_ACCESS, "Path/File access error") \
    ERROR(76, PATH_NOT_FOUND, "Path not found")
// clang-format on

typedef enum {
    ERROR_NONE,
#define AS_ENUM(number, name, wording) ERROR_##name = number,
    ERRORS(AS_ENUM)
#undef AS_ENUM
    // Only QBasic has these.
    ERROR_DUPLICATE_LABEL = 33,
    ERROR_UNDEFINED_SUB = 35,
    ERROR_ARGUMENT_COUNT = 37,
    ERROR_UNDEFINED_ARRAY = 38,
    ERROR_VARIABLE_REQUIRED = 40,
    ERROR_BAD_RECORD_LENGTH = 59,
} ErrorCode;

// Why code raises an error.
typedef enum {
    FAULT_MISTAKE,     // the text is wrong
    FAULT_UNSUPPORTED, // it is right, but asks for something that typein lacks
    FAULT_GUARD,       // it is right, and only some runs come to grief
} FaultKind;

const char *error_wording(ErrorCode code);
// QBasic's.
const char *error_later_wording(ErrorCode code);
