// Builds a region's control-flow graph, and finds its loops and the places where the VM may enter
// it. Later it decides which loops must poll for signals.
#pragma once

#include "native/plan.h"

// Without following calls, these are the steps of a routine.
IntList control_flow_reach(const Plan *plan, int first, bool follows_calls);
bool leads_outside(const Plan *plan, const Step *step);
void control_flow_run(Plan *plan);
// Whether a step's machine code may call C.
bool calls_out(const Plan *plan, const Step *step);
// Whether it does so for a Microsoft double, which the processor cannot work with.
bool works_on_packed(const Plan *plan, const Step *step);
// Whether the polls of the loops can stand in for this WATCH.
bool control_flow_skips_watch(const Plan *plan, const Step *step);
// Makes each loop that could run for long test for signals and events. It needs the ranges.
void control_flow_place_polls(Plan *plan);
