// The program that calls the functions of trials.

#ifndef HWFACTS_PROBE_CHECK_DRIVER_H
#define HWFACTS_PROBE_CHECK_DRIVER_H

#include "llvm/ADT/StringRef.h"

namespace hwfacts::probe {

constexpr size_t WordBytes = 8;

/// It needs no library, so it runs on a bare machine. `%table` points to a
/// pointer to trials, each the first and the end of its rows, up to a null one.
/// It prints "=;" when it starts and for each right trial. A wrong one has the
/// number of the case and its results before the ";", a letter for four bits.
constexpr llvm::StringLiteral Driver = R"(
%Row = type { ptr, ptr, ptr, ptr, i64 }

define void @check(ptr %table, ptr %print) nounwind noimplicitfloat "no-builtins" {
entry:
  %buffer = alloca [704 x i8], align 64
  %number = getelementptr i8, ptr %buffer, i64 56
  %results = getelementptr i8, ptr %buffer, i64 64
  %line = alloca [1312 x i8]
  store <2 x i8> <i8 61, i8 59>, ptr %line, align 1
  call void %print(ptr %line, i64 2)
  %trials = load ptr, ptr %table
  br label %trial
trial:
  %at = phi ptr [ %trials, %entry ], [ %next, %end_line ]
  %first = load ptr, ptr %at
  %at_end = getelementptr ptr, ptr %at, i64 1
  %next = getelementptr ptr, ptr %at, i64 2
  %done = icmp eq ptr %first, null
  br i1 %done, label %exit, label %case
case:
  %index = phi i64 [ 0, %trial ], [ %following, %passed ]
  %row = getelementptr %Row, ptr %first, i64 %index
  %fields = load %Row, ptr %row
  %function = extractvalue %Row %fields, 0
  %sources = extractvalue %Row %fields, 1
  %wanted = extractvalue %Row %fields, 2
  %masks = extractvalue %Row %fields, 3
  %words = extractvalue %Row %fields, 4
  br label %fill
fill:
  %i = phi i64 [ 0, %case ], [ %i.next, %fill ]
  %blank = getelementptr i64, ptr %results, i64 %i
  store i64 u0x5a5a5a5a5a5a5a5a, ptr %blank
  %i.next = add i64 %i, 1
  %filled = icmp eq i64 %i.next, %words
  br i1 %filled, label %call, label %fill
call:
  call void %function(ptr %sources, ptr %results)
  br label %compare
compare:
  %j = phi i64 [ 0, %call ], [ %j.next, %equal ]
  %got.at = getelementptr i64, ptr %results, i64 %j
  %want.at = getelementptr i64, ptr %wanted, i64 %j
  %mask.at = getelementptr i64, ptr %masks, i64 %j
  %got = load i64, ptr %got.at
  %want = load i64, ptr %want.at
  %mask = load i64, ptr %mask.at
  %masked = and i64 %got, %mask
  %same = icmp eq i64 %masked, %want
  br i1 %same, label %equal, label %wrong
equal:
  %j.next = add i64 %j, 1
  %compared = icmp eq i64 %j.next, %words
  br i1 %compared, label %passed, label %compare
passed:
  %following = add i64 %index, 1
  %row.next = getelementptr %Row, ptr %row, i64 1
  %end = load ptr, ptr %at_end
  %all = icmp eq ptr %row.next, %end
  br i1 %all, label %end_line, label %case
wrong:
  store i64 %index, ptr %number
  %with_number = add i64 %words, 1
  %letters = mul i64 %with_number, 16
  br label %spell
spell:
  %k = phi i64 [ 0, %wrong ], [ %k.next, %spell ]
  %word.index = lshr i64 %k, 4
  %word.at = getelementptr i64, ptr %number, i64 %word.index
  %word = load i64, ptr %word.at
  %bit = shl i64 %k, 2
  %shift = and i64 %bit, 63
  %shifted = lshr i64 %word, %shift
  %byte = trunc i64 %shifted to i8
  %nibble = and i8 %byte, 15
  %letter = add i8 %nibble, 97
  %k.next = add i64 %k, 1
  %letter.at = getelementptr i8, ptr %line, i64 %k.next
  store i8 %letter, ptr %letter.at
  %spelt = icmp eq i64 %k.next, %letters
  br i1 %spelt, label %end_line, label %spell
end_line:
  %length = phi i64 [ 0, %passed ], [ %letters, %spell ]
  %last = add i64 %length, 1
  %last.at = getelementptr i8, ptr %line, i64 %last
  store i8 59, ptr %last.at
  %size = add i64 %length, 2
  call void %print(ptr %line, i64 %size)
  br label %trial
exit:
  ret void
})";

} // namespace hwfacts::probe

#endif // HWFACTS_PROBE_CHECK_DRIVER_H
