#include "pc/events.h"

#include "base/process.h"
#include "base/trap.h"
#include "pc/hardware.h"
#include "pc/keyboard.h"
#include "runtime/builtins.h"

// Keys 1 to 10 are the function keys, 11 to 14 the arrows, and the rest the program's choice.
enum { FIRST_ARROW = 11, FIRST_CHOSEN = 15, LAST_KEY = 25 };
// An event's id comes from id_of_key, or is one of these. Lower ones go first. Recordings hold ids.
enum { NEVER = 0, TIMER_EVENT = 21, PLAY_EVENT, FIRST_BUTTON = LAST_KEY + 3, EVENT_COUNT = 32 };
enum { CONTROL_SHIFT = 4, ALT_SHIFT = 8, LONGEST_STRIDE = 64 };

static const double BRISK_STRIDE = 1e-4; // seconds

// Sets of events are bits, by id.
struct Events {
    uint32_t armed, on, handled, happened, held;
    int handlers[EVENT_COUNT];
    struct {
        int shifts, scan_code;
    } chosen[LAST_KEY + 1];
    double interval, due;  // of the timer
    int low_notes, notes;  // ON PLAY fires when the notes left fall below low_notes
    int64_t begun;         // notes
    int stride, countdown; // statements from one look at the world to the next
    double last_look;
};

static uint32_t bit(int id) {
    return 1U << id;
}

static int id_of_key(int number) {
    return number < TIMER_EVENT ? number : number + 2;
}

static void assign(uint32_t *set, int id, bool member) {
    *set = member ? *set | bit(id) : *set & ~bit(id);
}

Events *events_new(void) {
    return allocate(1, sizeof(Events));
}

void events_reset(Events *events) {
    *events = (Events){0};
}

// STRIG ON also stands in programs that only poll, so a button counts once it has a handler.
static unsigned trapped_buttons(const Events *events) {
    return (events->armed & events->handled) >> FIRST_BUTTON;
}

bool events_armed(const Events *events) {
    return events->armed & (bit(FIRST_BUTTON) - 1) || trapped_buttons(events);
}

void events_define_key(Events *events, int number, int shifts, int scan_code) {
    if (number < FIRST_CHOSEN || number > LAST_KEY)
        return;
    events->chosen[number].shifts = shifts;
    events->chosen[number].scan_code = scan_code;
}

// A terminal does not tell of Shift or the lock keys, so those do not count.
static bool is_key(const Events *events, int number, int key) {
    static const int arrows[] = {KEY_UP, KEY_LEFT, KEY_RIGHT, KEY_DOWN};
    if (number < FIRST_CHOSEN)
        return key == (number < FIRST_ARROW ? KEY_F1 + number - 1 : arrows[number - FIRST_ARROW]);
    bool is_control = key < ' ' && key != '\b' && key != '\t' && key != '\r' && key != KEY_ESCAPE;
    bool is_alt = key > KEY_BACK_TAB && key < KEY_F1;
    int shifts = is_control ? CONTROL_SHIFT : is_alt ? ALT_SHIFT : 0;
    return key_scan_code(key) && events->chosen[number].scan_code == key_scan_code(key) &&
           (events->chosen[number].shifts & (CONTROL_SHIFT | ALT_SHIFT)) == shifts;
}

static bool trap_key(void *context, int key) {
    Events *events = context;
    for (int number = 1; number <= LAST_KEY; number++)
        if (events->armed & bit(id_of_key(number)) && is_key(events, number, key)) {
            events->happened |= bit(id_of_key(number));
            return true;
        }
    return false;
}

void events_collect_input(Runtime *runtime) {
    Events *events = runtime->events;
    Console *console = runtime->console;
    console_collect_keys(console);
    if (!events->armed)
        return;
    keyboard_filter(&console->keyboard, trap_key, events);
    events->happened |= (console->controls.presses & trapped_buttons(events)) << FIRST_BUTTON;
    console->controls.presses &= ~trapped_buttons(events);
}

static void look_at_timer(Runtime *runtime) {
    Events *events = runtime->events;
    if (!(events->armed & bit(TIMER_EVENT)) || !events->interval)
        return;
    double now = clock_elapsed(runtime->clock);
    if (now + 1e-6 < events->due) // the repeatable clock's twentieths are not exact
        return;
    events->happened |= bit(TIMER_EVENT);
    events->due = (now - events->due < events->interval ? events->due : now) + events->interval;
}

// Every note passes through the queue, even one that begins at once.
static void look_at_music(Runtime *runtime) {
    Events *events = runtime->events;
    int notes = sound_notes_left(runtime, 0);
    int64_t begun = (int64_t)runtime->hardware->sound.voices[0].count - notes;
    if (notes < events->low_notes && notes + begun - events->begun >= events->low_notes &&
        !clock_is_repeatable(runtime->clock))
        events->happened |= bit(PLAY_EVENT);
    events->notes = notes;
    events->begun = begun;
}

// Reading the real clock costs as much as many statements, so a brisk program looks less often.
static void look(Runtime *runtime) {
    Events *events = runtime->events;
    double now = process_seconds();
    bool is_brisk = now - events->last_look < BRISK_STRIDE;
    events->stride = is_brisk ? events->stride + (events->stride < LONGEST_STRIDE) : 0;
    events->countdown = events->stride;
    events->last_look = now;
    look_at_timer(runtime);
    if (events->armed & bit(PLAY_EVENT))
        look_at_music(runtime);
    if (events->armed & ~(bit(TIMER_EVENT) | bit(PLAY_EVENT)))
        events_collect_input(runtime);
}

static uint32_t ready_events(const Runtime *runtime) {
    const Events *events = runtime->events;
    return runtime->in_handler ? 0
                               : events->happened & events->on & events->handled & ~events->held;
}

bool events_are_ready(Runtime *runtime) {
    look(runtime);
    return ready_events(runtime);
}

int events_poll(Runtime *runtime, int *statement) {
    Events *events = runtime->events;
    if (!events_armed(events))
        return -1;
    if (events->countdown-- <= 0)
        look(runtime);
    else if (runtime->options.clock)
        look_at_timer(runtime);
    uint32_t ready = ready_events(runtime);
    int id = ready ? __builtin_ctz(ready) : NEVER;
    id = (int)clock_observe(runtime->clock, OBSERVE_TRAP, id);
    if (id == NEVER || !(events->handled & bit(id)))
        return -1;
    events->happened &= ~bit(id);
    events->held |= bit(id);
    runtime_wake(runtime);
    *statement = events->handlers[id];
    return id;
}

void events_return(Runtime *runtime, int id) {
    runtime->events->held &= ~bit(id);
}

bool events_expected(Runtime *runtime) {
    Events *events = runtime->events;
    uint32_t live = events->on & events->handled & ~events->held;
    events->countdown = 0;
    return (live & bit(TIMER_EVENT) && !clock_is_repeatable(runtime->clock)) ||
           (live & bit(PLAY_EVENT) && events->notes) ||
           (events_armed(events) && runtime->console->source.has_keyboard);
}

// QBasic has five more keys to choose. Its F11 and F12 are 30 and 31, and are never trapped.
static int key_event(Runtime *runtime, int number, int first) {
    bool has_more = runtime->dialect->extended_keys;
    return has_more && (number == 30 || number == 31)
               ? NEVER
               : id_of_key(
                     runtime_require(runtime, number, first, has_more ? LAST_KEY : 20, "the key"));
}

static int event_id(Runtime *runtime, TrapSource source, int number) {
    switch (source) {
    case TRAP_KEY: return key_event(runtime, number, 0);
    case TRAP_TIMER: return TIMER_EVENT;
    case TRAP_PLAY: return PLAY_EVENT;
    case TRAP_STRIG: return FIRST_BUTTON + runtime_require(runtime, number, 0, 6, "the button") / 2;
    case TRAP_COM: runtime_require(runtime, number, 1, 2, "the port"); return NEVER;
    default: return NEVER;
    }
}

static void restart_timer(Runtime *runtime) {
    runtime->events->due = clock_elapsed(runtime->clock) + runtime->events->interval;
}

// source, number, state
BUILTIN(switch_trap) {
    Events *events = runtime->events;
    int id = event_id(runtime, args[0].integer, args[1].integer);
    TrapState state = args[2].integer;
    if (id == NEVER)
        return;
    if (id == TIMER_EVENT && !(events->armed & bit(id)))
        restart_timer(runtime);
    if (id == PLAY_EVENT && !(events->armed & bit(id)))
        look_at_music(runtime); // what has been played so far does not count
    if (id >= FIRST_BUTTON && events->handled & ~events->armed & bit(id)) // nor an earlier press
        runtime->console->controls.presses &= ~bit(id - FIRST_BUTTON);
    if (state == TRAP_OFF || !(events->armed & bit(id)))
        events->happened &= ~bit(id);
    assign(&events->armed, id, state != TRAP_OFF);
    assign(&events->on, id, state == TRAP_ON);
    if (state == TRAP_ON) // even inside its own handler, which may never return
        events_return(runtime, id);
}

static void set_handler(Events *events, int id, int statement) {
    events->handlers[id] = statement;
    assign(&events->handled, id, statement >= 0);
}

// source, number, handler
BUILTIN(on_event) {
    int number = args[1].integer, id = event_id(runtime, args[0].integer, number);
    if (args[0].integer == TRAP_KEY)
        key_event(runtime, number, 1);
    if (id == PLAY_EVENT)
        runtime->events->low_notes = runtime_require(runtime, number, 1, NOTE_LIMIT, "the count");
    set_handler(runtime->events, id, args[2].integer);
}

// seconds, handler
BUILTIN(on_timer) {
    if (args[0].single <= 0 || args[0].single > 86400)
        runtime_raise(runtime, ERROR_ILLEGAL_CALL, "the interval must be from 1 to 86400 seconds");
    runtime->events->interval = args[0].single;
    restart_timer(runtime);
    set_handler(runtime->events, TIMER_EVENT, args[1].integer);
}

const Builtin event_builtins[] = {
    {HIDDEN_EVENT_SWITCH, FAMILY_GW, ":ibi", switch_trap},
    {HIDDEN_EVENT_HANDLER, FAMILY_GW, ":ibi", on_event},
    {HIDDEN_EVENT_TIMER, FAMILY_GW, ":fi", on_timer},
    {0},
};
