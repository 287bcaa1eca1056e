/* With SABER_WATCHDOG defined as the name of a function, the library calls that function before
 * each Keccak permutation, and between products of big integers. Without it, this costs nothing. */
#ifndef SABER_WATCHDOG_H
#define SABER_WATCHDOG_H

#ifdef SABER_WATCHDOG
void SABER_WATCHDOG(void);
#define SABER_FEED_WATCHDOG() SABER_WATCHDOG()
#else
#define SABER_FEED_WATCHDOG() ((void)0)
#endif

#endif
