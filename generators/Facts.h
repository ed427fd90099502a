// Everything that the records say, as plain structs.

#ifndef HWFACTS_GENERATORS_FACTS_H
#define HWFACTS_GENERATORS_FACTS_H

#include "Arithmetic/Arithmetic.h"
#include "GPU/GPUs.h"
#include "Layout/Layouts.h"
#include "Scalar/Scalars.h"
#include "Shuffle/Shuffles.h"

namespace hwfacts::gen {

/// The classes whose defs reach the tables without another record's naming
/// them.
constexpr llvm::StringLiteral RootClasses[] = {"GPU",
                                               "CPU",
                                               "Instruction",
                                               "LaneAccess",
                                               "LayoutRule",
                                               "StorageClass",
                                               "Scalar",
                                               "InstructionSet",
                                               "GenericCosts",
                                               "AddedFeature",
                                               "Arithmetic",
                                               "Emulator",
                                               "StrictAssembler",
                                               "TimedLoop",
                                               "BackEnd"};

/// Construction reads and checks each subject, and reports every error.
struct Facts {
  explicit Facts(const llvm::RecordKeeper &Records)
      : Records(Records), Scalars(readScalars(Records)),
        GPUs(readGPUs(Records, Scalars)), Layouts(readLayouts(Records)),
        Shuffles(readShuffles(Records, Scalars)),
        Arithmetic(readArithmetic(Records, Shuffles)) {}

  const llvm::RecordKeeper &Records;
  ScalarFacts Scalars;
  GPUFacts GPUs;
  LayoutFacts Layouts;
  ShuffleFacts Shuffles;
  ArithmeticFacts Arithmetic;
};

/// An array of rows for each kind of record.
inline llvm::json::Object toJSON(const Facts &All) {
  llvm::json::Object Subjects[] = {
      toJSON(All.Scalars),  toJSON(All.GPUs),       toJSON(All.Layouts),
      toJSON(All.Shuffles), toJSON(All.Arithmetic), listEmulators(All.Records)};
  llvm::json::Object Merged;
  for (llvm::json::Object &Subject : Subjects)
    for (auto &[Kind, Rows] : Subject)
      Merged[Kind] = std::move(Rows);
  return Merged;
}

} // namespace hwfacts::gen

#endif // HWFACTS_GENERATORS_FACTS_H
