// The errors, with their original numbers, GW-BASIC's wording, and QBasic's where that differs.
// All dialects use them.
#pragma once

// clang-format off
#define ERRORS(ERROR) \
    ERROR(1, NEXT_WITHOUT_FOR, "NEXT without FOR", NULL) \
    ERROR(2, SYNTAX, "Syntax error", NULL) \
    ERROR(3, RETURN_WITHOUT_GOSUB, "RETURN without GOSUB", NULL) \
    ERROR(4, OUT_OF_DATA, "Out of DATA", NULL) \
    ERROR(5, ILLEGAL_CALL, "Illegal function call", NULL) \
    ERROR(6, OVERFLOW, "Overflow", NULL) \
    ERROR(7, OUT_OF_MEMORY, "Out of memory", NULL) \
    ERROR(8, UNDEFINED_LINE, "Undefined line number", "Label not defined") \
    ERROR(9, SUBSCRIPT, "Subscript out of range", NULL) \
    ERROR(10, DUPLICATE_DEFINITION, "Duplicate Definition", "Duplicate definition") \
    ERROR(11, DIVISION_BY_ZERO, "Division by zero", NULL) \
    ERROR(12, ILLEGAL_DIRECT, "Illegal direct", "Illegal in direct mode") \
    ERROR(13, TYPE_MISMATCH, "Type mismatch", NULL) \
    ERROR(14, OUT_OF_STRING_SPACE, "Out of string space", NULL) \
    ERROR(15, STRING_TOO_LONG, "String too long", NULL) \
    ERROR(16, TOO_COMPLEX, "String formula too complex", NULL) \
    ERROR(17, CANNOT_CONTINUE, "Can't continue", "Cannot continue") \
    ERROR(18, UNDEFINED_FUNCTION, "Undefined user function", "Function not defined") \
    ERROR(19, NO_RESUME, "No RESUME", NULL) \
    ERROR(20, RESUME_WITHOUT_ERROR, "RESUME without error", NULL) \
    ERROR(22, MISSING_OPERAND, "Missing operand", NULL) \
    ERROR(23, LINE_BUFFER_OVERFLOW, "Line buffer overflow", NULL) \
    ERROR(24, DEVICE_TIMEOUT, "Device Timeout", "Device timeout") \
    ERROR(25, DEVICE_FAULT, "Device Fault", "Device fault") \
    ERROR(26, FOR_WITHOUT_NEXT, "FOR Without NEXT", "FOR without NEXT") \
    ERROR(27, OUT_OF_PAPER, "Out of paper", NULL) \
    ERROR(29, WHILE_WITHOUT_WEND, "WHILE without WEND", NULL) \
    ERROR(30, WEND_WITHOUT_WHILE, "WEND without WHILE", NULL) \
    ERROR(33, DUPLICATE_LABEL, NULL, "Duplicate label") \
    ERROR(35, UNDEFINED_SUB, NULL, "Subprogram not defined") \
    ERROR(37, ARGUMENT_COUNT, NULL, "Argument-count mismatch") \
    ERROR(38, UNDEFINED_ARRAY, NULL, "Array not defined") \
    ERROR(40, VARIABLE_REQUIRED, NULL, "Variable required") \
    ERROR(50, FIELD_OVERFLOW, "FIELD overflow", NULL) \
    ERROR(51, INTERNAL, "Internal error", NULL) \
    ERROR(52, BAD_FILE_NUMBER, "Bad file number", "Bad file name or number") \
    ERROR(53, FILE_NOT_FOUND, "File not found", NULL) \
    ERROR(54, BAD_FILE_MODE, "Bad file mode", NULL) \
    ERROR(55, FILE_ALREADY_OPEN, "File already open", NULL) \
    ERROR(57, DEVICE_IO, "Device I/O error", NULL) \
    ERROR(58, FILE_EXISTS, "File already exists", NULL) \
    ERROR(59, BAD_RECORD_LENGTH, NULL, "Bad record length") \
    ERROR(61, DISK_FULL, "Disk full", NULL) \
    ERROR(62, INPUT_PAST_END, "Input past end", "Input past end of file") \
    ERROR(63, BAD_RECORD_NUMBER, "Bad record number", NULL) \
    ERROR(64, BAD_FILE_NAME, "Bad file name", NULL) \
    ERROR(66, DIRECT_IN_FILE, "Direct statement in file", NULL) \
    ERROR(67, TOO_MANY_FILES, "Too many files", NULL) \
    ERROR(68, DEVICE_UNAVAILABLE, "Device Unavailable", "Device unavailable") \
    ERROR(69, COMMUNICATION_OVERFLOW, "Communication buffer overflow", "Communication-buffer overflow") \
    ERROR(70, PERMISSION_DENIED, "Permission Denied", "Permission denied") \
    ERROR(71, DISK_NOT_READY, "Disk not Ready", "Disk not ready") \
    ERROR(72, DISK_MEDIA, "Disk media error", "Disk-media error") \
    ERROR(73, ADVANCED_FEATURE, "Advanced Feature", "Advanced feature unavailable") \
    ERROR(74, RENAME_ACROSS_DISKS, "Rename across disks", NULL) \
    ERROR(75, PATH_ACCESS, "Path/File access error", NULL) \
    ERROR(76, PATH_NOT_FOUND, "Path not found", NULL)
// clang-format on

typedef enum {
    ERROR_NONE,
#define AS_ENUM(number, name, wording, later_wording) ERROR_##name = number,
    ERRORS(AS_ENUM)
#undef AS_ENUM
} ErrorCode;

// Why code raises an error.
typedef enum {
    FAULT_MISTAKE,     // the text is wrong
    FAULT_UNSUPPORTED, // it is right, but asks for something that typein lacks
    FAULT_GUARD,       // it is right, and only some runs come to grief
} FaultKind;

const char *error_wording(ErrorCode code);
const char *error_later_wording(ErrorCode code);
