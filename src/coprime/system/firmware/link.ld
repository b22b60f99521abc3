/* SPDX-License-Identifier: Apache-2.0 */
INCLUDE regions.ld
ENTRY(start)

SECTIONS {
  .text : {
    KEEP(*(.text.start))
    *(.text .text.* .rodata .rodata.* .srodata .srodata.*)
  } > rom
  .data : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.* COMMON) } > sram
  /DISCARD/ : { *(.eh_frame .note.*) }
}

ASSERT(SIZEOF(.data) == 0, "start.S prepares no variables")
stack_top = ORIGIN(sram) + LENGTH(sram);
