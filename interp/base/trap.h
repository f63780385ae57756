// What the parser tells the runtime about an event trap.
#pragma once

typedef enum { TRAP_KEY, TRAP_TIMER, TRAP_PLAY, TRAP_PEN, TRAP_STRIG, TRAP_COM } TrapSource;

// A stopped trap remembers its event until it is switched on again.
typedef enum { TRAP_OFF, TRAP_ON, TRAP_STOPPED } TrapState;
