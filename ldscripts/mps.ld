/* Arm's MPS2 AN500 (Cortex-M7) and MPS3 AN547 (Cortex-M55): what both have. */
hal_flash_start = 0x00000000;
hal_flash_size = 512K;
hal_ram_start = 0x20000000;
hal_ram_size = 512K;

INCLUDE sections.ld
