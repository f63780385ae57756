// GW-BASIC's statements that print and read text. Each becomes a chain of small steps, so that
// what precedes a mistake is still printed.
#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"

// file = "#" expression ","
static bool accept_file(Parser *parser, Keyword step) {
    if (!accept_symbol(parser, '#'))
        return false;
    add_command(parser, step, parse_expression(parser));
    expect_symbol(parser, ',');
    return true;
}

static bool accept_separator(Parser *parser) {
    return accept_symbol(parser, ';') || accept_symbol(parser, ',');
}

// tab = ("TAB(" | "SPC(") expression ")"
static bool accept_tab(Parser *parser) {
    bool is_tab = accept_keyword(parser, KEYWORD_TAB);
    if (!is_tab && !accept_keyword(parser, KEYWORD_SPC))
        return false;
    Node *call = gw_open_call(parser, is_tab ? HIDDEN_PRINT_TAB : HIDDEN_PRINT_SPC);
    add_action(parser, gw_add_arguments(parser, call, "e)"));
    return true;
}

// using = "USING" expression ";" expression {("," | ";") expression} ["," | ";"]
static void using_list(Parser *parser) {
    add_command(parser, HIDDEN_USING_FORMAT, parse_expression(parser));
    expect_symbol(parser, ';');
    bool is_loose = parser->grammar->loose_using, stays_on_line = false;
    do {
        bool is_tab = is_loose && accept_tab(parser);
        if (!is_tab) {
            add_command(parser, HIDDEN_USING_TEXT);
            add_command(parser, HIDDEN_USING, parse_expression(parser));
        }
        stays_on_line = accept_separator(parser) || is_tab;
    } while ((stays_on_line || is_loose) && !at_statement_end(parser));
    expect_statement_end(parser);
    if (!stays_on_line)
        add_command(parser, HIDDEN_USING_END);
}

// spacing = "," | ";" | tab
static bool accept_spacing(Parser *parser) {
    if (at_symbol(parser, ','))
        add_command(parser, HIDDEN_PRINT_ZONE);
    return accept_separator(parser) || accept_tab(parser);
}

// items = {spacing | expression} [using]
static void print_list(Parser *parser) {
    bool stays_on_line = false;
    while (!at_statement_end(parser)) {
        if (accept_keyword(parser, KEYWORD_USING)) {
            using_list(parser);
            return;
        }
        stays_on_line = accept_spacing(parser);
        if (!stays_on_line)
            add_command(parser, HIDDEN_PRINT, parse_expression(parser));
    }
    if (!stays_on_line)
        add_command(parser, HIDDEN_PRINT_NEWLINE);
}

static void choose_output(Parser *parser) {
    if (!accept_file(parser, HIDDEN_PRINT_FILE))
        add_command(parser, HIDDEN_PRINT_SCREEN);
}

// "PRINT" [file] items
static void print_statement(Parser *parser) {
    choose_output(parser);
    print_list(parser);
}

// "LPRINT" items
static void lprint_statement(Parser *parser) {
    add_command(parser, HIDDEN_PRINT_PRINTER);
    print_list(parser);
}

// "WRITE" [file] [expression {("," | ";") expression}]
static void write_statement(Parser *parser) {
    choose_output(parser);
    for (bool goes_on = !at_statement_end(parser); goes_on;) {
        add_command(parser, HIDDEN_WRITE, parse_expression(parser));
        goes_on = accept_separator(parser);
        if (goes_on)
            add_command(parser, HIDDEN_WRITE_PLAIN, make_string(parser, ","));
    }
    expect_statement_end(parser);
    add_command(parser, HIDDEN_WRITE_END);
}

// prompt = [";"] [string ("," | ";")]
// Makes a call of the step with the prompt as it is shown, and whether to stay on its line.
static Node *prompt(Parser *parser, Keyword step, const char *question) {
    Node *call = make_call(parser, step);
    Node *keep_line = make_integer(parser, accept_symbol(parser, ';'));
    const char *text = "";
    if (peek(parser)->kind == TOKEN_STRING) {
        text = parse_literal(parser)->name;
        if (accept_symbol(parser, ','))
            question = "";
        else
            expect_symbol(parser, ';');
    }
    node_add(call,
             make_string(parser, arena_format(&parser->program->nodes, "%s%s", text, question)));
    return node_add(call, keep_line);
}

// "INPUT" (file | prompt) place {"," place}
static void input_statement(Parser *parser) {
    if (accept_file(parser, HIDDEN_INPUT_FILE)) {
        do {
            Node *value = make_call(parser, HIDDEN_INPUT_ITEM);
            add_assignment(parser, parse_place(parser), value);
        } while (accept_symbol(parser, ','));
        return;
    }
    Node *ask = prompt(parser, HIDDEN_INPUT_ASK, "? ");
    Node *places = add_list(parser, make_node(parser, NODE_OMITTED), parse_place);
    expect_statement_end(parser);
    add_input(parser, ask, places);
}

// "LINE" "INPUT" (file | prompt) place
static void line_statement(Parser *parser) {
    if (!accept_keyword(parser, KEYWORD_INPUT)) {
        gw_graphics_line(parser);
        return;
    }
    if (accept_file(parser, HIDDEN_INPUT_FILE)) {
        add_command(parser, HIDDEN_INPUT_FILE_LINE, parse_place(parser));
        return;
    }
    Node *ask = prompt(parser, HIDDEN_INPUT_LINE, "");
    add_action(parser, node_add(ask, parse_place(parser)));
}

// "WIDTH" ("#" expression "," expression | "LPRINT" expression | [expression] ["," [expression]
// [","]])
static void width_statement(Parser *parser) {
    if (accept_symbol(parser, '#')) {
        add_action(parser,
                   gw_add_arguments(parser, gw_open_call(parser, HIDDEN_WIDTH_FILE), "e,e"));
    } else if (accept_keyword(parser, KEYWORD_LPRINT)) {
        Node *printer = make_string(parser, "LPT1:");
        add_command(parser, HIDDEN_WIDTH, printer, parse_expression(parser));
    } else {
        Node *call = gw_open_call(parser, HIDDEN_WIDTH);
        add_child(parser, call, gw_expression_if(parser, !at_symbol(parser, ',')));
        bool has_comma = accept_symbol(parser, ',');
        if (!has_comma && call->child->kind == NODE_STRING)
            fail_expecting(parser, "','");
        if (!has_comma && !at_statement_end(parser))
            fail(parser, ERROR_ILLEGAL_CALL, "expected ',' or the end of the statement");
        bool is_device = has_comma && call->child->kind == NODE_STRING;
        add_child(parser, call,
                  is_device ? parse_expression(parser) : gw_optional_expression(parser));
        accept_symbol(parser, ',');
        expect_statement_end(parser);
        add_action(parser, call);
    }
}

const StatementRow gw_text_statements[] = {
    {KEYWORD_PRINT, print_statement},
    {KEYWORD_LPRINT, lprint_statement},
    {KEYWORD_WRITE, write_statement},
    {KEYWORD_INPUT, input_statement},
    {KEYWORD_LINE, line_statement},
    {KEYWORD_WIDTH, width_statement},
    {0},
};
