#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <unistd.h>

#include "base/typo.h"
#include "cli/commands.h"

#define VERSION "1.0"

typedef struct {
    const char *name;
    Command *perform;
    Use use;
    int least, most; // words after the name
} CommandRow;

// The first needs no naming.
static const CommandRow commands[] = {
    {"run", command_run, FOR_RUN, 1, 1},
    {"programs", command_programs, FOR_PROGRAMS, 0, 0},
    {"list", command_list, FOR_LIST, 1, 1},
    {"check", command_check, FOR_CHECK, 1, INT_MAX},
    {"compare", command_compare, FOR_COMPARE, 1, 2},
};

static const CommandRow *command_near(const char *word, int cost) {
    for (int i = 0; i < COUNT_OF(commands); i++)
        if (typo_cost(word, commands[i].name, cost) <= cost)
            return &commands[i];
    return NULL;
}

static CommandRow form_of_run(const Options *options) {
    if (options->interactive || !options->word_count)
        return (CommandRow){"the prompt", command_prompt, FOR_PROMPT, 0, 1};
    if (options->dump_bytecode)
        return (CommandRow){"--dump-bytecode", command_run, FOR_DUMP, 1, 1};
    return commands[0];
}

static int dispatch(const Options *options) {
    const char *first = options->word_count ? options->words[0] : "";
    const CommandRow *named = command_near(first, 0), *meant = command_near(first, COST_ANY_LETTER);
    if (meant && !named && access(first, F_OK))
        return usage_error("there is no command or file '%s'; did you mean '%s'?", first,
                           meant->name);
    CommandRow command = named && named != commands ? *named : form_of_run(options);
    char **words = options->words + (named != NULL);
    int count = options->word_count - (named != NULL);
    if (!options_suit(options, command.use, command.name, count ? words[0] : NULL))
        return STATUS_TROUBLE;
    if (named && count < named->least)
        return usage_error("'%s' needs a program", named->name);
    if (count > command.most)
        return usage_error("one argument too many for '%s': '%s'",
                           named ? named->name : commands->name, words[command.most]);
    return command.perform(options, count, words);
}

// A standard stream that is closed would leave its number to the first file opened, and so to the
// program's data. It gets a descriptor that is open the wrong way, so that using it still fails.
static bool fill_closed_streams(void) {
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0 &&
            open("/dev/null", file == STDIN_FILENO ? O_WRONLY : O_RDONLY) != file)
            return false;
    return true;
}

int main(int count, char **arguments) {
    Options options;
    Stream output = {.file = STDOUT_FILENO};
    int status = STATUS_OK;
    // The write that would raise one of these fails instead, and is reported.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (!fill_closed_streams() || !parse_options(&options, count, arguments))
        return STATUS_TROUBLE;
    options.output = &output;
    if (options.help)
        print_help(&output);
    else if (options.version)
        stream_print(&output, "typein " VERSION "\n");
    else
        status = dispatch(&options);
    stream_flush(&output);
    buffer_free(&output.unsent);
    int failure = output.error ? report_lost_output(output.error) : STATUS_OK;
    return status ? status : failure;
}
