#include "base/dialect.h"

#include <stdint.h>
#include <strings.h>

#include "base/memory.h"

#define GW_GENERATOR \
    { 5228370, 214013, 2531011, false }

#define MICROSOFT                                                                               \
    .title = "GW-BASIC", .extension = ".bas", .family = FAMILY_GW, .numbered_lines = true,      \
    .errors_wait = true, .typed_by_name = true, .implicit_arrays = true,                        \
    .negative_subscript = ERROR_ILLEGAL_CALL, .short_integers = true, .microsoft_floats = true, \
    .soft_errors = true, .negates_strings = true, .usual_float = TYPE_SINGLE, .true_value = -1, \
    .string_limit = 255, .continues_after_end = true, .machine_speed = 1, .wraps_lines = true,  \
    .generator = GW_GENERATOR, .skips_after_full_row = true, .marks_file_ends = true,           \
    .file_limit = 15, .last_record = 1 << 25, .locates_past_full_row = true,                    \
    .measures_by_glyphs = true, .names_in_macros = true

const Dialect dialect_gw = {
    .name = "gw", .pairing = PAIR_BY_TEXT, .strict_swap = true, .strict_files = true, MICROSOFT};
const Dialect dialect_lenient = {.name = "gw",
                                 .pairing = PAIR_LENIENTLY,
                                 .pcjr_video = true,
                                 .can_scroll_last_row = true,
                                 .sound_chip = true,
                                 MICROSOFT};
const Dialect dialect_8k = {
    .name = "8k", .pairing = PAIR_AT_RUN_TIME, .glued_keywords = true, MICROSOFT};
const Dialect dialect_ibasic = {.name = "ibasic",
                                .title = "IBasic",
                                .extension = ".iba",
                                .family = FAMILY_IBASIC,
                                .return_ends_sub = true,
                                .pairing = PAIR_AS_BLOCKS,
                                .has_subs = true,
                                .negative_subscript = ERROR_SUBSCRIPT,
                                .usual_float = TYPE_DOUBLE,
                                .true_value = 1,
                                .joins_cr_lf = true,
                                .whole_line_input = true,
                                .trims_tabs = true,
                                .generator = GW_GENERATOR,
                                .string_limit = 1 << 30};
const Dialect dialect_qbasic = {.name = "qbasic",
                                .title = "QBasic",
                                .extension = ".bas",
                                .family = FAMILY_QBASIC,
                                .inherits = FAMILY_GW,
                                .pairing = PAIR_AS_BLOCKS,
                                .typed_by_name = true,
                                .has_subs = true,
                                .numbers_by_reference = true,
                                .lower_bounds = true,
                                .common_by_order = true,
                                .negative_subscript = ERROR_SUBSCRIPT,
                                .short_integers = true,
                                .checked_integers = true,
                                .halves_to_even = true,
                                .wide_singles = true,
                                .usual_float = TYPE_SINGLE,
                                .true_value = -1,
                                .exact_digits = true,
                                .zeros_fail_apart = true,
                                .machine_speed = 10,
                                .takes_low_byte = true,
                                .generator = {327680, 16598013, 12820163, true},
                                .later_wordings = true,
                                .redo_stands_apart = true,
                                .binary_files = true,
                                .short_records = true,
                                .file_limit = 255,
                                .last_record = INT32_MAX,
                                .string_limit = 32767,
                                .wraps_lines = true,
                                .vga_video = true,
                                .ignores_burst = true,
                                .clamps_coordinates = true,
                                .can_scroll_last_row = true,
                                .whole_print_view = true,
                                .far_arrays = true,
                                .extended_keys = true};

const char *dialect_error_wording(const Dialect *dialect, ErrorCode code) {
    return (dialect->later_wordings ? error_later_wording : error_wording)(code);
}

const Dialect *dialect_named(const char *name) {
    const Dialect *const choices[] = {&dialect_gw, &dialect_8k, &dialect_ibasic, &dialect_qbasic};
    for (int i = 0; i < COUNT_OF(choices); i++)
        if (!strcasecmp(name, choices[i]->name))
            return choices[i];
    return NULL;
}

const char *arithmetic_name(Arithmetic arithmetic) {
    return arithmetic == ARITHMETIC_MICROSOFT ? "microsoft" : "ieee";
}

bool arithmetic_named(const char *name, Arithmetic *arithmetic) {
    *arithmetic =
        strcasecmp(name, arithmetic_name(ARITHMETIC_IEEE)) ? ARITHMETIC_MICROSOFT : ARITHMETIC_IEEE;
    return !strcasecmp(name, arithmetic_name(*arithmetic));
}
