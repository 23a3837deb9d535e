@ What a Cortex-M4 needs before newlib's own start: a stack, an entry, and its floating-point unit switched on.
        .syntax unified
        .thumb
        .section .vectors, "ax"
        .word 0x20020000, reset

        .global reset
        .thumb_func
reset:  ldr r0, =0xE000ED88 @ the coprocessor access register
        mov r1, #0xF00000
        str r1, [r0]
        isb
        b _start
