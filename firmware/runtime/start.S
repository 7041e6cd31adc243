/* The first instructions of a program, and its trap vectors. */

/* Ibex sends exceptions to the first vector and each interrupt to its own. */
  .section .vectors, "ax"
  .balign 256
  .option push
  .option norvc
  .option norelax
vectors:
  .rept 32
  j trap
  .endr
  .option pop

  .section .start, "ax"
  .globl start
start:
  la sp, stack_top
  la t0, vectors + 1
  csrw mtvec, t0
  j soc_start

  .text
trap:
  la sp, stack_top /* A bad stack pointer may be the cause. */
  csrr a0, mcause
  csrr a1, mepc
  csrr a2, mtval
  j soc_trap
