# Runs check.c on a bare machine. The BIOS loads the first sector of the disk, which turns on
# 64-bit mode and AVX-512, and reads the program from the sectors after it. See bochs.ld.

        .set PageMap, 0x1000
        .set PageDirectories, 0x2000
        .set Stack, 0x80000
        .set Disk, 0x1f0
        .set Console, 0xe9
        .set PowerSwitch, 0x8900

        .section .boot, "ax"
        .globl _start
        .code16
_start: cli
        cld
        pushw $0
        pop %ds
        pushw $0
        pop %es
        mov $0x2401, %ax                # Addresses do not wrap at 1 MiB.
        int $0x15
        cli

        mov $PageMap, %di               # One page of 1 GiB maps every address to itself.
        mov $0x2000, %cx
        xor %al, %al
        rep stosb
        movw $PageDirectories | 0x03, PageMap
        movw $0x83, PageDirectories
        mov $PageMap, %eax
        mov %eax, %cr3

        mov $1 << 5 | 1 << 9 | 1 << 18, %eax    # PAE, OSFXSR and OSXSAVE
        mov %eax, %cr4
        mov $0xc0000080, %ecx                   # EFER.LME
        mov $1 << 8, %eax
        xor %edx, %edx
        wrmsr
        lgdt segments
        lidt no_handlers                        # Any fault ends the run.
        mov $1 << 31 | 1 << 1 | 1, %eax         # PG, MP and PE
        mov %eax, %cr0
        ljmp $code - segments, $start64

        .code64
start64:
        mov $Stack, %esp
        xor %ecx, %ecx
        xor %edx, %edx
        mov $0xe7, %eax                 # The x87, SSE, AVX and AVX-512 state.
        xsetbv

        mov $ProgramStart, %edi
        mov $0xe0000001, %ebx           # Sector 1 of the first drive.
read_run:
        mov $Disk + 2, %dx
        xor %al, %al                    # 256 sectors
        out %al, %dx
        mov $4, %ecx
1:      inc %dx
        mov %bl, %al
        out %al, %dx
        ror $8, %ebx
        loop 1b
        inc %dx
        mov $0x20, %al                  # READ SECTORS
        out %al, %dx
        lea 256(%rbx), %esi
await_sector:
        mov $Disk + 7, %dx
        in %dx, %al
        test $0x08, %al                 # DRQ
        jz await_sector
        mov $Disk, %dx
        mov $512 / 4, %ecx
        rep insl
        inc %ebx
        cmp %esi, %ebx
        jne await_sector
        cmp $ProgramEnd, %edi
        jb read_run

        mov $check, %eax
        call *%rax
        mov $power_off, %esi
        mov $segments - power_off, %ecx
        mov $PowerSwitch, %dx
        rep outsb

power_off:
        .ascii "Shutdown"
segments:                               # The unused first entry describes the table.
        .word 15
        .long segments
        .word 0
code:   .quad 1 << 43 | 1 << 44 | 1 << 47 | 1 << 53
no_handlers:
        .zero 6
        .org 510
        .byte 0x55, 0xaa

        .text
        .globl print
print:  mov %rsi, %rcx
        mov %rdi, %rsi
        mov $Console, %dx
        rep outsb
        ret
