// Where a run of a numbered listing can go, and the jumps and loops that lead nowhere.
#pragma once

#include "tools/check/checker.h"

typedef bool FlowBarrier(const Node *action, const void *context);
// Follows every way on from a statement, up to a barrier or a number of statements.
void flow_search(Checker *checker, int start, int limit, FlowBarrier *stops, const void *context);
// Whether the latest search came to a statement.
bool flow_reached(const Checker *checker, int statement);
// The first statement that some run could avoid, by a jump or an error trap before it.
int flow_first_branch(const Checker *checker);

bool flow_is_missing_line(const Checker *checker, const CodeFault *fault);
void flow_report_lines(Checker *checker);

void flow_report_loops(Checker *checker);
