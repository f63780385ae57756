// GW-BASIC's statements, by topic. Each table is in the file of its name.
#pragma once

#include "syntax/parser.h"

extern const StatementRow gw_control_statements[], gw_variable_statements[],
    gw_program_statements[], gw_text_statements[], gw_file_statements[], gw_graphics_statements[],
    gw_device_statements[];

// LINE, GET and PUT as they draw, after their keyword. The second returns false if no point
// follows.
void gw_graphics_line(Parser *parser);
bool gw_graphics_picture(Parser *parser);
void gw_assignment(Parser *parser);
// Parses DEF SEG from its second word, if that stands here.
bool gw_def_seg(Parser *parser);
// Reads the items after DATA into the program's list.
void gw_data(Parser *parser);
// RANDOMIZE. Without a seed it asks this question, and gives the answer to that built-in.
void gw_randomize(Parser *parser, const char *question, Keyword builtin);
// Parses a NOISE statement if one stands here.
bool gw_noise(Parser *parser);
// ON TIMER, ON KEY and their siblings, from the keyword that names the event.
void gw_on_event(Parser *parser);
