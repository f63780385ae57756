// GW-BASIC's statements on files.
#include <string.h>
#include <strings.h>

#include "base/file_modes.h"
#include "syntax/gw.h"

// Words such as AS and OUTPUT are not reserved, and the original matches them letter by letter,
// so that AS#1 and ASN$ are two tokens each. The rest of the line is cut into tokens afresh.
static bool accept_letters(Parser *parser, const char *word) {
    if (accept_word(parser, word))
        return true;
    Token *token = &parser->tokens.items[parser->at];
    int length = (int)strlen(word);
    if (token->kind != TOKEN_NAME || strncasecmp(token_text(parser, token), word, (size_t)length))
        return false;
    Tokens rest = {0};
    lex_line(&rest, token_text(parser, token) - token->start, token->start + length, FAMILY_GW);
    token->length = length;
    parser->tokens.count = ++parser->at;
    LIST_EACH (Token, each, rest)
        LIST_PUSH(parser->tokens, *each);
    LIST_FREE(rest);
    return true;
}

static void expect_letters(Parser *parser, const char *word) {
    if (!accept_letters(parser, word))
        fail_expecting(parser, word);
}

// number = ["#"] expression
static Node *file_number(Parser *parser) {
    accept_symbol(parser, '#');
    return gw_expression(parser);
}

static Node *expression_if(Parser *parser, bool is_there) {
    return is_there ? gw_expression(parser) : make_node(parser, NODE_OMITTED);
}

// mode = ["FOR" ("INPUT" | "OUTPUT" | "APPEND" | "RANDOM")]
static Mode open_mode(Parser *parser) {
    if (!accept_keyword(parser, KEYWORD_FOR) || accept_letters(parser, "RANDOM"))
        return MODE_RANDOM;
    if (accept_letters(parser, "INPUT"))
        return MODE_INPUT;
    if (accept_letters(parser, "OUTPUT"))
        return MODE_OUTPUT;
    if (!accept_letters(parser, "APPEND"))
        fail_expecting(parser, "INPUT, OUTPUT, APPEND or RANDOM");
    return MODE_APPEND;
}

// access = "READ" ["WRITE"] | "WRITE"
static Access access_words(Parser *parser) {
    Access access = accept_keyword(parser, KEYWORD_READ) ? ACCESS_READ : ACCESS_UNSAID;
    if (accept_keyword(parser, KEYWORD_WRITE))
        access |= ACCESS_WRITE;
    if (access == ACCESS_UNSAID)
        fail_expecting(parser, "READ or WRITE");
    return access;
}

// sharing = ["SHARED" | "LOCK" access]
static Sharing sharing_words(Parser *parser) {
    if (accept_keyword(parser, KEYWORD_LOCK))
        return (Sharing)access_words(parser);
    return accept_letters(parser, "SHARED") ? SHARING_FREELY : SHARING_UNSAID;
}

// "OPEN" expression "," number "," expression ["," expression]
static void open_with_letter(Parser *parser, Node *call) {
    call->name = "open.letter";
    gw_add_argument(parser, call, file_number(parser));
    expect_symbol(parser, ',');
    call->where = here(parser);
    gw_add_argument(parser, call, gw_expression(parser));
    add_action(parser, add_child(parser, call, expression_if(parser, accept_symbol(parser, ','))));
}

// "OPEN" expression mode ["ACCESS" access] sharing "AS" number ["LEN" "=" expression]
static void open_statement(Parser *parser) {
    Node *call = gw_open_call(parser, "open");
    gw_add_argument(parser, call, gw_expression(parser));
    if (accept_symbol(parser, ',')) {
        open_with_letter(parser, call);
        return;
    }
    node_add(call, make_integer(parser, open_mode(parser)));
    Access access = accept_letters(parser, "ACCESS") ? access_words(parser) : ACCESS_UNSAID;
    node_add(call, make_integer(parser, access));
    node_add(call, make_integer(parser, sharing_words(parser)));
    expect_letters(parser, "AS");
    gw_add_argument(parser, call, file_number(parser));
    bool has_length = accept_keyword(parser, KEYWORD_LEN);
    if (has_length)
        expect_symbol(parser, '=');
    add_action(parser, add_child(parser, call, expression_if(parser, has_length)));
}

// "CLOSE" [number {"," number}]
static void close_statement(Parser *parser) {
    if (at_statement_end(parser)) {
        add_command(parser, "RESET", NULL);
        return;
    }
    do
        add_command(parser, "close", file_number(parser));
    while (accept_symbol(parser, ','));
}

// "FIELD" number {"," expression "AS" place}
static void field_statement(Parser *parser) {
    add_command(parser, "field.file", file_number(parser));
    while (accept_symbol(parser, ',')) {
        Node *call = gw_open_call(parser, "field");
        gw_add_argument(parser, call, gw_expression(parser));
        expect_letters(parser, "AS");
        add_action(parser, add_child(parser, call, gw_place(parser)));
    }
}

static const char *statement_name(const Parser *parser) {
    return keywords[gw_statement_keyword(parser)].text;
}

// ("LSET" | "RSET") place "=" expression
static void justify_statement(Parser *parser) {
    Node *call = gw_open_call(parser, statement_name(parser));
    gw_add_argument(parser, call, gw_place(parser));
    expect_symbol(parser, '=');
    add_action(parser, add_child(parser, call, gw_expression(parser)));
}

// ("GET" | "PUT") number ["," expression]
static void record_statement(Parser *parser) {
    const char *name = statement_name(parser);
    if (at_symbol(parser, '(') || at_keyword(parser, KEYWORD_STEP))
        fail_unsupported(parser,
                         arena_format(&parser->program->nodes, "the graphics statement %s", name));
    Node *number = file_number(parser);
    add_command(parser, name, number, expression_if(parser, accept_symbol(parser, ',')));
}

// ("LOCK" | "UNLOCK") number ["," [expression] ["TO" expression]]
static void lock_statement(Parser *parser) {
    const char *name = statement_name(parser);
    Node *number = file_number(parser);
    bool has_range = accept_symbol(parser, ',');
    Node *first = expression_if(parser, has_range && !at_keyword(parser, KEYWORD_TO));
    Node *last = expression_if(parser, has_range && accept_keyword(parser, KEYWORD_TO));
    add_command(parser, name, number, first, last);
}

// "NAME" expression "AS" expression
static void name_statement(Parser *parser) {
    Node *call = gw_open_call(parser, "NAME");
    gw_add_argument(parser, call, gw_expression(parser));
    expect_letters(parser, "AS");
    add_action(parser, add_child(parser, call, gw_expression(parser)));
}

// "IOCTL" number "," expression
static void ioctl_statement(Parser *parser) {
    Node *call = gw_open_call(parser, "IOCTL");
    gw_add_argument(parser, call, file_number(parser));
    expect_symbol(parser, ',');
    add_action(parser, add_child(parser, call, gw_expression(parser)));
}

const StatementRow gw_file_statements[] = {
    {KEYWORD_OPEN, open_statement},    {KEYWORD_CLOSE, close_statement},
    {KEYWORD_FIELD, field_statement},  {KEYWORD_LSET, justify_statement},
    {KEYWORD_RSET, justify_statement}, {KEYWORD_GET, record_statement},
    {KEYWORD_PUT, record_statement},   {KEYWORD_LOCK, lock_statement},
    {KEYWORD_UNLOCK, lock_statement},  {KEYWORD_NAME, name_statement},
    {KEYWORD_IOCTL, ioctl_statement},  {0},
};
