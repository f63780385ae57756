// GW-BASIC's statements for the keys, the clock, sound and event traps.
#include "base/trap.h"
#include "syntax/microsoft/gw_expression.h"
#include "syntax/microsoft/gw_statements.h"

// (CALL | CALLS) variable anything
static void parse_call(Parser *parser) {
    gw_variable(parser);
    fail_unsupported(parser, "machine code (CALL)");
}

// (TIME$ | DATE$) "=" expression
static void parse_clock(Parser *parser) {
    Keyword name = statement_keyword(parser) == KEYWORD_TIME ? HIDDEN_TIME_SET : HIDDEN_DATE_SET;
    expect_symbol(parser, '=');
    add_command(parser, name, parse_expression(parser));
}

static bool has_sound_chip(const Parser *parser) {
    return parser_dialect(parser)->sound_chip;
}

// The PCjr chooses among its speakers with ON and OFF. Here there is only one.
static bool accept_speaker_switch(Parser *parser) {
    return has_sound_chip(parser) &&
           (accept_keyword(parser, KEYWORD_ON) || accept_keyword(parser, KEYWORD_OFF));
}

// voices = {"," [expression]}, two at most
static Node *add_chip_arguments(Parser *parser, Node *call) {
    for (int i = 0; i < 2 && has_sound_chip(parser) && accept_symbol(parser, ','); i++)
        add_child(parser, call, gw_optional_expression(parser));
    return call;
}

// BEEP [ON | OFF]
static void parse_beep(Parser *parser) {
    if (!accept_speaker_switch(parser))
        add_command(parser, KEYWORD_BEEP);
}

// SOUND (ON | OFF | expression "," expression voices)
static void parse_sound(Parser *parser) {
    if (accept_speaker_switch(parser))
        return;
    add_command(parser, HIDDEN_SOUND_PITCH, parse_expression(parser));
    expect_symbol(parser, ',');
    Node *duration = parse_expression(parser);
    Node *call = add_child(parser, make_call(parser, HIDDEN_SOUND_FOR), duration);
    add_chip_arguments(parser, call);
    expect_statement_end(parser);
    add_action(parser, call);
}

// NOISE expression "," expression "," expression
// The word is not reserved. An assignment has "=" behind the name, or behind its subscripts.
bool gw_noise(Parser *parser) {
    if (!has_sound_chip(parser) || !at_word(parser, "NOISE") ||
        peek_past_brackets(parser, 1)->symbol == '=')
        return false;
    advance(parser);
    add_action(parser, gw_add_arguments(parser, gw_open_call(parser, HIDDEN_SOUND_NOISE), "e,e,e"));
    return true;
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
static void add_bracketed(Parser *parser, Node *call, bool is_there) {
    if (is_there)
        gw_add_arguments(parser, call, "(e)");
    else
        add_child(parser, call, make_integer(parser, 0));
}

static bool at_trap_state(const Parser *parser) {
    return KEYWORD_IS_ONE_OF(peek(parser)->keyword, KEYWORD_ON, KEYWORD_OFF, KEYWORD_STOP);
}

// switch = (TIMER | PLAY | PEN | STRIG | (KEY | STRIG | COM) bracketed) (ON | OFF | STOP)
static void parse_switch(Parser *parser) {
    TrapSource source = source_of(statement_keyword(parser));
    bool numbered = sources[source].numbered && (source != TRAP_STRIG || at_symbol(parser, '('));
    Node *call = gw_open_call(parser, HIDDEN_EVENT_SWITCH);
    add_child(parser, call, make_integer(parser, source));
    add_bracketed(parser, call, numbered);
    if (!at_trap_state(parser))
        fail_expecting(parser, "ON, OFF or STOP");
    Keyword word = advance(parser)->keyword;
    TrapState state = word == KEYWORD_ON ? TRAP_ON : word == KEYWORD_OFF ? TRAP_OFF : TRAP_STOPPED;
    add_child(parser, call, make_integer(parser, state));
    add_action(parser, call);
}

// ON (PEN | (TIMER | KEY | PLAY | STRIG | COM) bracketed) GOSUB line
void gw_on_event(Parser *parser) {
    TrapSource source = source_of(advance(parser)->keyword);
    Node *call =
        gw_open_call(parser, source == TRAP_TIMER ? HIDDEN_EVENT_TIMER : HIDDEN_EVENT_HANDLER);
    if (source != TRAP_TIMER)
        add_child(parser, call, make_integer(parser, source));
    add_bracketed(parser, call, source != TRAP_PEN);
    expect_keyword(parser, KEYWORD_GOSUB);
    add_child(parser, call, gw_line_number(parser));
    add_action(parser, call);
}

// PLAY [expression] voices | switch
static void parse_play(Parser *parser) {
    if (at_trap_state(parser)) {
        parse_switch(parser);
        return;
    }
    bool is_left_out = has_sound_chip(parser) && at_symbol(parser, ',');
    Node *tune = gw_expression_if(parser, !is_left_out);
    Node *call = add_child(parser, make_call(parser, HIDDEN_PLAY_TUNE), tune);
    add_action(parser, add_chip_arguments(parser, call));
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
    {KEYWORD_KEY, parse_key},
    {KEYWORD_TIME, parse_clock},
    {KEYWORD_DATE, parse_clock},
    {KEYWORD_BEEP, parse_beep},
    {KEYWORD_SOUND, parse_sound},
    {KEYWORD_PLAY, parse_play},
    {KEYWORD_TIMER, parse_switch},
    {KEYWORD_PEN, parse_switch},
    {KEYWORD_STRIG, parse_switch},
    {KEYWORD_COM, parse_switch},
    {KEYWORD_CALL, parse_call},
    {KEYWORD_CALLS, parse_call},
    {0},
};
