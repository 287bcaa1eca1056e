/* Routines that return 0 for an argument of 0 alone, and whose winning skips are known. */
#include "asm.inc"

function probe_conditions
    movs r1, #0
    movs r2, #0
    cmp r0, #0                      @ +0x4 wins: the flags of the line above stay
    itete ne
    addne r1, #1                    @ +0x8 wins
    moveq r2, #0
    addne.w r1, r1, #1              @ +0xc wins
    moveq r2, #0
    lsrs r0, r1, #1                 @ one of the two additions is as good as none
    bx lr
end_function probe_conditions

function probe_runs_its_input
    cbz r1, 1f
    adds r0, #1
    movs r1, #0
    b 1f                            @ +0x6 wins
    bx r0
1:  movs r0, r2
    bx lr
end_function probe_runs_its_input
