/* Written by `python -m scripts.order common/keccak/order_helium_one.py --sweeps 20000 --seed 0`.
 * Do not edit. A comment gives the place in that source, and the result. */
.macro keccak_helium_one_round
    ldrd r4, r5, [r0, #8]                   @ 2 a b
    ldrd r6, r7, [r0, #0]                   @ 0 a b
    vldrw.u32 q0, [r3, #0]                  @ 18 offsets
    eor.w r6, r6, r7                        @ 1 sum
    vldrw.u32 q1, [r0, #184]                @ 17 row1
    eor.w r7, r6, r4                        @ 3 sum
    ldrd r6, r4, [r0, #16]                  @ 9 a b
    vldrw.u32 q2, [r3, #16]                 @ 27 offsets
    eor.w r7, r7, r5                        @ 4 sum
    vldrw.u32 q3, [r0, q0]                  @ 19 words
    eor.w r5, r7, r8                        @ 5 sum
    vldrw.u32 q4, [r1, q0]                  @ 21 words
    eor.w r7, r6, r4                        @ 10 sum
    vldrw.u32 q5, [r10, q0]                 @ 23 words
    veor q6, q1, q4                         @ 22 parity1
    ldrd r6, r4, [r0, #24]                  @ 11 a b
    vldrw.u32 q7, [r12, q0]                 @ 25 words
    eor.w r7, r7, r6                        @ 12 sum
    eor.w r6, r7, r4                        @ 13 sum
    vldrw.u32 q4, [r0, #168]                @ 8 row0
    veor q0, q4, q3                         @ 20 parity0
    vldrw.u32 q3, [r1, q2]                  @ 30 words
    veor q0, q0, q5                         @ 24 parity0
    vldrw.u32 q5, [r0, q2]                  @ 28 words
    veor q6, q6, q7                         @ 26 parity1
    vldrw.u32 q7, [r3, #32]                 @ 64 offsets
    veor q0, q0, q5                         @ 29 parity0
    vldrw.u32 q5, [r10, q2]                 @ 32 words
    veor q6, q6, q3                         @ 31 parity1
    vldrw.u32 q3, [r12, q2]                 @ 34 words
    veor q2, q0, q5                         @ 33 parity0
    vstrw.32 q2, [sp, #84]                  @ 36
    veor q0, q6, q3                         @ 35 parity1
    vstrw.32 q0, [sp, #108]                 @ 37
    eor.w r7, r6, r9                        @ 14 sum
    str.w r7, [sp, #124]                    @ 16
    str.w r5, [sp, #100]                    @ 7
    str.w r5, [sp, #80]                     @ 6
    ldr.w r4, [sp, #96]                     @ 48 effect
    str.w r7, [sp, #104]                    @ 15
    vldrw.u32 q5, [sp, #112]                @ 40 right1
    vshr.u32 q2, q5, #31                    @ 42 turned
    vldrw.u32 q6, [sp, #88]                 @ 38 right0
    vsli.32 q2, q6, #1                      @ 43 turned
    vldrw.u32 q3, [sp, #80]                 @ 44 left
    vshr.u32 q0, q6, #31                    @ 53 turned
    ldr.w r6, [sp, #84]                     @ 39 right0
    vldrw.u32 q6, [r1, q7]                  @ 66 lanes1
    vsli.32 q0, q5, #1                      @ 54 turned
    vldrw.u32 q5, [sp, #104]                @ 55 left
    veor q5, q5, q0                         @ 56 effect1
    vldrw.u32 q0, [r0, q7]                  @ 65 lanes0
    veor q7, q6, q5                         @ 69 lanes1
    ldr.w r5, [sp, #108]                    @ 41 right1
    veor q6, q3, q2                         @ 45 effect0
    eor.w r7, r4, r6, lsl #1                @ 49 effect
    vldrw.u32 q3, [r3, #48]                 @ 71 across
    veor q2, q4, q6                         @ 68 row0
    vqdmulh.s32 q4, q3, r11                 @ 72 within
    vstrw.32 q6, [sp, #20]                  @ 47
    veor q0, q0, q6                         @ 67 lanes0
    vstrw.32 q6, [sp, #0]                   @ 46
    vshl.u32 q6, q7, q4                     @ 77 own
    ldr.w r4, [sp, #120]                    @ 59 effect
    vstrw.32 q5, [sp, #32]                  @ 57
    eor.w r7, r7, r5, lsr #31               @ 50 effect
    vshl.u32 q4, q0, q4                     @ 75 own
    eor.w r8, r8, r7                        @ 52
    vshl.u32 q7, q7, q3                     @ 73 other0
    str.w r8, [sp, #84]                     @ 81
    vorr q4, q4, q7                         @ 76 diagonal0
    eor.w r4, r4, r5, lsl #1                @ 60 effect
    vshl.u32 q7, q0, q3                     @ 74 other1
    str.w r7, [sp, #16]                     @ 51
    vldrw.u32 q0, [r3, #64]                 @ 104 across
    vshl.u32 q3, q2, q0                     @ 107 other1
    vstrw.32 q4, [sp, #68]                  @ 79
    veor q1, q1, q5                         @ 70 row1
    vstrw.32 q5, [sp, #52]                  @ 58
    vorr q5, q6, q7                         @ 78 diagonal1
    vstrw.32 q4, [sp, #88]                  @ 80
    vqdmulh.s32 q6, q0, r11                 @ 105 within
    vstrw.32 q5, [sp, #92]                  @ 82
    vshl.u32 q7, q1, q6                     @ 110 own
    vstrw.32 q5, [sp, #112]                 @ 83
    vshl.u32 q2, q2, q6                     @ 108 own
    eor.w r5, r4, r6, lsr #31               @ 61 effect
    vldrw.u32 q6, [r3, #80]                 @ 113 offsets
    vshl.u32 q1, q1, q0                     @ 106 other0
    vldrw.u32 q0, [sp, #72]                 @ 86 next
    vorr q7, q7, q3                         @ 111 column0_1
    vldrw.u32 q3, [sp, #76]                 @ 87 after
    vorr q2, q2, q1                         @ 109 column0_0
    str.w r5, [sp, #48]                     @ 62
    vldrw.u32 q1, [r0, q6]                  @ 114 lanes0
    vbic q3, q3, q0                         @ 88 product
    ldrd r7, r4, [sp, #68]                  @ 91 next after
    vldrw.u32 q0, [r1, q6]                  @ 115 lanes1
    eor.w r9, r9, r5                        @ 63
    str.w r9, [sp, #108]                    @ 84
    vldrw.u32 q6, [sp, #4]                  @ 116 effect
    veor q4, q4, q3                         @ 89 new
    ldrd r6, r5, [r2], #8                   @ 85 iota0 iota1
    vldrw.u32 q3, [sp, #100]                @ 96 after
    veor q1, q1, q6                         @ 117 lanes0
    vldrw.u32 q6, [sp, #96]                 @ 95 next
    vbic q3, q3, q6                         @ 97 product
    vldrw.u32 q6, [sp, #36]                 @ 118 effect
    veor q5, q5, q3                         @ 98 new
    vldrw.u32 q3, [r3, #96]                 @ 120 across
    bic.w r4, r4, r7                        @ 92 product
    vstrw.32 q5, [r0, #184]                 @ 99
    veor q5, q0, q6                         @ 119 lanes1
    vstrw.32 q4, [r0, #168]                 @ 90
    vshl.u32 q0, q1, q3                     @ 123 other1
    vqdmulh.s32 q6, q3, r11                 @ 121 within
    vldrw.u32 q4, [r3, #112]                @ 129 offsets
    vshl.u32 q3, q5, q3                     @ 122 other0
    vstrw.32 q2, [sp, #64]                  @ 112
    vshl.u32 q2, q1, q6                     @ 124 own
    eor.w r7, r4, r6                        @ 93 product
    ldrd r4, r6, [sp, #92]                  @ 100 next after
    vldrw.u32 q1, [sp, #40]                 @ 134 effect
    vshl.u32 q5, q5, q6                     @ 126 own
    vldrw.u32 q6, [r0, q4]                  @ 130 lanes0
    vorr q5, q5, q0                         @ 127 column1_1
    vldrw.u32 q0, [sp, #8]                  @ 132 effect
    veor q6, q6, q0                         @ 133 lanes0
    vldrw.u32 q0, [r1, q4]                  @ 131 lanes1
    vorr q4, q2, q3                         @ 125 column1_0
    vldrw.u32 q2, [r3, #128]                @ 136 across
    veor q3, q0, q1                         @ 135 lanes1
    vstrw.32 q4, [sp, #80]                  @ 128
    vshl.u32 q0, q6, q2                     @ 139 other1
    vqdmulh.s32 q1, q2, r11                 @ 137 within
    vshl.u32 q4, q3, q2                     @ 138 other0
    vldrw.u32 q2, [r3, #144]                @ 145 offsets
    vshl.u32 q6, q6, q1                     @ 140 own
    vshl.u32 q3, q3, q1                     @ 142 own
    vldrw.u32 q1, [sp, #44]                 @ 150 effect
    vorr q3, q3, q0                         @ 143 column2_1
    vldrw.u32 q0, [r1, q2]                  @ 147 lanes1
    vorr q6, q6, q4                         @ 141 column2_0
    vldrw.u32 q4, [r0, q2]                  @ 146 lanes0
    veor q2, q0, q1                         @ 151 lanes1
    vldrw.u32 q0, [sp, #12]                 @ 148 effect
    veor q1, q4, q0                         @ 149 lanes0
    vldrw.u32 q4, [r3, #160]                @ 152 across
    vshl.u32 q0, q1, q4                     @ 155 other1
    vstrw.32 q6, [sp, #96]                  @ 144
    vshl.u32 q6, q2, q4                     @ 154 other0
    vqdmulh.s32 q4, q4, r11                 @ 153 within
    vshl.u32 q1, q1, q4                     @ 156 own
    bic.w r6, r6, r4                        @ 101 product
    vorr q1, q1, q6                         @ 157 column3_0
    vldrw.u32 q6, [sp, #48]                 @ 167 effect
    vshl.u32 q2, q2, q4                     @ 158 own
    vldrw.u32 q4, [r3, #176]                @ 161 offsets
    vstrw.32 q1, [sp, #112]                 @ 160
    vldrw.u32 q1, [r1, q4]                  @ 163 lanes1
    vorr q2, q2, q0                         @ 159 column3_1
    vldrw.u32 q0, [r0, q4]                  @ 162 lanes0
    veor q4, q1, q6                         @ 168 lanes1
    vldrw.u32 q1, [sp, #16]                 @ 165 effect
    veor q6, q0, q1                         @ 166 lanes0
    vldrw.u32 q0, [r3, #192]                @ 169 across
    vshl.u32 q1, q4, q0                     @ 171 other0
    vstrw.32 q7, [r0, #16]                  @ 164
    vshl.u32 q7, q6, q0                     @ 172 other1
    vqdmulh.s32 q0, q0, r11                 @ 170 within
    vshl.u32 q4, q4, q0                     @ 175 own
    eor.w r8, r8, r7                        @ 94
    vorr q4, q4, q7                         @ 176 column4_1
    vldrw.u32 q7, [r0, #16]                 @ 177 column0_1
    vshl.u32 q6, q6, q0                     @ 173 own
    vorr q0, q6, q1                         @ 174 column4_0
    vbic q6, q7, q4                         @ 187 product
    vbic q1, q5, q7                         @ 190 product
    veor q1, q4, q1                         @ 191 new
    vstrw.32 q1, [r0, #152]                 @ 192
    veor q1, q2, q6                         @ 188 new
    eor.w r4, r6, r5                        @ 102 product
    vbic q6, q4, q2                         @ 184 product
    vldrw.u32 q4, [sp, #96]                 @ 195 column2_0
    vbic q2, q2, q3                         @ 181 product
    vstrw.32 q1, [r0, #116]                 @ 189
    veor q1, q3, q6                         @ 185 new
    vstrw.32 q1, [r0, #48]                  @ 186
    vbic q6, q3, q5                         @ 178 product
    eor.w r9, r9, r4                        @ 103
    veor q1, q7, q6                         @ 179 new
    vldrw.u32 q3, [sp, #80]                 @ 194 column1_0
    vbic q7, q4, q3                         @ 197 product
    vldrw.u32 q6, [sp, #112]                @ 196 column3_0
    veor q5, q5, q2                         @ 182 new
    vldrw.u32 q2, [sp, #64]                 @ 193 column0_0
    veor q7, q2, q7                         @ 198 new
    vstrw.32 q5, [r0, #84]                  @ 183
    vbic q5, q6, q4                         @ 200 product
    vstrw.32 q7, [r0, #0]                   @ 199
    vbic q7, q2, q0                         @ 206 product
    vstrw.32 q1, [r0, #16]                  @ 180
    vbic q1, q0, q6                         @ 203 product
    veor q5, q3, q5                         @ 201 new
    veor q4, q4, q1                         @ 204 new
    vstrw.32 q5, [r0, #68]                  @ 202
    veor q1, q6, q7                         @ 207 new
    vstrw.32 q4, [r0, #32]                  @ 205
    vbic q5, q3, q2                         @ 209 product
    vstrw.32 q1, [r0, #100]                 @ 208
    veor q6, q0, q5                         @ 210 new
    vstrw.32 q6, [r0, #136]                 @ 211
.endm
