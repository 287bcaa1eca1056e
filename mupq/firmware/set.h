/* The parameter set of an image, under names that every scheme shares. mk/images.inc defines the
 * scheme's header and the set's prefixes. */
#ifndef HARNESS_SET_H
#define HARNESS_SET_H

#include HARNESS_HEADER

#define PASTE(prefix, name) prefix##_##name
#define PREFIXED(prefix, name) PASTE(prefix, name)
#define SET_CALL(name) PREFIXED(HARNESS_PREFIX, name)
#define SET_SIZE(name) PREFIXED(HARNESS_MACRO_PREFIX, name)

#endif
