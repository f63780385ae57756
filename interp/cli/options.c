#include "cli/options.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"
#include "base/typo.h"
#include "base/unicode.h"
#include "cli/outputs.h"
#include "pc/clock.h"
#include "tools/check/check.h"
#include "tools/intake/intake.h"
#include "tools/intake/load.h"

// Stores a value in a field of the options. Returns what the value should have been, or NULL.
typedef const char *Setter(void *field, const char *value);

static const char *set_flag(void *field, const char *value) {
    (void)value;
    *(bool *)field = true;
    return NULL;
}

static const char *set_text(void *field, const char *value) {
    *(const char **)field = value;
    return *value ? NULL : "a name";
}

// Every option that names a file to be written uses this one, by which options_suit knows it.
static const char *set_output(void *field, const char *value) {
    return set_text(field, value);
}

static const char *set_folder(void *field, const char *value) {
    set_text(field, value);
    return file_is_folder(value) ? NULL : "a folder that exists";
}

static const char *set_dialect(void *field, const char *value) {
    *(const Dialect **)field = dialect_named(value);
    return dialect_named(value) || !strcmp(value, "auto") ? NULL : "auto, gw, 8k, ibasic or qbasic";
}

static const char *set_arithmetic(void *field, const char *value) {
    return arithmetic_named(value, field) ? NULL : "microsoft or ieee";
}

// The names stand in the order of the enum that they set.
static bool set_choice(int *field, const char *value, const char *const *names) {
    for (*field = 0; names[*field]; ++*field)
        if (!strcmp(value, names[*field]))
            return true;
    return false;
}

static const char *set_engine(void *field, const char *value) {
    static const char *const names[] = {"auto", "vm", "native", NULL};
    return set_choice(field, value, names) ? NULL : "auto, vm or native";
}

static const char *set_display(void *field, const char *value) {
    static const char *const names[] = {"auto", "window", "terminal", "none", NULL};
    return set_choice(field, value, names) ? NULL : "auto, window, terminal or none";
}

static const char *set_clock(void *field, const char *value) {
    set_text(field, value);
    return clock_start_is_valid(value) ? NULL : "a time such as \"1989-11-01 12:00:00\"";
}

static const char *set_amount(void *field, const char *value) {
    char *end = NULL;
    double amount = *(double *)field = strtod(value, &end);
    return !*end && amount > 0 && isfinite(amount) ? NULL : "a number above 0";
}

static const char *set_speed(void *field, const char *value) {
    return pace_read_speed(value, field) ? NULL : "auto, pc, full or a number above 0";
}

static const char *set_seed(void *field, const char *value) {
    char *end = NULL;
    long seed = strtol(value, &end, 10);
    bool is_random = !strcmp(value, "random");
    if (is_random)
        seed = (long)fmod(process_seconds() * 1e6 + getpid(), SEED_LIMIT);
    *(uint32_t *)field = (uint32_t)seed + 1;
    return is_random || (end > value && !*end && seed >= 0 && seed < SEED_LIMIT)
               ? NULL
               : "random, or a number from 0 to 16777215";
}

static const char *set_digits(void *field, const char *value) {
    char *end = NULL;
    long digits = strtol(value, &end, 10);
    *(int *)field = (int)digits;
    return !*end && digits >= 1 && digits <= 17 ? NULL : "a number from 1 to 17";
}

static const char *set_size(void *field, const char *value) {
    static const char units[] = "KkMmGg";
    char *end = NULL;
    double size = strtod(value, &end);
    const char *unit = *end ? strchr(units, *end++) : units + 2;
    size = unit ? ldexp(size, 10 + (int)(unit - units) / 2 * 10) : 0;
    if (!(size >= 0x1p20 && size < 0x1p62) || (*end && strcmp(end, "B") && strcmp(end, "b")))
        return "a size of at least 1M, such as 64M or 2G";
    *(size_t *)field = (size_t)size;
    return NULL;
}

typedef struct {
    const char *name, *value; // the latter is NULL for a flag
    Setter *set;
    size_t field;
    const char *help;
    Use uses;
    char letter;
} OptionRow;

#define FIELD(name) offsetof(Options, name)

// A row without a name is a heading in the help.
static const OptionRow rows[] = {
    {.help = "Running:"},
    {"dialect", "NAME", set_dialect, FIELD(settings.dialect),
     "auto (the default), gw, 8k, ibasic or qbasic", FOR_LISTING, 0},
    {"arithmetic", "NAME", set_arithmetic, FIELD(settings.runtime.arithmetic),
     "microsoft (the default), or the faster ieee", FOR_ANY_RUN | FOR_DUMP, 0},
    {"interactive", NULL, set_flag, FIELD(interactive), "stay at the prompt after the run",
     FOR_PROMPT, 'i'},
    {"clock", "TIME", set_clock, FIELD(settings.runtime.clock),
     "a repeatable clock, from \"YYYY-MM-DD HH:MM:SS\"", FOR_ANY_RUN, 0},
    {"speed", "SPEED", set_speed, FIELD(settings.speed),
     "auto (the default), pc, full, or statements a second", FOR_RUN_OR_PROMPT, 0},
    {"seed", "N", set_seed, FIELD(settings.runtime.seed), "start RND from a number, or from random",
     FOR_ANY_RUN, 0},
    {"display", "NAME", set_display, FIELD(display), "auto (the default), window, terminal or none",
     FOR_RUN_OR_PROMPT, 0},
    {"picture", "FILE", set_output, FIELD(picture), "write the last screen there as a PNG",
     FOR_RUN_OR_PROMPT, 0},
    {"screen", "FILE", set_output, FIELD(screen), "write the last screen there as text",
     FOR_RUN_OR_PROMPT, 0},
    {"sound", "FILE", set_output, FIELD(settings.sound), "write what is played there as a WAV file",
     FOR_RUN_OR_PROMPT, 0},
    {"mute", NULL, set_flag, FIELD(settings.is_muted), "make no sound", FOR_RUN_OR_PROMPT, 0},
    {"printer", "FILE", set_output, FIELD(settings.runtime.printer),
     "where LPRINT writes (printer.txt)", FOR_ANY_RUN, 0},
    {"record", "FILE", set_output, FIELD(record), "record input and output, for compare to replay",
     FOR_RUN, 0},
    {.help = "What a listing may do:"},
    {"root", "DIR", set_folder, FIELD(settings.runtime.root),
     "keep its files within DIR (the working folder)", FOR_ANY_RUN, 0},
    {"allow-shell", NULL, set_flag, FIELD(settings.runtime.allow_shell), "let SHELL run commands",
     FOR_ANY_RUN, 0},
    {"memory", "SIZE", set_size, FIELD(settings.runtime.memory_limit),
     "limit its data, as in 64M (1G)", FOR_ANY_RUN, 0},
    {.help = "Checking:"},
    {"all", NULL, set_flag, FIELD(shows_all), "show every mistake, not only the first 20",
     FOR_CHECK, 0},
    {.help = "Comparing:"},
    {"exact", NULL, set_flag, FIELD(exact), "compare line by line, and every digit", FOR_COMPARE,
     0},
    {"digits", "N", set_digits, FIELD(digits), "fractions must agree in N digits", FOR_COMPARE, 0},
    {"within", NULL, set_flag, FIELD(within), "find the run inside a larger page", FOR_COMPARE, 0},
    {"partial", NULL, set_flag, FIELD(partial), "the printed run may stop early, or skip at ...",
     FOR_COMPARE, 0},
    {"ignore-case", NULL, set_flag, FIELD(ignore_case), "letter case does not count", FOR_COMPARE,
     0},
    {"input", "FILE", set_text, FIELD(input), "take answers and keys from FILE", FOR_COMPARE, 0},
    {"timeout", "SECONDS", set_amount, FIELD(timeout), "give up on a run after this long (10)",
     FOR_COMPARE, 0},
    {.help = "Looking inside:"},
    {"engine", "NAME", set_engine, FIELD(settings.engine), "auto (the default), vm or native",
     FOR_ANY_RUN | FOR_DUMP, 0},
    {"no-optimize", NULL, set_flag, FIELD(settings.unoptimized), "compile the plainest bytecode",
     FOR_ANY_RUN | FOR_DUMP, 0},
    {"dump-bytecode", NULL, set_flag, FIELD(dump_bytecode),
     "print the bytecode instead of running it", FOR_DUMP, 0},
    {"stats", NULL, set_flag, FIELD(stats), "say what was compiled and what the run took", FOR_RUN,
     0},
    {"help", NULL, set_flag, FIELD(help), "print this help and exit", FOR_ALL, 'h'},
    {"version", NULL, set_flag, FIELD(version), "print the version and exit", FOR_ALL, 0},
};

void print_help(Stream *out) {
    stream_print(out,
                 "Usage: typein [OPTION]... [COMMAND] [PROGRAM]\n"
                 "Run old GW-BASIC, QBasic and IBasic listings unchanged.\n\n"
                 "  typein                            the prompt\n"
                 "  typein [run] PROGRAM              run a file, or a bundled program by name\n"
                 "  typein programs                   name the bundled programs\n"
                 "  typein list PROGRAM               print it as clean text\n"
                 "  typein check PROGRAM...           find mistakes without running\n"
                 "  typein compare PROGRAM [PRINTED]  run it against a printed run\n"
                 "  typein compare FOLDER             likewise each program with an .out file\n");
    for (const OptionRow *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (!row->name) {
            stream_print(out, "\n%s\n", row->help);
            continue;
        }
        char form[32];
        snprintf(form, sizeof form, "--%s%s%s", row->name, row->value ? "=" : "",
                 row->value ? row->value : "");
        stream_print(out, "  %-4s%-20s%s\n",
                     row->letter ? (char[]){'-', row->letter, ',', '\0'} : "", form, row->help);
    }
    stream_print(
        out, "\nExit status: 0 done, 1 a BASIC error, mistake or difference, 2 wrong usage or a\n"
             "file that cannot be read or written, 3 no more input, 130 interrupted.\n");
}

int usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Buffer message = {0}, plain = {0};
    buffer_vformat(&message, format, arguments);
    va_end(arguments);
    utf8_add_plain(&plain, message.bytes);
    fprintf(stderr, "typein: %s\nTry 'typein --help' for more information.\n", plain.bytes);
    buffer_free(&message);
    buffer_free(&plain);
    return STATUS_TROUBLE;
}

static void refuse_unknown(const char *word) {
    const char *name = word + strspn(word, "-");
    char *typed = copy_text(name, strcspn(name, "="));
    const OptionRow *row = rows;
    while (row < rows + COUNT_OF(rows) &&
           !(row->name && typo_cost(typed, row->name, COST_ANY_LETTER) < COST_TOO_HIGH))
        row++;
    free(typed);
    if (row < rows + COUNT_OF(rows))
        usage_error("unknown option '%s'; did you mean '--%s'?", word, row->name);
    else
        usage_error("unknown option '%s'", word);
}

// Names are not abbreviated, so that a new option never breaks a script.
static bool take_option(Options *options, const OptionRow *row, const char *word, int found) {
    const char *wanted = NULL;
    if (!row || (word[1] == '-' ? strcspn(word + 2, "=") != strlen(row->name) : word[2]))
        refuse_unknown(word);
    else if (found == ':' || found == '?')
        usage_error("option '--%s' %s value", row->name, row->value ? "needs a" : "takes no");
    else if ((wanted = row->set((char *)options + row->field, optarg)))
        usage_error("option '--%s' takes %s, not '%s'", row->name, wanted, optarg);
    else
        return options->given |= UINT64_C(1) << (row - rows);
    return false;
}

static const char *output_of(const Options *options, const OptionRow *row) {
    return row->set == set_output ? *(const char *const *)((const char *)options + row->field)
                                  : NULL;
}

bool options_suit(const Options *options, Use use, const char *name, const char *program) {
    const char *quote = use == FOR_PROMPT ? "" : "'";
    for (const OptionRow *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (!(options->given >> (row - rows) & 1))
            continue;
        const char *path = output_of(options, row);
        for (const OptionRow *other = rows; path && other < row; other++)
            if (outputs_collide(path, output_of(options, other)))
                return !usage_error("options '--%s' and '--%s' would both write %s", other->name,
                                    row->name, path);
        if (path && (is_same_file(path, program) || holds_listing(path)))
            return !usage_error(
                "option '--%s' would replace %s, which is %s; give it a file of its own to write",
                row->name, path, is_same_file(path, program) ? "the program itself" : "a listing");
        if (!(row->uses & use))
            return !usage_error("option '--%s' does not go with %s%s%s", row->name, quote, name,
                                quote);
        if (path && !output_is_writable(path))
            return false;
    }
    return true;
}

bool parse_options(Options *options, int count, char **arguments) {
    *options =
        (Options){.settings = {.runtime = {.memory_limit = 1 << 30, .holds_listing = holds_listing},
                               .tools = {load_listing, load_bundled, intake_show, add_hints},
                               .input = STDIN_FILENO,
                               .output = STDOUT_FILENO},
                  .words = arguments + 1};
    enum { PLAIN_WORD = 1, FIRST_ROW = 256 };
    struct option known[COUNT_OF(rows)] = {0}, *next = known;
    for (int i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].name)
            *next++ = (struct option){rows[i].name, rows[i].value != NULL, NULL, FIRST_ROW + i};
    for (int at = 1, found; (found = getopt_long(count, arguments, "-:hi", known, NULL)) > 0;
         at = optind) {
        int code = found == ':' || found == '?' ? optopt : found;
        for (int i = 0; code && i < COUNT_OF(rows); i++)
            code = code == rows[i].letter ? FIRST_ROW + i : code;
        if (found == PLAIN_WORD)
            options->words[options->word_count++] = optarg;
        else if (!take_option(options, code < FIRST_ROW ? NULL : &rows[code - FIRST_ROW],
                              arguments[at], found))
            return false;
    }
    while (optind < count)
        options->words[options->word_count++] = arguments[optind++];
    return true;
}
