// What shuffles are planned for: a set of features, with prices.

#ifndef HWFACTS_SHUFFLE_TARGET_H
#define HWFACTS_SHUFFLE_TARGET_H

#include "hwfacts/Shuffle/Tables.h"
#include "hwfacts/Support/Result.h"
#include <vector>

namespace hwfacts::shuffle {

/// The CPU with this name or alias, in any letter case, or null.
const CPU *findCPU(std::string_view Name);

struct Target {
  Target(const CPU &Of)
      : ISA(Of.ISA), Features(Of.Features), Costs(Of.Costs),
        Assembly(ISA->Assembly) {}
  /// A CPU that has no record, at the generic prices. \p Features must include
  /// all that they imply.
  Target(const InstructionSet &ISA, FeatureSet Features)
      : ISA(&ISA), Features(Features), Costs(ISA.GenericCosts),
        Assembly(ISA.Assembly) {}

  /// The CPU called \p Name. The failure suggests the nearest name.
  static Result<Target> get(std::string_view Name);

  /// This target after \p Changes such as "+a,-b", in order. Adding a feature
  /// adds what it implies, and removing one removes what implies it.
  Result<Target> withFeatures(std::string_view Changes) const;

  /// This target on the platform called \p Name, such as "windows".
  Result<Target> withPlatform(std::string_view Name) const;

  bool hasAll(FeatureSet Wanted) const { return (Features & Wanted) == Wanted; }
  bool has(const Form &F) const {
    return hasAll(F.Requires) && !(Features & F.Unless) &&
           !(WrittenIn & F.AbsentFrom);
  }
  /// The forms that do what \p Of does, itself among them, whatever they need.
  std::span<const Form> getSiblings(const Form &Of) const {
    return Of.Does ? ISA->getForms(*Of.Does) : std::span(&Of, 1);
  }
  /// The first of \p Forms that it has, or null.
  const Form *findFirst(std::span<const Form> Forms) const;

  /// The bits in each of its register classes, narrowest first.
  std::vector<unsigned> getWidths() const;
  /// Data moves more cheaply within a block of this many bits than between two.
  unsigned getBlockBits() const;
  /// Its registers of this width, or null.
  const RegisterClass *findRegisters(unsigned Bits) const;

  /// What \p Of costs, or with \p IsFolded what its `MemoryOpcode` does.
  const Cost &getPrice(const Form &Of, bool IsFolded = false) const {
    return Costs->Prices[IsFolded ? getRows(Of).Folded : getRows(Of).Plain];
  }
  /// Where the price of \p Of comes from.
  const PriceSource &getPriceSource(const Form &Of) const {
    return Costs->Sources[getRows(Of).Source];
  }
  /// What reading an operand from memory adds to \p Of.
  Cost getFoldingPrice(const Form &Of) const {
    return getPrice(Of, /*IsFolded=*/true) - getPrice(Of);
  }
  /// What the load or store \p Of costs, with the instruction that adds to its
  /// pointer if it needs one.
  Cost getAccessPrice(const Form &Of, bool HasOffset) const {
    return HasOffset && !Of.TakesOffset ? getPrice(Of) + getScalarPrice(1)
                                        : getPrice(Of);
  }
  /// What \p Count micro-ops cost that take no vector port.
  Cost getIssuePrice(unsigned Count) const;
  /// The same for scalar ones, which take no beat of a vector unit.
  Cost getScalarPrice(unsigned Count) const;
  /// What it costs to copy a register of \p Class.
  Cost getCopyPrice(const RegisterClass &Class) const;

  /// Its cheapest way to load or store a vector of \p Bits, or null.
  const Form *findVectorLoad(unsigned Bits) const;
  const Form *findVectorStore(unsigned Bits) const;
  /// Its cheapest way to load a predicate for \p Lanes lanes, or null.
  const Form *findPredicateLoad(unsigned Lanes) const;

  bool operator==(const Target &) const = default;

  const InstructionSet *ISA;
  FeatureSet Features;
  const CostModel *Costs;
  const Syntax *Assembly;
  /// It has only the forms for which these languages have intrinsics.
  LanguageSet WrittenIn = 0;

private:
  const CostModel::Rows &getRows(const Form &Of) const {
    return Costs->RowsOfForm[&Of - ISA->Forms.data()];
  }
};

} // namespace hwfacts::shuffle

#endif // HWFACTS_SHUFFLE_TARGET_H
