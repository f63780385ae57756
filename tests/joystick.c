// Preloaded into typein by the window's tests, this plugs two of SDL's virtual joysticks in.
// It obeys orders of four bytes from the pipe "joystick": 'a' for an axis or 'b' for a button, the
// stick, the axis or button, and the value.
#include <SDL2/SDL.h>
#include <pthread.h>
#include <signal.h>

static void *obey(void *unused) {
    FILE *orders = fopen("joystick", "rb"); // the test opens its end once there is a window
    SDL_Joystick *sticks[2];
    for (int i = 0; i < 2; i++)
        sticks[i] = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 2, 2, 0));
    for (signed char order[4]; fread(order, sizeof order, 1, orders);)
        if (order[0] == 'a')
            SDL_JoystickSetVirtualAxis(sticks[order[1]], order[2], (Sint16)(order[3] * 258));
        else
            SDL_JoystickSetVirtualButton(sticks[order[1]], order[2], (Uint8)order[3]);
    fclose(orders);
    return unused;
}

// The thread must not take typein's signals.
__attribute__((constructor)) static void start(void) {
    sigset_t all, before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_create(&thread, NULL, obey, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
