/* The micro:bit's nRF51822. */
hal_flash_start = 0x00000000;
hal_flash_size = 256K;
hal_ram_start = 0x20000000;
hal_ram_size = 16K;

INCLUDE sections.ld
