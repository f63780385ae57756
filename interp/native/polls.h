// Makes each loop that could run for long test for Ctrl-C, and count towards a poll for events.
//
// A loop needs no test if the ranges show that it ends within some hundredths of a second.
// Recursion needs none here, since real calls test too.
#pragma once

#include "native/graph.h"

void polls_place(Graph *graph);
