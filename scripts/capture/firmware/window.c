#include "window.h"

#include "hal.h"

typedef void landmark(void);

/* landmarks.S */
extern landmark *const window_functions[];
extern landmark *window_jumps[];
landmark window_detour;
landmark *window_reached(landmark **jump);

static window current;
static enum { BEFORE, WITHIN, AFTER } phase;

static void await(uint8_t number) {
    if (number != WINDOW_CALL) {
        window_jumps[number] = window_detour;
    }
}

static void forget(uint8_t number) {
    if (number != WINDOW_CALL) {
        window_jumps[number] = window_functions[number];
    }
}

static void rise(void) {
    forget(current.first);
    await(current.last);
    phase = WITHIN;
    hal_trigger(1);
}

static void fall(void) {
    hal_trigger(0);
    forget(current.last);
    phase = AFTER;
}

/* Gives the function that the library meant to call. */
landmark *window_reached(landmark **jump) {
    if (phase == WITHIN) {
        fall();
    } else if (current.passed-- == 0) {
        rise();
    }
    return window_functions[jump - window_jumps];
}

void window_begin(window chosen) {
    current = chosen;
    phase = BEFORE;
    if (current.first == WINDOW_CALL) {
        rise();
    } else {
        await(current.first);
    }
}

int window_end(void) {
    int whole = phase == (current.last == WINDOW_CALL ? WITHIN : AFTER);
    fall();
    forget(current.first);
    return whole;
}
