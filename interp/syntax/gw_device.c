// GW-BASIC's statements for the screen, the keys, the clock, sound and event traps.
#include "base/trap.h"
#include "syntax/gw.h"

static void expect_operand(Parser *parser) {
    if (at_statement_end(parser))
        fail(parser, ERROR_MISSING_OPERAND, "expected a value, but the statement ends");
}

// arguments = [expression] {"," [expression]}
// Stops after `limit` of them, and a comma behind the last. Says whether it ended on a comma.
static bool parse_arguments(Parser *parser, Node *call, int limit) {
    bool after_comma = false;
    for (int count = 0; count < limit && !at_statement_end(parser); count++) {
        gw_add_argument(parser, call, gw_optional_expression(parser));
        if (!(after_comma = accept_symbol(parser, ',')))
            break;
    }
    return after_comma;
}

// LOCATE arguments
static void parse_locate(Parser *parser) {
    Node *call = gw_open_call(parser, "LOCATE");
    parse_arguments(parser, call, 5);
    expect_statement_end(parser);
    add_action(parser, call);
}

// CLS [expression] [","]
static void parse_cls(Parser *parser) {
    Node *call = gw_open_call(parser, "CLS");
    parse_arguments(parser, call, 1);
    expect_statement_end(parser);
    add_action(parser, call);
}

// COLOR arguments
static void parse_color(Parser *parser) {
    Node *call = gw_open_call(parser, "COLOR");
    bool after_comma = parse_arguments(parser, call, 3);
    while (after_comma && accept_symbol(parser, ','))
        continue;
    if (after_comma)
        expect_operand(parser);
    if (after_comma || !call->child)
        fail(parser, ERROR_ILLEGAL_CALL, "COLOR takes one to three values");
    add_action(parser, call);
}

// SCREEN arguments
static void parse_screen(Parser *parser) {
    Node *call = gw_open_call(parser, "screen.mode");
    expect_operand(parser);
    if (parse_arguments(parser, call, 4))
        expect_operand(parser);
    add_action(parser, call);
}

static noreturn void fail_graphics(Parser *parser, Keyword keyword) {
    fail(parser, ERROR_ILLEGAL_CALL, "graphics (%s) is not supported", keywords[keyword].text);
}

// (CIRCLE | DRAW | PAINT | PRESET | PSET | WINDOW) anything
static void parse_graphics(Parser *parser) {
    fail_graphics(parser, gw_statement_keyword(parser));
}

// (CALL | CALLS) variable anything
static void parse_call(Parser *parser) {
    gw_variable(parser);
    fail_unsupported(parser, "machine code (CALL)");
}

// VIEW PRINT [expression TO expression]
static void parse_view(Parser *parser) {
    if (!accept_keyword(parser, KEYWORD_PRINT))
        fail_graphics(parser, KEYWORD_VIEW);
    Node *call = gw_open_call(parser, "view.print");
    if (!at_statement_end(parser)) {
        gw_add_argument(parser, call, gw_expression(parser));
        expect_keyword(parser, KEYWORD_TO);
        gw_add_argument(parser, call, gw_expression(parser));
    }
    add_action(parser, call);
}

// PALETTE [expression "," expression]
static void parse_palette(Parser *parser) {
    if (at_keyword(parser, KEYWORD_USING))
        fail_unsupported(parser, "PALETTE USING");
    Node *call = gw_open_call(parser, "PALETTE");
    if (!at_statement_end(parser)) {
        gw_add_argument(parser, call, gw_expression(parser));
        expect_symbol(parser, ',');
        gw_add_argument(parser, call, gw_expression(parser));
    }
    add_action(parser, call);
}

// (TIME$ | DATE$) "=" expression
static void parse_clock(Parser *parser) {
    const char *name = gw_statement_keyword(parser) == KEYWORD_TIME ? "time.set" : "date.set";
    expect_symbol(parser, '=');
    add_command(parser, name, gw_expression(parser));
}

// SOUND expression "," expression
static void parse_sound(Parser *parser) {
    if (at_keyword(parser, KEYWORD_ON) || at_keyword(parser, KEYWORD_OFF))
        fail(parser, ERROR_SYNTAX, "the sound chip of the PCjr and Tandy is not supported");
    add_command(parser, "sound.pitch", gw_expression(parser));
    expect_symbol(parser, ',');
    Node *duration = gw_expression(parser);
    expect_statement_end(parser);
    add_command(parser, "sound.for", duration);
}

static const struct {
    Keyword keyword;
    bool numbered; // when it is switched
} sources[] = {
    [TRAP_KEY] = {KEYWORD_KEY, true},     [TRAP_TIMER] = {KEYWORD_TIMER, false},
    [TRAP_PLAY] = {KEYWORD_PLAY, false},  [TRAP_PEN] = {KEYWORD_PEN, false},
    [TRAP_STRIG] = {KEYWORD_STRIG, true}, [TRAP_COM] = {KEYWORD_COM, true},
};

static TrapSource source_of(Keyword keyword) {
    TrapSource source = TRAP_KEY;
    while (source < TRAP_COM && sources[source].keyword != keyword)
        source++;
    return source;
}

// bracketed = "(" expression ")"
static Node *parse_bracketed(Parser *parser) {
    expect_symbol(parser, '(');
    Node *value = gw_expression(parser);
    expect_symbol(parser, ')');
    return value;
}

static bool at_trap_state(const Parser *parser) {
    return at_keyword(parser, KEYWORD_ON) || at_keyword(parser, KEYWORD_OFF) ||
           at_keyword(parser, KEYWORD_STOP);
}

// switch = (TIMER | PLAY | PEN | STRIG | (KEY | STRIG | COM) bracketed) (ON | OFF | STOP)
static void parse_switch(Parser *parser) {
    TrapSource source = source_of(gw_statement_keyword(parser));
    bool numbered = sources[source].numbered && (source != TRAP_STRIG || at_symbol(parser, '('));
    Node *number = numbered ? parse_bracketed(parser) : make_integer(parser, 0);
    if (!at_trap_state(parser))
        fail_expecting(parser, "ON, OFF or STOP");
    Keyword word = advance(parser)->keyword;
    TrapState state = word == KEYWORD_ON ? TRAP_ON : word == KEYWORD_OFF ? TRAP_OFF : TRAP_STOPPED;
    add_command(parser, "event.switch", make_integer(parser, source), number,
                make_integer(parser, state));
}

// ON (PEN | (TIMER | KEY | PLAY | STRIG | COM) bracketed) GOSUB line
void gw_on_event(Parser *parser) {
    TrapSource source = source_of(advance(parser)->keyword);
    Node *number = source == TRAP_PEN ? make_integer(parser, 0) : parse_bracketed(parser);
    expect_keyword(parser, KEYWORD_GOSUB);
    Node *line = gw_line_number(parser);
    if (source == TRAP_TIMER)
        add_command(parser, "event.timer", number, line);
    else
        add_command(parser, "event.handler", make_integer(parser, source), number, line);
}

// PLAY expression | switch
static void parse_play(Parser *parser) {
    if (at_trap_state(parser)) {
        parse_switch(parser);
        return;
    }
    Node *tune = gw_expression(parser);
    if (at_symbol(parser, ','))
        fail_unsupported(parser, "music in several voices, as on the PCjr and Tandy,");
    add_command(parser, "play.tune", tune);
}

// KEY (ON | OFF | LIST | expression "," expression) | switch
static void parse_key(Parser *parser) {
    if (at_symbol(parser, '(')) {
        parse_switch(parser);
    } else if (at_keyword(parser, KEYWORD_ON) || at_keyword(parser, KEYWORD_OFF)) {
        add_command(parser, "key.line",
                    make_integer(parser, advance(parser)->keyword == KEYWORD_ON));
    } else if (accept_keyword(parser, KEYWORD_LIST)) {
        add_command(parser, "key.list");
    } else {
        Node *call = gw_open_call(parser, "key.define");
        gw_add_argument(parser, call, gw_expression(parser));
        expect_symbol(parser, ',');
        add_action(parser, add_child(parser, call, gw_expression(parser)));
    }
}

const StatementRow gw_device_statements[] = {
    {KEYWORD_LOCATE, parse_locate},   {KEYWORD_CLS, parse_cls},
    {KEYWORD_COLOR, parse_color},     {KEYWORD_SCREEN, parse_screen},
    {KEYWORD_VIEW, parse_view},       {KEYWORD_PALETTE, parse_palette},
    {KEYWORD_KEY, parse_key},         {KEYWORD_TIME, parse_clock},
    {KEYWORD_DATE, parse_clock},      {KEYWORD_SOUND, parse_sound},
    {KEYWORD_PLAY, parse_play},       {KEYWORD_TIMER, parse_switch},
    {KEYWORD_PEN, parse_switch},      {KEYWORD_STRIG, parse_switch},
    {KEYWORD_COM, parse_switch},      {KEYWORD_CIRCLE, parse_graphics},
    {KEYWORD_DRAW, parse_graphics},   {KEYWORD_PAINT, parse_graphics},
    {KEYWORD_PRESET, parse_graphics}, {KEYWORD_PSET, parse_graphics},
    {KEYWORD_WINDOW, parse_graphics}, {KEYWORD_CALL, parse_call},
    {KEYWORD_CALLS, parse_call},      {NO_KEYWORD, NULL},
};
