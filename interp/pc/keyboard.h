// The PC's keyboard: the keys that wait in its buffer, and the function keys' texts.
#pragma once

#include "pc/console.h"
#include "pc/keys.h"

// For a source with a real keyboard. A key must be waiting before one is taken. The keys that
// change the speed do not reach a paced program.
void keyboard_press(Console *console, int key);
bool keyboard_has_key(const Keyboard *keyboard);
int keyboard_take_key(Console *console);

// These three concern only the keys that a person has typed ahead.
bool keyboard_has_typed_ahead(Console *console);
void keyboard_discard(Console *console);
// Offers each key to `take`, and removes those that it accepts.
void keyboard_filter(Keyboard *keyboard, bool (*take)(void *context, int key), void *context);

// Asks the source for a key, and tells the views of it. Unless it waits, it may give NO_KEY.
ConsoleStatus keyboard_read(Console *console, bool waits, int *key);
// Waits for one key, without echo. An extended key comes as a NUL and then its scan code.
char keyboard_read_byte(Runtime *runtime);
