/* What the passes over packed polynomials share. They are assembled for each parameter set. A turn
 * has 32 coefficients, of which each lane has a group of eight. */
#include "helium_fields.inc"
#include "mldsa_params.h"

places  .req q0                     @ the address of each lane's group of coefficients
x       .req q1
y       .req q2

.macro open_coefficients pointer
    lanes_apart places, 32
    vadd.i32 places, places, \pointer
.endm

.macro load_coefficient vector, n
    vldrw.u32 \vector, [places, #4 * \n]
.endm

.macro store_coefficient vector, n
    vstrw.32 \vector, [places, #4 * \n]
.endm

@ As start_runs and end_runs, for a turn that also has coefficients. They take r12 too.
.macro start_groups
    mov r12, #128
    start_runs 8
.endm

.macro end_groups pointers:vararg
    vadd.i32 places, places, r12
    end_runs \pointers
.endm

@ x = constant - x
.macro subtract_from constant
    vneg.s32 x, x
    vadd.i32 x, x, \constant
.endm

@ r0 = limit - the largest lane
.macro room_below limit, vector
    movs r0, #0
    vmaxv.u32 r0, \vector
    subs r0, \limit, r0
.endm
