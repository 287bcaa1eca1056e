/* Raises the trigger round a part of a library call, with the library's code as it ships.
 *
 * A landmark is a function that one of the library's objects calls in another. The linker's --wrap
 * sends those calls through a jump of two instructions (landmarks.S), and the jump of the landmark
 * that is awaited makes a detour to the trigger. */
#ifndef WINDOW_H
#define WINDOW_H

#include <stdint.h>

#define WINDOW_CALL 0xFF /* in place of a landmark: the start, or the end, of the whole call */

/* From the call of `first` that follows `passed` others, to the next call of `last`. */
typedef struct {
    uint8_t first, passed, last;
} window;

/* These two go directly round the library call. The second says whether both edges were made. */
void window_begin(window chosen);
int window_end(void);

#endif
