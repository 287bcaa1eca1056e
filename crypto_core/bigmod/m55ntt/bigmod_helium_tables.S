/* Written by crypto_core/bigmod/m55ntt/tables.py. Do not edit. */

#include "stack_note.inc"

@ For each prime: -q, the quotient of 1, and the pairs of -w^8, w^6, w^3 and w^9.
    .section .rodata.bigmod_helium_forward, "a", %progbits
    .p2align 2
    .global bigmod_helium_forward
    .type bigmod_helium_forward, %object
bigmod_helium_forward:
    .word   -79691761,          27,   -36525018,  -984253302,    29726945,   801063090,    15357285,   413838495,    -4115432,  -110900083
    .word   -42432961,          51,     6162152,   311859468,     2480454,   125532941,   -12643335,  -639864731,    14642907,   741060784
    .size bigmod_helium_forward, . - bigmod_helium_forward

@ The same for 1/w.
    .section .rodata.bigmod_helium_inverse, "a", %progbits
    .p2align 2
    .global bigmod_helium_inverse
    .type bigmod_helium_inverse, %object
bigmod_helium_inverse:
    .word   -79691761,          27,    36525019,   984253329,   -29726945,  -801063090,     4115432,   110900083,   -15357285,  -413838495
    .word   -42432961,          51,    -6162151,  -311859418,    -2480454,  -125532941,   -14642907,  -741060784,    12643335,   639864731
    .size bigmod_helium_inverse, . - bigmod_helium_inverse

@ For each prime: -q, and the pair of zeta^k for each block k.
    .section .rodata.bigmod_helium_twists, "a", %progbits
    .p2align 2
    .global bigmod_helium_twists
    .type bigmod_helium_twists, %object
bigmod_helium_twists:
    .word   -79691761
    .word           1,          27
    .word   -36517109,  -984040175
    .word    38559788,  1039085009
    .word    -6890623,  -185684192
    .word    11496061,   309788649
    .word   -24183736,  -651688166
    .word    15357285,   413838495
    .word    22549695,   607655053
    .word    36525019,   984253329
    .word    -6258353,  -168646176
    .word    34444356,   928184926
    .word    -7159467,  -192928831
    .word    29726945,   801063090
    .word    31209116,   841003705
    .word     3330891,    89758764
    .word   -18598687,  -501185765
    .word    36525018,   984253302
    .word    30258756,   815393999
    .word    -4115432,  -110900083
    .word     -268844,    -7244640
    .word    18230884,   491274440
    .word   -24298909,  -654791776
    .word   -12026394,  -324079731
    .word    38543379,  1038642830
    .word   -42432961
    .word           1,          51
    .word    -1295291,   -65553197
    .word   -20503259, -1037646499
    .word     -179545,    -9086567
    .word   -12036646,  -609160894
    .word   -13894400,  -703179700
    .word   -12643335,  -639864731
    .word     8902340,   450537250
    .word    -6162151,  -311859418
    .word    11467958,   580380245
    .word    -5860352,  -296585715
    .word   -13623819,  -689485905
    .word     2480454,   125532941
    .word   -13234077,  -669761508
    .word    -1887451,   -95521737
    .word   -19187735,  -971069333
    .word    -6162152,  -311859468
    .word    12763249,   645933441
    .word    14642907,   741060784
    .word   -13444274,  -680399338
    .word    14517100,   734693835
    .word      660323,    33418192
    .word    10755884,   544342993
    .word    14342886,   725877064
    .size bigmod_helium_twists, . - bigmod_helium_twists

@ For each part: -q, the pair of the scale, and for each block that of scale * point.
    .section .rodata.bigmod_helium_expansions, "a", %progbits
    .p2align 2
    .global bigmod_helium_expansions
    .type bigmod_helium_expansions, %object
bigmod_helium_expansions:
    .word   -79691761,   -16777196,  -452101367
    .word   -16777196,  -452101367
    .word     3505314,    94459006
    .word     4874225,   131347562
    .word   -30757911,  -828844916
    .word     2789946,    75181717
    .word    -7086980,  -190975497
    .word     5736558,   154585171
    .word    39322004,  1059624728
    .word    19567142,   527283084
    .word   -10592294,  -285434503
    .word      862333,    23237609
    .word    -9611846,  -259014004
    .word    16777196,   452101367
    .word    -3505314,   -94459006
    .word    -4874225,  -131347562
    .word    30757911,   828844916
    .word    -2789946,   -75181717
    .word     7086980,   190975497
    .word    -5736558,  -154585171
    .word   -39322004, -1059624728
    .word   -19567142,  -527283084
    .word    10592294,   285434503
    .word     -862333,   -23237609
    .word     9611846,   259014004
    .word   -42432961,    -9531757,  -482391325
    .word    -9531757,  -482391325
    .word    -5693924,  -288162985
    .word    17516339,   886481893
    .word   -19152090,  -969265381
    .word    -3016503,  -152661768
    .word   -20022273, -1013304348
    .word     9463029,   478913080
    .word    -2523373,  -127705023
    .word     6515254,   329729557
    .word   -14328349,  -725141363
    .word    -8053310,  -407568813
    .word    16628717,   841560358
    .word     9531757,   482391325
    .word     5693924,   288162985
    .word   -17516339,  -886481893
    .word    19152090,   969265381
    .word     3016503,   152661768
    .word    20022273,  1013304348
    .word    -9463029,  -478913080
    .word     2523373,   127705023
    .word    -6515254,  -329729557
    .word    14328349,   725141363
    .word     8053310,   407568813
    .word   -16628717,  -841560358
    .word   -79691761,   -16777196,  -452101367
    .word   -23628241,  -636719035
    .word     1387892,    37400044
    .word   -21429132,  -577458824
    .word   -35451681,  -955329689
    .word   -25712079,  -692872996
    .word   -24111523,  -649742216
    .word    30699438,   827269222
    .word     9720303,   261936635
    .word    -2083838,   -56153961
    .word   -25499415,  -687142260
    .word   -27563191,  -742755603
    .word   -34519777,  -930217324
    .word    23628241,   636719035
    .word    -1387892,   -37400044
    .word    21429132,   577458824
    .word    35451681,   955329689
    .word    25712079,   692872996
    .word    24111523,   649742216
    .word   -30699438,  -827269222
    .word    -9720303,  -261936635
    .word     2083838,    56153961
    .word    25499415,   687142260
    .word    27563191,   742755603
    .word    34519777,   930217324
    .word   -42432961,    -9531757,  -482391325
    .word    19857805,  1004980810
    .word    15560474,   787497801
    .word    20688168,  1047004532
    .word    -9748279,  -493349256
    .word   -20294468, -1027079825
    .word   -16283069,  -824067508
    .word    20982826,  1061916837
    .word    18649596,   943834734
    .word     2280688,   115423012
    .word    10589418,   535918339
    .word      294658,    14912305
    .word   -14035086,  -710299658
    .word   -19857805, -1004980810
    .word   -15560474,  -787497801
    .word   -20688168, -1047004532
    .word     9748279,   493349256
    .word    20294468,  1027079825
    .word    16283069,   824067508
    .word   -20982826, -1061916837
    .word   -18649596,  -943834734
    .word    -2280688,  -115423012
    .word   -10589418,  -535918339
    .word     -294658,   -14912305
    .word    14035086,   710299658
    .size bigmod_helium_expansions, . - bigmod_helium_expansions

@ For each part: q, and 1/q modulo 2^32.
    .section .rodata.bigmod_helium_moduli, "a", %progbits
    .p2align 2
    .global bigmod_helium_moduli
    .type bigmod_helium_moduli, %object
bigmod_helium_moduli:
    .word    79691761,   877728017
    .word    42432961,  -855402943
    .word    79691761,   877728017
    .word    42432961,  -855402943
    .size bigmod_helium_moduli, . - bigmod_helium_moduli

@ For each block k, the pairs of zeta^-k modulo Q1 and Q0.
    .section .rodata.bigmod_helium_untwists, "a", %progbits
    .p2align 2
    .global bigmod_helium_untwists
    .type bigmod_helium_untwists, %object
bigmod_helium_untwists:
    .word           1,          51,           1,          27
    .word   -14342886,  -725877064,   -38543379, -1038642830
    .word   -10755884,  -544342993,    12026394,   324079731
    .word     -660323,   -33418192,    24298909,   654791776
    .word   -14517100,  -734693835,   -18230884,  -491274440
    .word    13444274,   680399338,      268844,     7244640
    .word   -14642907,  -741060784,     4115432,   110900083
    .word   -12763249,  -645933441,   -30258756,  -815393999
    .word     6162152,   311859468,   -36525018,  -984253302
    .word    19187735,   971069333,    18598687,   501185765
    .word     1887451,    95521737,    -3330891,   -89758764
    .word    13234077,   669761508,   -31209116,  -841003705
    .word    -2480454,  -125532941,   -29726945,  -801063090
    .word    13623819,   689485905,     7159467,   192928831
    .word     5860352,   296585715,   -34444356,  -928184926
    .word   -11467958,  -580380245,     6258353,   168646176
    .word     6162151,   311859418,   -36525019,  -984253329
    .word    -8902340,  -450537250,   -22549695,  -607655053
    .word    12643335,   639864731,   -15357285,  -413838495
    .word    13894400,   703179700,    24183736,   651688166
    .word    12036646,   609160894,   -11496061,  -309788649
    .word      179545,     9086567,     6890623,   185684192
    .word    20503259,  1037646499,   -38559788, -1039085009
    .word     1295291,    65553197,    36517109,   984040175
    .size bigmod_helium_untwists, . - bigmod_helium_untwists

@ The same for the factor 2.
    .section .rodata.bigmod_helium_twos, "a", %progbits
    .p2align 2
    .global bigmod_helium_twos
    .type bigmod_helium_twos, %object
bigmod_helium_twos:
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .word           2,         101,           2,          54
    .size bigmod_helium_twos, . - bigmod_helium_twos
