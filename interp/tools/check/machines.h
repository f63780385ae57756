// Signs that a listing which is valid GW-BASIC was written for another machine, and so does here
// what its author did not mean.
#pragma once

#include "tools/check/checker.h"

// Warns of each kind of sign once, at its first place.
void machines_report_signs(Checker *checker);
