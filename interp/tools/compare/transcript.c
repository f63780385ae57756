#include "tools/compare/transcript.h"

#include <string.h>
#include <strings.h>

#include "tools/intake/intake.h"

static char *keep(Transcript *transcript, const char *text) {
    return arena_text(&transcript->names, text, strlen(text));
}

// The tree has names in capitals. This spells one as its SUB line does.
static char *sub_name(Transcript *transcript, const Program *program, int statement) {
    int index = program->statements.items[statement].sub;
    if (index == IN_MAIN)
        return NULL;
    const Sub *sub = &program->subs.items[index];
    size_t length = strlen(sub->name);
    const char *line = program->source.lines.items[sub->where.line].text;
    for (const char *at = line + sub->where.column; *at; at++)
        if (!strncasecmp(at, sub->name, length))
            return arena_text(&transcript->names, at, length);
    return keep(transcript, sub->name);
}

static int source_of(Transcript *transcript, const Program *program, Origin origin) {
    Line line = program->source.lines.items[origin.where.line];
    while (transcript->latest_source.count <= origin.where.line)
        LIST_PUSH(transcript->latest_source, 0);
    int *latest = &transcript->latest_source.items[origin.where.line];
    if (!*latest || strcmp(transcript->sources.items[*latest - 1].line.text, line.text)) {
        line.text = keep(transcript, line.text);
        const char *file = program->source.name;
        LIST_PUSH(transcript->sources,
                  (Source){keep(transcript, file ? file : ""),
                           sub_name(transcript, program, origin.statement),
                           line_name(&transcript->names, &program->source, origin.where.line),
                           line});
        *latest = transcript->sources.count;
    }
    return *latest - 1;
}

static void note_origin(Transcript *transcript, const Workspace *workspace) {
    if (!workspace->machine.code)
        return;
    Origin origin = machine_origin(&workspace->machine);
    if (origin.where.line < 0)
        return;
    Stretch stretch = {(int)transcript->text.length,
                       source_of(transcript, &workspace->program, origin), origin.where.column};
    const Stretch *last = transcript->stretches.count ? &LIST_LAST(transcript->stretches) : NULL;
    if (!last || last->source != stretch.source || last->column != stretch.column)
        LIST_PUSH(transcript->stretches, stretch);
}

// The intake closes the last line, but the console sends each line end on its own.
static void add_plain(Text printed, Buffer *text) {
    intake_plain_text(printed.bytes, printed.length, text);
    if (text->length && text->bytes[text->length - 1] == '\n')
        buffer_truncate(text, text->length - 1);
}

void transcript_add(Transcript *transcript, const Workspace *workspace, Text printed) {
    transcript->overflowed |= transcript->text.length > transcript->limit;
    if (transcript->overflowed)
        return;
    if (text_trim_end(printed, printed.length))
        note_origin(transcript, workspace);
    if (text_count_characters(printed) == printed.length)
        buffer_add(&transcript->text, printed.bytes, printed.length);
    else
        add_plain(printed, &transcript->text);
    if (!workspace->runtime->used_rnd_or_clock)
        transcript->certain = (int)transcript->text.length;
}

const Stretch *transcript_origin(const Transcript *transcript, int at) {
    const Stretch *found = NULL;
    LIST_EACH (Stretch, stretch, transcript->stretches)
        found = stretch->start <= at ? stretch : found;
    return found;
}

void transcript_free(Transcript *transcript) {
    buffer_free(&transcript->text);
    arena_free(&transcript->names);
    LIST_FREE(transcript->sources);
    LIST_FREE(transcript->latest_source);
    LIST_FREE(transcript->stretches);
}
