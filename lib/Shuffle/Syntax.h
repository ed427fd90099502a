// How whole functions are written. td/Schema/Syntax.td says what each field
// means.

#ifndef HWFACTS_SHUFFLE_SYNTAX_H
#define HWFACTS_SHUFFLE_SYNTAX_H

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace hwfacts::shuffle {

/// Bit N stands for register number N.
using RegisterSet = uint32_t;

struct VectorCall {
  /// The sum of the widths, which are powers of two.
  uint16_t Widths;
  std::string_view Type;
  std::array<uint8_t, 2> Arguments;
  std::array<std::string_view, 2> ArgumentPointers;
  uint8_t Result;
  std::string_view ResultPointer;
  RegisterSet Preserved;
  std::string_view Open;

  bool hasArgumentsInMemory() const { return !ArgumentPointers[0].empty(); }
  bool hasResultInMemory() const { return !ResultPointer.empty(); }
};

struct Syntax {
  std::string_view Comment, Open, Close, BeforeConstants, Trailer;
  std::string_view Constant, Sources, Results, Stack, GrowStack, ShrinkStack;
  std::string_view PredicatePrefix, Merging, Zeroing;
  std::string_view SourcePointer, ResultPointer, StackPointer, ScratchPointer;
  std::string_view Indirect, AddOffset, PointToConstant, LocalPrefix;
  std::string_view Save, Restore, AfterPrologue, TouchStack;
  std::string_view Push, Pop, DeclareLocals, Local;
  RegisterSet Preserved = 0, Predicates = 0;
  bool PredicatesAreVectors = false;
  uint8_t PointToConstantMicroOps = 0;
  /// False if the record does not even say that there are no `VectorCalls`.
  bool StatesVectorCalls = true;
  std::span<const VectorCall> VectorCalls;

  bool isStackMachine() const { return !Push.empty(); }

  /// How vectors of \p Bits are passed by value, or null if they are not.
  const VectorCall *findVectorCall(unsigned Bits) const {
    for (const VectorCall &Call : VectorCalls)
      if (Call.Widths & Bits)
        return &Call;
    return nullptr;
  }
};

/// One name of an operating system, or of its object files.
struct Platform {
  std::string_view Name;
  const Syntax *Assembly;
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_SYNTAX_H
