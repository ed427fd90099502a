# Runs check.c as a Linux process.
        .globl _start, print
_start: call check
        mov $60, %eax                   # exit
        xor %edi, %edi
        syscall

print:  mov %rsi, %rdx
        mov %rdi, %rsi
        mov $1, %edi
        mov $1, %eax                    # write
        syscall
        ret
