/* A disk image: the boot sector, and then the program that it reads to 1 MiB. */
OUTPUT_FORMAT(binary)
SECTIONS {
  .boot 0x7c00 : AT(0) { *(.boot) }
  .program 0x100000 : AT(512) {
    ProgramStart = .;
    *(.text .text.* .rodata .rodata.* .data .data.* .bss .bss.*)
    ProgramEnd = .;
  }
  /DISCARD/ : { *(*) }
}
