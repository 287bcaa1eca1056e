/* For a scheme that has no calls beyond those of its kind. */
#include "calls.h"

const call_list further_calls = {NULL, 0};
