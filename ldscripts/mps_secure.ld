/* Arm's MPS2 AN505 (Cortex-M33), at the addresses of the secure state, in which it starts. */
hal_flash_start = 0x10000000;
hal_flash_size = 512K;
hal_ram_start = 0x38000000;
hal_ram_size = 512K;

INCLUDE sections.ld
