/* Written by common/keccak/tables_words.py. Do not edit. */

@ A symbol for each half and row y, with column x in bits 6x to 6x + 5.

@ The turn of a word between two rounds.
.set .Lturn_0_0, 0x00014000  @ 0, 0, 20, 0, 0
.set .Lturn_0_1, 0x00080280  @ 0, 10, 0, 2, 0
.set .Lturn_0_2, 0x0350950d  @ 13, 20, 9, 20, 3
.set .Lturn_0_3, 0x1031948c  @ 12, 18, 25, 12, 16
.set .Lturn_0_4, 0x004c0113  @ 19, 4, 0, 19, 0
.set .Lturn_1_0, 0x1e79e79e  @ 30, 30, 30, 30, 30
.set .Lturn_1_1, 0x1e21e20e  @ 14, 8, 30, 8, 30
.set .Lturn_1_2, 0x1f000000  @ 0, 0, 0, 0, 31
.set .Lturn_1_3, 0x1c01c00d  @ 13, 0, 28, 0, 28
.set .Lturn_1_4, 0x1d001016  @ 22, 0, 1, 0, 29

@ That of the word which pi brings here.
.set .Lbefore_chi_0_0, 0x072d4000  @ 0, 0, 20, 11, 7
.set .Lbefore_chi_0_1, 0x005c0282  @ 2, 10, 0, 23, 0
.set .Lbefore_chi_0_2, 0x0950d0df  @ 31, 3, 13, 20, 9
.set .Lbefore_chi_0_3, 0x1011948c  @ 12, 18, 25, 4, 16
.set .Lbefore_chi_0_4, 0x004d3113  @ 19, 4, 19, 19, 0
.set .Lbefore_chi_1_0, 0x0479e79e  @ 30, 30, 30, 30, 4
.set .Lbefore_chi_1_1, 0x1e20e20e  @ 14, 8, 14, 8, 30
.set .Lbefore_chi_1_2, 0x1f000040  @ 0, 1, 0, 0, 31
.set .Lbefore_chi_1_3, 0x1c00500d  @ 13, 0, 5, 0, 28
.set .Lbefore_chi_1_4, 0x0101675d  @ 29, 29, 22, 0, 1

@ Whether a word keeps its turn in theta.
.set .Lkeeps_own_0_0, 0x01001041  @ 1, 1, 1, 0, 1
.set .Lkeeps_own_0_1, 0x00040040  @ 0, 1, 0, 1, 0
.set .Lkeeps_own_0_2, 0x01001041  @ 1, 1, 1, 0, 1
.set .Lkeeps_own_0_3, 0x01001041  @ 1, 1, 1, 0, 1
.set .Lkeeps_own_0_4, 0x01000000  @ 0, 0, 0, 0, 1
.set .Lkeeps_own_1_0, 0x00001041  @ 1, 1, 1, 0, 0
.set .Lkeeps_own_1_1, 0x00041041  @ 1, 1, 1, 1, 0
.set .Lkeeps_own_1_2, 0x01000040  @ 0, 1, 0, 0, 1
.set .Lkeeps_own_1_3, 0x01001040  @ 0, 1, 1, 0, 1
.set .Lkeeps_own_1_4, 0x01041041  @ 1, 1, 1, 1, 1

@ How many words a round reads before it.
.set .Lread_as_0_0, 0x1e50aa00  @ 0, 40, 10, 20, 30
.set .Lread_as_0_1, 0x15686050  @ 16, 1, 6, 26, 21
.set .Lread_as_0_2, 0x1baaf465  @ 37, 17, 47, 42, 27
.set .Lread_as_0_3, 0x08c2199c  @ 28, 38, 33, 48, 8
.set .Lread_as_0_4, 0x044e7389  @ 9, 14, 39, 19, 4
.set .Lread_as_1_0, 0x0f8d916d  @ 45, 5, 25, 35, 15
.set .Lread_as_1_1, 0x242e9b9f  @ 31, 46, 41, 11, 36
.set .Lread_as_1_2, 0x0c1c2816  @ 22, 32, 2, 7, 12
.set .Lread_as_1_3, 0x2b0d25cd  @ 13, 23, 18, 3, 43
.set .Lread_as_1_4, 0x3189876c  @ 44, 29, 24, 34, 49

@ The turn of a parity.
.set .Lparity_0_0, 0x00014013  @ 19, 0, 20, 0, 0
.set .Lparity_1_0, 0x1e79e780  @ 0, 30, 30, 30, 30

@ The turn of an effect.
.set .Leffect_0_0, 0x005007c0  @ 0, 31, 0, 20, 0
.set .Leffect_1_0, 0x1e01e01e  @ 30, 0, 30, 0, 30

@ The odd half of each round's constant, turned, and the even half of the next.
.set .Lno_more_rounds, 2
.macro iota_pairs
    .word 0x00000000, 0
    .word 0x00000224, 0
    .word 0x0000022e, 0
    .word 0x00020202, 1
    .word 0x0000022c, 1
    .word 0x00020000, 1
    .word 0x00020222, 1
    .word 0x0000020a, 0
    .word 0x0000002c, 0
    .word 0x00000028, 1
    .word 0x00020208, 0
    .word 0x0002000c, 1
    .word 0x0002022c, 1
    .word 0x0000002e, 1
    .word 0x0000022a, 1
    .word 0x00000206, 0
    .word 0x00000206, 0
    .word 0x00000022, 0
    .word 0x0000020c, 0
    .word 0x0002000e, 1
    .word 0x00020222, 0
    .word 0x00000222, 1
    .word 0x00020000, 0
    .word 0x0002020a, 2
.endm
