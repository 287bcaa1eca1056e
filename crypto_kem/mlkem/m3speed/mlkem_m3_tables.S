/* Written by crypto_kem/mlkem/m3speed/tables.py. Do not edit. */

#include "asm.inc"

@ A row for each block of 64 coefficients.
    .section .rodata.mlkem_scaling_twiddles, "a", %progbits
    .p2align 2
    .global mlkem_scaling_twiddles
    .type mlkem_scaling_twiddles, %object
mlkem_scaling_twiddles:
    .word  3342823750,  1283716569,  3200905335,   290287666,  2435836063
    .word   568963826,  4104022520,  1847519726,   603798346,  2435836063
    .word  4258842609,  2330042336,  3482161830,  3021572066,  2435836063
    .word  2849979801,  3007380224,   886345008,  2677097368,  2435836063
    .size mlkem_scaling_twiddles, . - mlkem_scaling_twiddles

@ As twiddles.
    .section .rodata.mlkem_m3_gammas, "a", %progbits
    .p2align 2
    .global mlkem_m3_gammas
    .type mlkem_m3_gammas, %object
mlkem_m3_gammas:
    .word    21932846,  3562152209,   752167598,  3417653460
    .word  2112004044,   932791035,  2951903026,  1419184147
    .word  1817845876,  3434425636,  4233039260,   300609006
    .word   975366559,  2781600928,  3889854730,  3935010590
    .word  2197155093,  2130066388,  3598276897,  2308109490
    .word  2382939200,  1228239371,  1884934581,  3466679821
    .word  1211467195,  2977706374,  3144137969,  3080919767
    .word   945692709,  3015121229,   345764865,   826997308
    .word  2043625172,  2964804700,  2628071007,  4154339049
    .word   483812777,  3288636719,  2696449879,  2122325384
    .word  1371447953,   411563403,  3577634218,   976656727
    .word  2708061386,   723783915,  3181552824,  3346694252
    .word  3617629408,  1408862808,   519937465,  1323711759
    .word  1474661346,  2773859924,  3580214553,  1143088322
    .word  2221668274,  1563682897,  2417773720,  1327582261
    .word  2722253228,  3786641338,  1141798155,  2779020593
    .size mlkem_m3_gammas, . - mlkem_m3_gammas

@ Times -2^32.
    .section .rodata.mlkem_m3_plain_gammas, "a", %progbits
    .p2align 2
    .global mlkem_m3_plain_gammas
    .type mlkem_m3_plain_gammas, %object
mlkem_m3_plain_gammas:
    .word         302,        -495,         174,        1236
    .word       -1076,         507,         306,        -237
    .word        1140,         292,       -1636,        1006
    .word        -865,        -864,       -1270,        1310
    .word        -491,         -44,        1569,        -334
    .word        1088,         267,         693,        -243
    .word        1211,        -122,       -1551,        1495
    .word         293,         589,         257,        1596
    .word         724,          92,         351,        1001
    .word       -1367,          47,       -1449,        1416
    .word        -111,        1163,         -86,        1111
    .word        -310,         -21,        -840,        -916
    .word        1248,         600,         697,          15
    .word        1506,         596,         537,        -318
    .word         434,        1361,        1176,        -715
    .word        1452,         442,        1035,       -1487
    .size mlkem_m3_plain_gammas, . - mlkem_m3_plain_gammas
