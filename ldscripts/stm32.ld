/* STM32F407VG and STM32F207ZG. Only SRAM1 is used: the other banks have other timing. */
hal_flash_start = 0x08000000;
hal_flash_size = 1024K;
hal_ram_start = 0x20000000;
hal_ram_size = 112K;

INCLUDE sections.ld
