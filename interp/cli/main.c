#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <string.h>

#include "cli/commands.h"

#define VERSION "1.0"

typedef struct {
    const char *name;
    Command *perform;
    int least, most; // words after the name
} CommandRow;

static const CommandRow commands[] = {
    {"run", command_run, 1, 1},         {"programs", command_programs, 0, 0},
    {"list", command_list, 1, 1},       {"check", command_check, 1, INT_MAX},
    {"compare", command_compare, 1, 2},
};

static int dispatch(const Options *options) {
    const CommandRow *command = commands;
    int named = 0;
    for (int i = 0; options->word_count && i < COUNT_OF(commands); i++)
        if (!strcmp(options->words[0], commands[i].name)) {
            command = &commands[i];
            named = 1;
        }
    int count = options->word_count - named;
    if (!options->word_count)
        return command_prompt(options, 0, NULL);
    if (count < command->least)
        return usage_error("'%s' needs a program", command->name);
    if (count > command->most)
        return usage_error("one argument too many for '%s': '%s'", command->name,
                           options->words[named + command->most]);
    bool stays = options->interactive && command->perform == command_run;
    return (stays ? command_prompt : command->perform)(options, count, options->words + named);
}

int main(int count, char **arguments) {
    Options options;
    int status = STATUS_OK;
    // The write that would raise one of these fails instead, and is reported.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (!parse_options(&options, count, arguments))
        return STATUS_TROUBLE;
    if (options.help)
        print_help();
    else if (options.version)
        puts("typein " VERSION);
    else
        status = dispatch(&options);
    if (fflush(stdout) || ferror(stdout)) {
        fprintf(stderr, "typein: cannot write the output: %s\n", strerror(errno));
        return status ? status : STATUS_FAILED;
    }
    return status;
}
