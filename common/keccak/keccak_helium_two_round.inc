/* Written by `python -m scripts.order common/keccak/order_helium_two.py --sweeps 20000 --seed 0`.
 * Do not edit. A comment gives the place in that source, and the result. */
.macro keccak_helium_two_round
    vldrw.u32 q0, [r0, #0]                  @ 0 parity0
    vldrw.u32 q1, [r0, #160]                @ 3 lane
    vldrw.u32 q2, [r0, #80]                 @ 1 lane
    veor q3, q0, q2                         @ 2 parity0
    vldrw.u32 q4, [r0, #144]                @ 24 lane
    veor q5, q3, q1                         @ 4 parity0
    vldrw.u32 q6, [r0, #64]                 @ 23 parity4
    veor q7, q6, q4                         @ 25 parity4
    vldrw.u32 q0, [r0, #224]                @ 26 lane
    veor q2, q7, q0                         @ 27 parity4
    vldrw.u32 q3, [r0, #240]                @ 5 lane
    veor q1, q5, q3                         @ 6 parity0
    vldrw.u32 q6, [r0, #304]                @ 28 lane
    veor q4, q2, q6                         @ 29 parity4
    vldrw.u32 q7, [r0, #384]                @ 30 lane
    veor q0, q4, q7                         @ 31 parity4
    vldrw.u32 q5, [r0, #48]                 @ 51 parity3
    vrev64.32 q3, q0                        @ 32 swapped
    vldrw.u32 q2, [r0, #320]                @ 7 lane
    vshr.u32 q6, q3, #31                    @ 33 turned
    vldrw.u32 q4, [r0, #128]                @ 52 lane
    veor q7, q5, q4                         @ 53 parity3
    vldrw.u32 q3, [r0, #112]                @ 10 lane
    veor q5, q1, q2                         @ 8 parity0
    vldrw.u32 q4, [r0, #208]                @ 54 lane
    veor q1, q7, q4                         @ 55 parity3
    vldrw.u32 q2, [r0, #288]                @ 56 lane
    veor q7, q1, q2                         @ 57 parity3
    vldrw.u32 q4, [r0, #368]                @ 58 lane
    veor q1, q7, q4                         @ 59 parity3
    vldrw.u32 q2, [r0, #32]                 @ 9 parity2
    veor q7, q2, q3                         @ 11 parity2
    vldrw.u32 q4, [r0, #192]                @ 12 lane
    vrev64.32 q2, q1                        @ 60 swapped
    vldrw.u32 q3, [r0, #352]                @ 16 lane
    veor q7, q7, q4                         @ 13 parity2
    vldrw.u32 q4, [r0, #272]                @ 14 lane
    veor q7, q7, q4                         @ 15 parity2
    vldrw.u32 q4, [r0, #96]                 @ 38 lane
    veor q7, q7, q3                         @ 17 parity2
    vmla.s32 q6, q0, r5                     @ 34 turned
    vshr.u32 q3, q2, #31                    @ 61 turned
    vldrw.u32 q2, [r0, #16]                 @ 37 parity1
    veor q2, q2, q4                         @ 39 parity1
    vldrw.u32 q4, [r0, #176]                @ 40 lane
    veor q2, q2, q4                         @ 41 parity1
    vldrw.u32 q4, [r0, #256]                @ 42 lane
    veor q2, q2, q4                         @ 43 parity1
    vldrw.u32 q4, [r0, #336]                @ 44 lane
    veor q2, q2, q4                         @ 45 parity1
    vrev64.32 q4, q2                        @ 46 swapped
    vmla.s32 q3, q1, r5                     @ 62 turned
    vshr.u32 q4, q4, #31                    @ 47 turned
    mov.w r3, #2097152                      @ 87 power
    veor q3, q2, q3                         @ 63 effect2
    vmla.s32 q4, q2, r5                     @ 48 turned
    vrev64.32 q2, q7                        @ 18 swapped
    vstrw.32 q3, [sp, #32]                  @ 64
    vshr.u32 q2, q2, #31                    @ 19 turned
    vmla.s32 q2, q7, r5                     @ 20 turned
    veor q7, q7, q6                         @ 35 effect3
    vldrw.u32 q6, [r0, #288]                @ 83 lane
    veor q2, q5, q2                         @ 21 effect1
    veor q0, q0, q4                         @ 49 effect0
    vstrw.32 q7, [sp, #48]                  @ 36
    vrev64.32 q4, q5                        @ 65 swapped
    vstrw.32 q2, [sp, #16]                  @ 22
    vshr.u32 q4, q4, #31                    @ 66 turned
    vmla.s32 q4, q5, r5                     @ 67 turned
    veor q5, q6, q7                         @ 84 lane
    mov.w r4, #2048                         @ 81 power
    vrev64.32 q6, q5                        @ 85 swapped
    vldrw.u32 q7, [r0, #96]                 @ 72 lane
    veor q7, q7, q2                         @ 73 lane
    vldrw.u32 q2, [r0, #192]                @ 77 lane
    vshr.u32 q6, q6, #11                    @ 86 b3
    veor q1, q1, q4                         @ 68 effect4
    vldrw.u32 q4, [r0, #0]                  @ 70 lane
    veor q2, q2, q3                         @ 78 lane
    vmla.s32 q6, q5, r3                     @ 88 b3
    vrev64.32 q3, q7                        @ 74 swapped
    vldrw.u32 q5, [r0, #384]                @ 89 lane
    veor q5, q5, q1                         @ 90 lane
    vstrw.32 q0, [sp, #0]                   @ 50
    vshr.u32 q7, q7, #20                    @ 75 b1
    vmla.s32 q7, q3, r10                    @ 76 b1
    veor q3, q4, q0                         @ 71 b0
    vstrw.32 q1, [sp, #64]                  @ 69
    vrev64.32 q4, q2                        @ 79 swapped
    mov.w r3, #16384                        @ 93 power
    vrev64.32 q0, q5                        @ 91 swapped
    vldrw.u32 q1, [r0, #144]                @ 118 lane
    vshr.u32 q0, q0, #18                    @ 92 b4
    vmla.s32 q0, q5, r3                     @ 94 b4
    vshr.u32 q5, q2, #21                    @ 80 b2
    vbic q2, q7, q3                         @ 109 product
    veor q2, q0, q2                         @ 110 new
    vmla.s32 q5, q4, r4                     @ 82 b2
    vbic q4, q3, q0                         @ 106 product
    vstrw.32 q2, [r1, #64]                  @ 111
    vbic q2, q0, q6                         @ 103 product
    mov.w r3, #8                            @ 130 power
    veor q0, q5, q2                         @ 104 new
    vstrw.32 q0, [r1, #32]                  @ 105
    vbic q2, q5, q7                         @ 95 product
    veor q0, q3, q2                         @ 96 new
    vldrw.u32 q3, [sp, #64]                 @ 119 effect4
    vbic q2, q6, q5                         @ 100 product
    vldrw.u32 q5, [sp, #48]                 @ 113 effect3
    veor q1, q1, q3                         @ 120 lane
    vldrw.u32 q3, [r0, #48]                 @ 112 lane
    veor q7, q7, q2                         @ 101 new
    vstrw.32 q7, [r1, #16]                  @ 102
    vrev64.32 q2, q1                        @ 121 swapped
    mov.w r4, #1048576                      @ 123 power
    vshr.u32 q7, q2, #12                    @ 122 b1
    vldrw.u32 q2, [r0, #352]                @ 139 lane
    veor q6, q6, q4                         @ 107 new
    vldrw.u32 q4, [sp, #32]                 @ 140 effect2
    veor q3, q3, q5                         @ 114 lane
    vldrw.u32 q5, [r0, #256]                @ 132 lane
    veor q2, q2, q4                         @ 141 lane
    vldrw.u32 q4, [r2], #16                 @ 97 iota
    veor q0, q0, q4                         @ 98 new
    vstrw.32 q0, [r1, #0]                   @ 99
    vrev64.32 q4, q2                        @ 142 swapped
    vmla.s32 q7, q1, r4                     @ 124 b1
    vrev64.32 q0, q3                        @ 115 swapped
    vstrw.32 q6, [r1, #48]                  @ 108
    vshr.u32 q1, q0, #4                     @ 116 b0
    vmla.s32 q1, q3, r7                     @ 117 b0
    vshr.u32 q6, q2, #3                     @ 143 b4
    vldrw.u32 q0, [sp, #16]                 @ 133 effect1
    vbic q3, q7, q1                         @ 158 product
    vldrw.u32 q2, [sp, #0]                  @ 126 effect0
    veor q5, q5, q0                         @ 134 lane
    vldrw.u32 q0, [r0, #160]                @ 125 lane
    veor q0, q0, q2                         @ 127 lane
    mov.w r4, #536870912                    @ 144 power
    vrev64.32 q2, q5                        @ 135 swapped
    vmla.s32 q6, q4, r4                     @ 145 b4
    vrev64.32 q4, q0                        @ 128 swapped
    vshr.u32 q4, q4, #29                    @ 129 b2
    vmla.s32 q4, q0, r3                     @ 131 b2
    vshr.u32 q0, q5, #19                    @ 136 b3
    mov.w r4, #8192                         @ 137 power
    vbic q5, q4, q7                         @ 146 product
    vmla.s32 q0, q2, r4                     @ 138 b3
    veor q2, q6, q3                         @ 159 new
    vldrw.u32 q3, [r0, #112]                @ 167 lane
    veor q5, q1, q5                         @ 147 new
    vstrw.32 q5, [r1, #80]                  @ 148
    vbic q5, q6, q0                         @ 152 product
    vstrw.32 q2, [r1, #144]                 @ 160
    veor q2, q4, q5                         @ 153 new
    vstrw.32 q2, [r1, #112]                 @ 154
    vbic q5, q0, q4                         @ 149 product
    mov.w r3, #262144                       @ 192 power
    vbic q2, q1, q6                         @ 155 product
    vldrw.u32 q4, [sp, #32]                 @ 168 effect2
    veor q1, q3, q4                         @ 169 lane
    vldrw.u32 q6, [sp, #0]                  @ 188 effect0
    vrev64.32 q3, q1                        @ 170 swapped
    vldrw.u32 q4, [r0, #208]                @ 173 lane
    veor q7, q7, q5                         @ 150 new
    vldrw.u32 q5, [sp, #48]                 @ 174 effect3
    veor q4, q4, q5                         @ 175 lane
    vldrw.u32 q5, [r0, #320]                @ 187 lane
    veor q0, q0, q2                         @ 156 new
    vstrw.32 q0, [r1, #128]                 @ 157
    veor q2, q5, q6                         @ 189 lane
    mov.w r4, #33554432                     @ 178 power
    vrev64.32 q0, q2                        @ 190 swapped
    vstrw.32 q7, [r1, #96]                  @ 151
    vshr.u32 q5, q3, #26                    @ 171 b1
    vmla.s32 q5, q1, r11                    @ 172 b1
    vshr.u32 q6, q0, #14                    @ 191 b4
    vldrw.u32 q7, [r0, #16]                 @ 161 lane
    vrev64.32 q3, q4                        @ 176 swapped
    vldrw.u32 q1, [sp, #64]                 @ 181 effect4
    vshr.u32 q0, q3, #7                     @ 177 b2
    vldrw.u32 q3, [sp, #16]                 @ 162 effect1
    veor q7, q7, q3                         @ 163 lane
    vldrw.u32 q3, [r0, #304]                @ 180 lane
    veor q3, q3, q1                         @ 182 lane
    vrev64.32 q1, q7                        @ 164 swapped
    vmla.s32 q6, q2, r3                     @ 193 b4
    vrev64.32 q2, q3                        @ 183 swapped
    vmla.s32 q0, q4, r4                     @ 179 b2
    vshr.u32 q4, q1, #31                    @ 165 b0
    vmla.s32 q4, q7, r5                     @ 166 b0
    vbic q1, q0, q5                         @ 194 product
    vldrw.u32 q7, [sp, #16]                 @ 222 effect1
    veor q1, q4, q1                         @ 195 new
    vstrw.32 q1, [r1, #160]                 @ 196
    vbic q1, q5, q4                         @ 206 product
    mov.w r3, #256                          @ 185 power
    vshr.u32 q2, q2, #24                    @ 184 b3
    vmla.s32 q2, q3, r3                     @ 186 b3
    veor q3, q6, q1                         @ 207 new
    vstrw.32 q3, [r1, #224]                 @ 208
    vbic q1, q2, q0                         @ 197 product
    mov.w r4, #16777216                     @ 240 power
    vbic q3, q4, q6                         @ 203 product
    vldrw.u32 q4, [r0, #176]                @ 221 lane
    veor q4, q4, q7                         @ 223 lane
    mov.w r3, #1024                         @ 226 power
    veor q7, q5, q1                         @ 198 new
    vldrw.u32 q5, [sp, #0]                  @ 216 effect0
    veor q1, q2, q3                         @ 204 new
    vldrw.u32 q3, [r0, #64]                 @ 209 lane
    vbic q6, q6, q2                         @ 200 product
    vldrw.u32 q2, [sp, #64]                 @ 210 effect4
    veor q0, q0, q6                         @ 201 new
    vldrw.u32 q6, [r0, #80]                 @ 215 lane
    veor q6, q6, q5                         @ 217 lane
    vldrw.u32 q5, [sp, #32]                 @ 229 effect2
    veor q3, q3, q2                         @ 211 lane
    vstrw.32 q0, [r1, #192]                 @ 202
    vrev64.32 q2, q4                        @ 224 swapped
    vstrw.32 q7, [r1, #176]                 @ 199
    vshr.u32 q0, q6, #28                    @ 219 b1
    vrev64.32 q7, q6                        @ 218 swapped
    vmla.s32 q0, q7, r9                     @ 220 b1
    vshr.u32 q6, q2, #22                    @ 225 b2
    vmla.s32 q6, q4, r3                     @ 227 b2
    vrev64.32 q7, q3                        @ 212 swapped
    vldrw.u32 q2, [r0, #272]                @ 228 lane
    vshr.u32 q4, q7, #5                     @ 213 b0
    vmla.s32 q4, q3, r8                     @ 214 b0
    veor q7, q2, q5                         @ 230 lane
    vldrw.u32 q3, [sp, #48]                 @ 236 effect3
    vrev64.32 q2, q7                        @ 231 swapped
    vldrw.u32 q5, [r0, #368]                @ 235 lane
    veor q5, q5, q3                         @ 237 lane
    vstrw.32 q1, [r1, #208]                 @ 205
    vrev64.32 q3, q5                        @ 238 swapped
    mov.w r3, #32768                        @ 233 power
    vshr.u32 q1, q5, #8                     @ 239 b4
    vmla.s32 q1, q3, r4                     @ 241 b4
    vshr.u32 q5, q2, #17                    @ 232 b3
    vmla.s32 q5, q7, r3                     @ 234 b3
    vbic q3, q4, q1                         @ 251 product
    vldrw.u32 q2, [r0, #224]                @ 269 lane
    veor q7, q5, q3                         @ 252 new
    vstrw.32 q7, [r1, #288]                 @ 253
    vbic q3, q0, q4                         @ 254 product
    mov.w r4, #128                          @ 274 power
    veor q7, q1, q3                         @ 255 new
    vldrw.u32 q3, [r0, #32]                 @ 257 lane
    vbic q1, q1, q5                         @ 248 product
    vstrw.32 q7, [r1, #304]                 @ 256
    veor q7, q6, q1                         @ 249 new
    vstrw.32 q7, [r1, #272]                 @ 250
    vbic q1, q5, q6                         @ 245 product
    mov.w r3, #512                          @ 281 power
    veor q7, q0, q1                         @ 246 new
    vldrw.u32 q5, [sp, #32]                 @ 258 effect2
    veor q1, q3, q5                         @ 259 lane
    vldrw.u32 q3, [r0, #336]                @ 283 lane
    vbic q5, q6, q0                         @ 242 product
    vldrw.u32 q6, [sp, #16]                 @ 284 effect1
    veor q0, q3, q6                         @ 285 lane
    veor q3, q4, q5                         @ 243 new
    vldrw.u32 q6, [sp, #64]                 @ 270 effect4
    vrev64.32 q4, q1                        @ 260 swapped
    vldrw.u32 q5, [sp, #0]                  @ 277 effect0
    veor q2, q2, q6                         @ 271 lane
    vldrw.u32 q6, [r0, #240]                @ 276 lane
    vshr.u32 q1, q1, #2                     @ 261 b0
    vstrw.32 q7, [r1, #256]                 @ 247
    veor q7, q6, q5                         @ 278 lane
    vmla.s32 q1, q4, r6                     @ 262 b0
    vshr.u32 q6, q2, #25                    @ 273 b2
    vldrw.u32 q5, [r0, #128]                @ 263 lane
    vrev64.32 q4, q2                        @ 272 swapped
    vmla.s32 q6, q4, r4                     @ 275 b2
    vrev64.32 q2, q0                        @ 286 swapped
    vldrw.u32 q4, [sp, #48]                 @ 264 effect3
    veor q5, q5, q4                         @ 265 lane
    vshr.u32 q4, q5, #9                     @ 267 b1
    vstrw.32 q3, [r1, #240]                 @ 244
    vrev64.32 q3, q5                        @ 266 swapped
    vmla.s32 q4, q3, r12                    @ 268 b1
    vshr.u32 q5, q2, #30                    @ 287 b4
    mov.w r4, #4                            @ 288 power
    vshr.u32 q3, q7, #23                    @ 280 b3
    vrev64.32 q2, q7                        @ 279 swapped
    vmla.s32 q5, q0, r4                     @ 289 b4
    vbic q7, q4, q1                         @ 302 product
    veor q0, q5, q7                         @ 303 new
    vmla.s32 q3, q2, r3                     @ 282 b3
    vbic q7, q1, q5                         @ 299 product
    vbic q2, q6, q4                         @ 290 product
    vbic q5, q5, q3                         @ 296 product
    veor q1, q1, q2                         @ 291 new
    vstrw.32 q1, [r1, #320]                 @ 292
    veor q2, q3, q7                         @ 300 new
    vstrw.32 q0, [r1, #384]                 @ 304
    veor q1, q6, q5                         @ 297 new
    vstrw.32 q1, [r1, #352]                 @ 298
    vbic q7, q3, q6                         @ 293 product
    vstrw.32 q2, [r1, #368]                 @ 301
    veor q0, q4, q7                         @ 294 new
    vstrw.32 q0, [r1, #336]                 @ 295
.endm
