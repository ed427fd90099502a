// Runs check.c as a Linux process.
        .globl _start, print
_start: bl check
        mov x8, #93                     // exit
        mov x0, #0
        svc #0

print:  mov x2, x1
        mov x1, x0
        mov x0, #1
        mov x8, #64                     // write
        svc #0
        ret
