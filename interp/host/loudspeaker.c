#include "host/loudspeaker.h"

#include <math.h>
#include <signal.h>

#include "host/host_display.h"
#include "host/library.h"
#include "pc/synthesiser.h"

#if HAS_SDL
#include <SDL2/SDL.h>
// clang-format off
#define IMPORTS(X) \
    X(SDL_SetHint) X(SDL_InitSubSystem) X(SDL_QuitSubSystem) X(SDL_OpenAudioDevice) \
    X(SDL_PauseAudioDevice) X(SDL_CloseAudioDevice) X(SDL_LockAudioDevice) X(SDL_UnlockAudioDevice)
// clang-format on
#endif

static const double LAG = 0.05, LONGEST_LAG = 0.25, LONGEST_PLAY_OUT = 20; // seconds

struct Loudspeaker {
    Host *host;
    Synthesiser synthesiser;
    bool was_tried;
    unsigned device; // 0 unless it is open
#if HAS_SDL
    struct {
        IMPORTS(LIBRARY_POINTER)
    } sdl;
#endif
};

#if HAS_SDL
static void fill(void *synthesiser, Uint8 *bytes, int length) {
    synthesiser_render(synthesiser, (int16_t *)bytes, length / (int)sizeof(int16_t));
}

// Returns what is wrong, or NULL.
static const char *open_device(Loudspeaker *speaker) {
    if (!library_load(SDL_LIBRARY, IMPORTS(LIBRARY_NAME), &speaker->sdl))
        return SDL_MISSING;
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = 1,
                            .samples = 512,
                            .callback = fill,
                            .userdata = &speaker->synthesiser};
    speaker->sdl.SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (!speaker->sdl.SDL_InitSubSystem(SDL_INIT_AUDIO) &&
        !(speaker->device = speaker->sdl.SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0)))
        speaker->sdl.SDL_QuitSubSystem(SDL_INIT_AUDIO);
    if (speaker->device)
        speaker->sdl.SDL_PauseAudioDevice(speaker->device, 0);
    return speaker->device ? NULL : "there is no sound device";
}

static void set_locked(Loudspeaker *speaker, bool locked) {
    (locked ? speaker->sdl.SDL_LockAudioDevice
            : speaker->sdl.SDL_UnlockAudioDevice)(speaker->device);
}

static void close_device(Loudspeaker *speaker) {
    speaker->sdl.SDL_CloseAudioDevice(speaker->device);
    speaker->sdl.SDL_QuitSubSystem(SDL_INIT_AUDIO);
}
#else
#define open_device(speaker) SDL_MISSING
#define set_locked(speaker, locked) (void)0
#define close_device(speaker) (void)0
#endif

// The sound libraries' threads must not take the signals that are meant to end our waits.
static void start(Loudspeaker *speaker) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    int errors = library_silence();
    const char *trouble = open_device(speaker);
    library_unsilence(errors);
    sigprocmask(SIG_SETMASK, &before, NULL);
    speaker->was_tried = true;
    if (trouble)
        host_notice(speaker->host, "the run is silent: %s", trouble);
}

static bool play(void *context, const Note *note, double now) {
    Loudspeaker *speaker = context;
    Synthesiser *synthesiser = &speaker->synthesiser;
    if (!speaker->was_tried && note->hertz)
        start(speaker);
    if (!speaker->device)
        return false;
    set_locked(speaker, true);
    // The device has a clock of its own, and stands still while the process is stopped.
    if (synthesiser->time > now || synthesiser->time < now - LONGEST_LAG)
        synthesiser->time = now - LAG;
    synthesiser_add(synthesiser, note);
    set_locked(speaker, false);
    return true;
}

static void cut(void *context, double now) {
    Loudspeaker *speaker = context;
    if (!speaker->device)
        return;
    set_locked(speaker, true);
    synthesiser_cut(&speaker->synthesiser, now);
    set_locked(speaker, false);
}

Loudspeaker *loudspeaker_new(Host *host) {
    Loudspeaker *speaker = allocate(1, sizeof *speaker);
    speaker->host = host;
    return speaker;
}

Listener loudspeaker_listener(Loudspeaker *loudspeaker) {
    return (Listener){loudspeaker, play, cut, .is_offline = false};
}

void loudspeaker_free(Loudspeaker *loudspeaker) {
    if (loudspeaker && loudspeaker->device) {
        Synthesiser *synthesiser = &loudspeaker->synthesiser;
        set_locked(loudspeaker, true);
        double left = synthesiser_end(synthesiser, true) - synthesiser->time;
        set_locked(loudspeaker, false);
        if (left > 0 && !loudspeaker->host->final_signal)
            host_sleep(loudspeaker->host, fmin(left + LAG, LONGEST_PLAY_OUT));
        close_device(loudspeaker);
        synthesiser_free(synthesiser);
    }
    free(loudspeaker);
}
