/* Written by crypto_kem/mlkem/m4fspeed/tables.py. Do not edit. */

#include "asm.inc"

@ A row for each block of 64 coefficients.
    .section .rodata.mlkem_scaling_twiddles, "a", %progbits
    .p2align 2
    .global mlkem_scaling_twiddles
    .type mlkem_scaling_twiddles, %object
mlkem_scaling_twiddles:
    .word  2733864734,  1906867427,  3200905335,  2675807201,  4261422943
    .word  1980406969,  3260253036,  1847519726,  3504094676,  4261422943
    .word   965045220,  2179092749,  3482161830,  3953072933,  4261422943
    .word  4242070432,  1264364058,   886345008,  2724833562,  4261422943
    .size mlkem_scaling_twiddles, . - mlkem_scaling_twiddles

@ As twiddles.
    .section .rodata.mlkem_m4_gammas, "a", %progbits
    .p2align 2
    .global mlkem_m4_gammas
    .type mlkem_m4_gammas, %object
mlkem_m4_gammas:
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
    .size mlkem_m4_gammas, . - mlkem_m4_gammas

@ As they are.
    .section .rodata.mlkem_m4_plain_gammas, "a", %progbits
    .p2align 2
    .global mlkem_m4_plain_gammas
    .type mlkem_m4_plain_gammas, %object
mlkem_m4_plain_gammas:
    .word          17,        -568,         583,        -680
    .word        1637,         723,       -1041,        1100
    .word        1409,        -667,         -48,         233
    .word         756,       -1173,        -314,        -279
    .word       -1626,        1651,        -540,       -1540
    .word       -1482,         952,        1461,        -642
    .word         939,       -1021,        -892,        -941
    .word         733,        -992,         268,         641
    .word        1584,       -1031,       -1292,        -109
    .word         375,        -780,       -1239,        1645
    .word        1063,         319,        -556,         757
    .word       -1230,         561,        -863,        -735
    .word        -525,        1092,         403,        1026
    .word        1143,       -1179,        -554,         886
    .word       -1607,        1212,       -1455,        1029
    .word       -1219,        -394,         885,       -1175
    .size mlkem_m4_plain_gammas, . - mlkem_m4_plain_gammas
