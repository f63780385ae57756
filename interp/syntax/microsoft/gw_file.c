// GW-BASIC's statements on files.
#include <string.h>
#include <strings.h>

#include "base/file_modes.h"
#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"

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
    lex_line(&rest, token_text(parser, token) - token->start, token->start + length,
             parser_dialect(parser)->family);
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
    return parse_expression(parser);
}

// mode = ["FOR" ("INPUT" | "OUTPUT" | "APPEND" | "RANDOM" | "BINARY")]
static Mode open_mode(Parser *parser) {
    if (!accept_keyword(parser, KEYWORD_FOR) || accept_letters(parser, "RANDOM"))
        return MODE_RANDOM;
    if (accept_letters(parser, "INPUT"))
        return MODE_INPUT;
    if (accept_letters(parser, "OUTPUT"))
        return MODE_OUTPUT;
    if (accept_keyword(parser, KEYWORD_BINARY))
        return MODE_BINARY;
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
    call->keyword = HIDDEN_OPEN_LETTER;
    gw_add_arguments(parser, call, "#,");
    call->where = here(parser);
    add_child(parser, call, parse_expression(parser));
    add_child(parser, call, gw_expression_if(parser, accept_symbol(parser, ',')));
    expect_statement_end(parser);
    add_action(parser, call);
}

// "OPEN" expression mode ["ACCESS" access] sharing "AS" number ["LEN" "=" expression]
static void open_statement(Parser *parser) {
    Node *call = gw_add_arguments(parser, gw_open_call(parser, HIDDEN_OPEN), "e");
    if (accept_symbol(parser, ',')) {
        open_with_letter(parser, call);
        return;
    }
    node_add(call, make_integer(parser, open_mode(parser)));
    Access access = accept_letters(parser, "ACCESS") ? access_words(parser) : ACCESS_UNSAID;
    node_add(call, make_integer(parser, access));
    node_add(call, make_integer(parser, sharing_words(parser)));
    expect_letters(parser, "AS");
    add_child(parser, call, file_number(parser));
    bool has_length = accept_keyword(parser, KEYWORD_LEN);
    if (has_length)
        expect_symbol(parser, '=');
    add_child(parser, call, gw_expression_if(parser, has_length));
    expect_statement_end(parser);
    add_action(parser, call);
}

// "CLOSE" [number {"," number}]
static void close_statement(Parser *parser) {
    if (at_statement_end(parser)) {
        add_command(parser, KEYWORD_RESET);
        return;
    }
    do
        add_command(parser, HIDDEN_CLOSE, file_number(parser));
    while (accept_symbol(parser, ','));
}

// "FIELD" number {"," expression "AS" place}
static void field_statement(Parser *parser) {
    add_command(parser, HIDDEN_FIELD_FILE, file_number(parser));
    while (accept_symbol(parser, ',')) {
        Node *call = gw_add_arguments(parser, gw_open_call(parser, HIDDEN_FIELD), "e");
        expect_letters(parser, "AS");
        add_action(parser, add_child(parser, call, parse_place(parser)));
    }
}

// ("LSET" | "RSET") place "=" expression | "IOCTL" number "," expression
static void pair_statement(Parser *parser) {
    Node *call = gw_open_call(parser, statement_keyword(parser));
    add_action(parser,
               gw_add_arguments(parser, call, call->keyword == KEYWORD_IOCTL ? "#,e" : "p=e"));
}

// ("GET" | "PUT") number ["," expression], unless it is for a picture
static void record_statement(Parser *parser) {
    if (gw_graphics_picture(parser))
        return;
    Node *call = gw_add_arguments(parser, gw_open_call(parser, statement_keyword(parser)), "#");
    add_action(parser,
               add_child(parser, call, gw_expression_if(parser, accept_symbol(parser, ','))));
}

// ("LOCK" | "UNLOCK") number ["," [expression] ["TO" expression]]
static void lock_statement(Parser *parser) {
    Node *call = gw_add_arguments(parser, gw_open_call(parser, statement_keyword(parser)), "#");
    bool has_range = accept_symbol(parser, ',');
    add_child(parser, call, gw_expression_if(parser, has_range && !at_keyword(parser, KEYWORD_TO)));
    add_child(parser, call,
              gw_expression_if(parser, has_range && accept_keyword(parser, KEYWORD_TO)));
    add_action(parser, call);
}

// "NAME" expression "AS" expression
static void name_statement(Parser *parser) {
    Node *call = gw_add_arguments(parser, gw_open_call(parser, KEYWORD_NAME), "e");
    expect_letters(parser, "AS");
    add_action(parser, add_child(parser, call, parse_expression(parser)));
}

const StatementRow gw_file_statements[] = {
    {KEYWORD_OPEN, open_statement},   {KEYWORD_CLOSE, close_statement},
    {KEYWORD_FIELD, field_statement}, {KEYWORD_LSET, pair_statement},
    {KEYWORD_RSET, pair_statement},   {KEYWORD_GET, record_statement},
    {KEYWORD_PUT, record_statement},  {KEYWORD_LOCK, lock_statement},
    {KEYWORD_UNLOCK, lock_statement}, {KEYWORD_NAME, name_statement},
    {KEYWORD_IOCTL, pair_statement},  {0},
};
