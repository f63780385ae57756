#include "tools/prompt/complete.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "syntax/lexer.h"
#include "tools/prompt/command.h"
#include "workspace/embedded.h"

// A match keeps its own spelling if the word does, and otherwise follows the word's last letter.
static void offer(const char *word, const char *name, int length, Texts *found) {
    int typed = (int)strlen(word);
    if (length < typed || strncasecmp(word, name, typed))
        return;
    char *match = copy_text(name, length);
    for (int i = typed; i < length && strncmp(word, name, typed); i++)
        match[i] = (char)(islower((unsigned char)word[typed - 1]) ? tolower : toupper)(match[i]);
    for (int i = 0; i < typed; i++)
        match[i] = word[i];
    LIST_PUSH(*found, match);
}

static void offer_names(const char *word, const Listing *listing, Texts *found) {
    Tokens tokens = {0};
    LIST_EACH (Line, line, listing->lines) {
        lex_line(&tokens, line->text, 0, listing->dialect->family);
        LIST_EACH (Token, token, tokens)
            if (token->kind == TOKEN_NAME)
                offer(word, line->text + token->start, token->length, found);
    }
    LIST_FREE(tokens);
}

static void offer_keywords(const Prompt *prompt, const char *word, Texts *found) {
    for (int i = 0; command_word(i); i++)
        offer(word, command_word(i), (int)strlen(command_word(i)), found);
    for (Keyword i = NO_KEYWORD; i < WORD_COUNT; i++)
        if (keyword_has(i, prompt->workspace->listing.dialect->family, HAS_ROLE))
            offer(word, keywords[i].text, (int)strlen(keywords[i].text), found);
}

void complete_word(void *context, const char *word, bool is_file_name, Texts *found) {
    const Prompt *prompt = context;
    if (is_file_name) {
        for (const EmbeddedFile *file = embedded_files; file->path; file++)
            if (bundled_name_length(file))
                offer(word, bundled_name(file), bundled_name_length(file), found);
    } else if (*word) {
        offer_keywords(prompt, word, found);
        offer_names(word, &prompt->workspace->listing, found);
        offer_names(word, &prompt->workspace->program.source, found);
        offer_names(word, &prompt->block, found);
    }
}
