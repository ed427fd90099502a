// Recognizes the IR instructions that only move bytes.

#ifndef HWFACTS_CODEGEN_MOVES_H
#define HWFACTS_CODEGEN_MOVES_H

#include "hwfacts/CodeGen/ByteMap.h"
#include <optional>

namespace llvm {
class Instruction;
class Type;
class Value;
} // namespace llvm

namespace hwfacts::codegen {

/// Whether \p Of is a vector of whole bytes that is not too large to plan.
bool isPlannable(const llvm::Type *Of);

/// The bytes in \p Of, which is a plannable vector or an element of one.
unsigned getByteSize(const llvm::Value &Of);

/// The bytes of \p Source as source number \p Number, or else those of the
/// constant that it is.
ByteMap getSourceBytes(const llvm::Value &Source, int16_t Number);

/// Whether \p I is written as a move: a shuffle, a cast between vectors, or
/// half of a pair that extracts an element and inserts it.
bool isShuffle(const llvm::Instruction &I);

/// The bytes of \p I, where source N is its Nth operand. None unless it is a
/// shuffle or arithmetic that moves whole bytes, such as an extension, a shift,
/// a mask, or an `or` of values that do not overlap.
std::optional<ByteMap> decodeMove(const llvm::Instruction &I);

} // namespace hwfacts::codegen

#endif // HWFACTS_CODEGEN_MOVES_H
