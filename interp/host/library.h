// Readline, SDL2 and libpng are optional. Their headers are used when building, and each is loaded
// at its first use, since linking it would slow every start.
//
// A module lists what it needs once, and makes a structure and a list of names from that:
//
//     #define IMPORTS(X) X(SDL_Init) X(SDL_Quit)
//     struct { IMPORTS(LIBRARY_POINTER) } sdl;
//     if (library_load(SDL_LIBRARY, IMPORTS(LIBRARY_NAME), &sdl)) sdl.SDL_Init(0);
#pragma once

#include <stdbool.h>

#define LIBRARY_POINTER(name) __typeof__(name) *name;
#define LIBRARY_NAME(name) #name "\0"

#if __has_include(<SDL2/SDL.h>) && !defined(NO_SDL)
#define HAS_SDL 1
#define SDL_MISSING "SDL2 is missing: install libsdl2-2.0-0"
#else
#define HAS_SDL 0
#define SDL_MISSING "SDL2 is missing: install libsdl2-dev and build again"
#endif
#define SDL_LIBRARY "SDL2-2.0", 0

#if __has_include(<png.h>) && !defined(NO_PNG)
#define HAS_PNG 1
#define PNG_MISSING "libpng is missing: install libpng16-16"
#else
#define HAS_PNG 0
#define PNG_MISSING "libpng is missing: install libpng-dev and build again"
#endif

// Fills a structure that starts with one pointer for each name. False if anything is missing.
bool library_load(const char *library, int version, const char *names, void *pointers);

// As they start, the libraries behind SDL would print their troubles over the screen. The first of
// these makes standard error lead nowhere, and returns what the second needs to undo that.
int library_silence(void);
void library_unsilence(int errors);
