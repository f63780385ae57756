// GW-BASIC's statements for the screen, the keys, the clock, sound and event traps.
#include "base/trap.h"
#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"

static void expect_operand(Parser *parser) {
    if (at_statement_end(parser))
        fail(parser, ERROR_MISSING_OPERAND, "expected a value, but the statement ends");
}

// arguments = [expression] {"," [expression]}
// Stops after `limit` of them, and a comma after the last. Says whether it ended on a comma.
static bool parse_arguments(Parser *parser, Node *call, int limit) {
    bool after_comma = false;
    for (int count = 0; count < limit && !at_statement_end(parser); count++) {
        gw_add_argument(parser, call, gw_optional_expression(parser));
        if (!(after_comma = accept_symbol(parser, ',')))
            break;
    }
    return after_comma;
}

// LOCATE arguments | CLS [expression] [","]
static void parse_locate_or_cls(Parser *parser) {
    Node *call = gw_open_call(parser, statement_keyword(parser));
    parse_arguments(parser, call, call->keyword == KEYWORD_CLS ? 1 : 5);
    expect_statement_end(parser);
    add_action(parser, call);
}

// COLOR arguments
static void parse_color(Parser *parser) {
    Node *call = gw_open_call(parser, KEYWORD_COLOR);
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
    Node *call = gw_open_call(parser, HIDDEN_SCREEN_MODE);
    expect_operand(parser);
    if (parse_arguments(parser, call, 4))
        expect_operand(parser);
    add_action(parser, call);
}

// (CIRCLE | DRAW | PAINT | PRESET | PSET | VIEW | WINDOW) anything
static noreturn void parse_graphics(Parser *parser) {
    const char *name = keywords[statement_keyword(parser)].text;
    fail_unsupported(parser, arena_format(&parser->program->nodes, "graphics (%s)", name));
}

// (CALL | CALLS) variable anything
static void parse_call(Parser *parser) {
    gw_variable(parser);
    fail_unsupported(parser, "machine code (CALL)");
}

// VIEW PRINT [expression TO expression]
static void parse_view(Parser *parser) {
    if (!accept_keyword(parser, KEYWORD_PRINT))
        parse_graphics(parser);
    Node *call = gw_open_call(parser, HIDDEN_VIEW_PRINT);
    add_action(parser, gw_add_arguments(parser, call, at_statement_end(parser) ? "" : "ete"));
}

// PALETTE [expression "," expression]
static void parse_palette(Parser *parser) {
    if (at_keyword(parser, KEYWORD_USING))
        fail_unsupported(parser, "PALETTE USING");
    Node *call = gw_open_call(parser, KEYWORD_PALETTE);
    add_action(parser, gw_add_arguments(parser, call, at_statement_end(parser) ? "" : "e,e"));
}

// (TIME$ | DATE$) "=" expression
static void parse_clock(Parser *parser) {
    Keyword name = statement_keyword(parser) == KEYWORD_TIME ? HIDDEN_TIME_SET : HIDDEN_DATE_SET;
    expect_symbol(parser, '=');
    add_command(parser, name, parse_expression(parser));
}

// SOUND expression "," expression
static void parse_sound(Parser *parser) {
    if (at_keyword(parser, KEYWORD_ON) || at_keyword(parser, KEYWORD_OFF))
        fail(parser, ERROR_SYNTAX, "the sound chip of the PCjr and Tandy is not supported");
    add_command(parser, HIDDEN_SOUND_PITCH, parse_expression(parser));
    expect_symbol(parser, ',');
    Node *duration = parse_expression(parser);
    expect_statement_end(parser);
    add_command(parser, HIDDEN_SOUND_FOR, duration);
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
    Node *value = parse_expression(parser);
    expect_symbol(parser, ')');
    return value;
}

static bool at_trap_state(const Parser *parser) {
    return KEYWORD_IS_ONE_OF(peek(parser)->keyword, KEYWORD_ON, KEYWORD_OFF, KEYWORD_STOP);
}

// switch = (TIMER | PLAY | PEN | STRIG | (KEY | STRIG | COM) bracketed) (ON | OFF | STOP)
static void parse_switch(Parser *parser) {
    TrapSource source = source_of(statement_keyword(parser));
    bool numbered = sources[source].numbered && (source != TRAP_STRIG || at_symbol(parser, '('));
    Node *number = numbered ? parse_bracketed(parser) : make_integer(parser, 0);
    if (!at_trap_state(parser))
        fail_expecting(parser, "ON, OFF or STOP");
    Keyword word = advance(parser)->keyword;
    TrapState state = word == KEYWORD_ON ? TRAP_ON : word == KEYWORD_OFF ? TRAP_OFF : TRAP_STOPPED;
    add_command(parser, HIDDEN_EVENT_SWITCH, make_integer(parser, source), number,
                make_integer(parser, state));
}

// ON (PEN | (TIMER | KEY | PLAY | STRIG | COM) bracketed) GOSUB line
void gw_on_event(Parser *parser) {
    TrapSource source = source_of(advance(parser)->keyword);
    Node *number = source == TRAP_PEN ? make_integer(parser, 0) : parse_bracketed(parser);
    expect_keyword(parser, KEYWORD_GOSUB);
    Node *line = gw_line_number(parser);
    if (source == TRAP_TIMER)
        add_command(parser, HIDDEN_EVENT_TIMER, number, line);
    else
        add_command(parser, HIDDEN_EVENT_HANDLER, make_integer(parser, source), number, line);
}

// PLAY expression | switch
static void parse_play(Parser *parser) {
    if (at_trap_state(parser)) {
        parse_switch(parser);
        return;
    }
    Node *tune = parse_expression(parser);
    if (at_symbol(parser, ','))
        fail_unsupported(parser, "music in several voices, as on the PCjr and Tandy,");
    add_command(parser, HIDDEN_PLAY_TUNE, tune);
}

// KEY (ON | OFF | LIST | expression "," expression) | switch
static void parse_key(Parser *parser) {
    if (at_symbol(parser, '(')) {
        parse_switch(parser);
    } else if (at_keyword(parser, KEYWORD_ON) || at_keyword(parser, KEYWORD_OFF)) {
        add_command(parser, HIDDEN_KEY_LINE,
                    make_integer(parser, advance(parser)->keyword == KEYWORD_ON));
    } else if (accept_keyword(parser, KEYWORD_LIST)) {
        add_command(parser, HIDDEN_KEY_LIST);
    } else {
        add_action(parser,
                   gw_add_arguments(parser, gw_open_call(parser, HIDDEN_KEY_DEFINE), "e,e"));
    }
}

const StatementRow gw_device_statements[] = {
    {KEYWORD_LOCATE, parse_locate_or_cls},
    {KEYWORD_CLS, parse_locate_or_cls},
    {KEYWORD_COLOR, parse_color},
    {KEYWORD_SCREEN, parse_screen},
    {KEYWORD_VIEW, parse_view},
    {KEYWORD_PALETTE, parse_palette},
    {KEYWORD_KEY, parse_key},
    {KEYWORD_TIME, parse_clock},
    {KEYWORD_DATE, parse_clock},
    {KEYWORD_SOUND, parse_sound},
    {KEYWORD_PLAY, parse_play},
    {KEYWORD_TIMER, parse_switch},
    {KEYWORD_PEN, parse_switch},
    {KEYWORD_STRIG, parse_switch},
    {KEYWORD_COM, parse_switch},
    {KEYWORD_CIRCLE, parse_graphics},
    {KEYWORD_DRAW, parse_graphics},
    {KEYWORD_PAINT, parse_graphics},
    {KEYWORD_PRESET, parse_graphics},
    {KEYWORD_PSET, parse_graphics},
    {KEYWORD_WINDOW, parse_graphics},
    {KEYWORD_CALL, parse_call},
    {KEYWORD_CALLS, parse_call},
    {0},
};
