// A listener that plays through SDL2, which is loaded at the first note that is no rest.
//
// SDL's thread draws samples from a synthesiser, whose time trails the timeline a little, so that
// a note is known before it is due. Without a device, the user is told so once.
#pragma once

#include "host/host.h"
#include "pc/sound.h"

typedef struct Loudspeaker Loudspeaker;

Loudspeaker *loudspeaker_new(Host *host);
Listener loudspeaker_listener(Loudspeaker *loudspeaker);
// Lets the last notes be heard first, unless a signal comes. Accepts NULL.
void loudspeaker_free(Loudspeaker *loudspeaker);
