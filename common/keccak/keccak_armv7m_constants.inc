/* Written by common/keccak/tables.py. Do not edit. */

@ One symbol for each column x, with the entry of lane (x, y) in bits 6y to 6y + 5.
@ How far rho turns a lane to the left:
.set .Lrho_0, 0x12a43900  @ 0, 36, 3, 41, 18
.set .Lrho_1, 0x02b4ab01  @ 1, 44, 10, 45, 2
.set .Lrho_2, 0x3d3eb1be  @ 62, 6, 43, 15, 61
.set .Lrho_3, 0x38559ddc  @ 28, 55, 25, 21, 56
.set .Lrho_4, 0x0e22751b  @ 27, 20, 39, 8, 14
@ The left rotation that a lane is still owed in a state that rests turned:
.set .Lresting_0, 0x2a1c1cc0  @ 0, 51, 1, 7, 42
.set .Lresting_1, 0x0e7b202c  @ 44, 0, 50, 30, 14
.set .Lresting_2, 0x132b0f57  @ 23, 61, 48, 10, 19
.set .Lresting_3, 0x23ef4b6c  @ 44, 45, 52, 59, 35
.set .Lresting_4, 0x023cca7a  @ 58, 41, 12, 15, 2

@ The same between two rounds, and the Inheritance of tables.py that leads to it. The
@ last three symbols have the entry of column x in bits 6x to 6x + 5.
#if KECCAK_DENSE
.set .Lbetween_0, 0x3f6e1900  @ 0, 36, 33, 27, 63
.set .Lbetween_1, 0x3f408500  @ 0, 20, 8, 16, 63
.set .Lbetween_2, 0x01012f8e  @ 14, 62, 18, 0, 1
.set .Lbetween_3, 0x3f6c8b00  @ 0, 44, 8, 27, 63
.set .Lbetween_4, 0x3f007500  @ 0, 20, 7, 0, 63
.set .Lkeeps_word_0, 0x00001041  @ 1, 1, 1, 0, 0
.set .Lkeeps_word_1, 0x00001041  @ 1, 1, 1, 0, 0
.set .Lkeeps_word_2, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lkeeps_word_3, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lkeeps_word_4, 0x00001000  @ 0, 0, 1, 0, 0
.set .Lkeeps_after_0, 0x00001000  @ 0, 0, 1, 0, 0
.set .Lkeeps_after_1, 0x00041000  @ 0, 0, 1, 1, 0
.set .Lkeeps_after_2, 0x01041041  @ 1, 1, 1, 1, 1
.set .Lkeeps_after_3, 0x01040001  @ 1, 0, 0, 1, 1
.set .Lkeeps_after_4, 0x01001041  @ 1, 1, 1, 0, 1
.set .Lparity_rows, 0x02001100  @ 0, 4, 1, 0, 2
.set .Lkeeps_right, 0x00041041  @ 1, 1, 1, 1, 0
.set .Leffect_turns, 0x00201fc0  @ 0, 63, 1, 8, 0
#else
.set .Lbetween_0, 0x2a1c1cc0  @ 0, 51, 1, 7, 42
.set .Lbetween_1, 0x0e7b202c  @ 44, 0, 50, 30, 14
.set .Lbetween_2, 0x132b0f57  @ 23, 61, 48, 10, 19
.set .Lbetween_3, 0x23ef4b6c  @ 44, 45, 52, 59, 35
.set .Lbetween_4, 0x023cca7a  @ 58, 41, 12, 15, 2
.set .Lkeeps_word_0, 0x00000001  @ 1, 0, 0, 0, 0
.set .Lkeeps_word_1, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lkeeps_word_2, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lkeeps_word_3, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lkeeps_word_4, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lkeeps_after_0, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lkeeps_after_1, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lkeeps_after_2, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lkeeps_after_3, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lkeeps_after_4, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lparity_rows, 0x00000000  @ 0, 0, 0, 0, 0
.set .Lkeeps_right, 0x00000000  @ 0, 0, 0, 0, 0
.set .Leffect_turns, 0x2c5ec03a  @ 58, 0, 44, 23, 44
#endif

@ The odd half of the constant of round 22, unlike that of rounds 2, 6, 10, 14 and 18.
.set .Liota_22_odd, 0x00008000

@ In order of use: even rounds start with the even half, odd rounds with the odd half.
@ The very last word, the even half of round 23, is zero.
.macro iota_table
    .word 0x00000001, 0x00000000
    .word 0x00000089, 0x00000000
    .word 0x00000000, 0x8000008b
    .word 0x80008080, 0x00000000
    .word 0x00000001, 0x0000008b
    .word 0x00008000, 0x00000001
    .word 0x00000001, 0x80008088
    .word 0x80000082, 0x00000001
    .word 0x00000000, 0x0000000b
    .word 0x0000000a, 0x00000000
    .word 0x00000001, 0x00008082
    .word 0x00008003, 0x00000000
    .word 0x00000001, 0x0000808b
    .word 0x8000000b, 0x00000001
    .word 0x00000001, 0x8000008a
    .word 0x80000081, 0x00000001
    .word 0x00000000, 0x80000081
    .word 0x80000008, 0x00000000
    .word 0x00000000, 0x00000083
    .word 0x80008003, 0x00000000
    .word 0x00000001, 0x80008088
    .word 0x80000088, 0x00000000
    .word 0x00000001, 0x00008000
    .word 0x80008082, 0x00000000
.endm
