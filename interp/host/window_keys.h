// SDL's keys as the PC's.
#pragma once

#include "host/library.h"

#if HAS_SDL

#include <SDL2/SDL.h>

enum { KEY_BREAK = 3 }; // Ctrl-C and Ctrl-Break

// By the key's place, whatever the layout. 0 if the PC has no such key.
int window_keys_scan_code(SDL_Keysym pressed);
// NO_KEY for a key that gives nothing, and for one that gives a printable character.
int window_keys_key(SDL_Keysym pressed);

#endif
