; What a slice's trial or a chain's price overlooks, a trial of the whole function finds.

; RUN: llc -load=%{codegen} -mtriple=aarch64-linux-gnu -mcpu=neoverse-n1 %s -o %t.s \
; RUN:   -pass-remarks=hwfacts -pass-remarks-missed=hwfacts 2>&1 | FileCheck %s --check-prefix=REMARK
; RUN: FileCheck %s < %t.s

@table = external global [256 x float]
declare void @call(ptr)

; The plan's store takes no offset, which only the real address shows. The trial has a global and a call.
; REMARK: left a shuffle to LLVM: the plan would make the function longer
; CHECK-LABEL: offset:
; CHECK-NOT: st1
; CHECK: stp
define void @offset(ptr %in, ptr %out) nounwind {
  %a = load <4 x float>, ptr %in
  %b = load volatile <4 x float>, ptr @table
  %mixed = shufflevector <4 x float> %a, <4 x float> %b, <8 x i32> <i32 2, i32 6, i32 3, i32 7, i32 4, i32 0, i32 5, i32 1>
  %to = getelementptr i8, ptr %out, i64 960
  store <8 x float> %mixed, ptr %to
  tail call void @call(ptr %in)
  ret void
}

; A lookup in a tuple is fewer steps, but the values that the loop carries would be copied into it.
; REMARK: left a chain of shuffles: the plan would make the function
; CHECK-LABEL: carried:
; CHECK-NOT: tbl
; CHECK: ret
define void @carried(ptr %in, ptr %out, i32 %count) nounwind "target-cpu"="apple-m1" {
entry:
  %first = load <8 x i32>, ptr %out
  br label %loop
loop:
  %old = phi <8 x i32> [%first, %entry], [%new, %loop]
  %turn = phi i32 [0, %entry], [%next, %loop]
  %fresh = load <8 x i32>, ptr %in
  %new = shufflevector <8 x i32> %old, <8 x i32> %fresh, <8 x i32> <i32 13, i32 3, i32 10, i32 1, i32 5, i32 8, i32 1, i32 5>
  %next = add i32 %turn, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %exit
exit:
  store <8 x i32> %new, ptr %out
  ret void
}
