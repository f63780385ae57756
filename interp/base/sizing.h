// The ways in which a QBasic array gets its bounds.
#pragma once

typedef enum {
    SIZING_STATIC, // before the run and for good, so ERASE only clears it
    SIZING_ONCE,   // by DIM, which refuses an array that has bounds
    SIZING_AFRESH, // by REDIM, or in each call of a procedure
} Sizing;
