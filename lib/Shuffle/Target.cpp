// What shuffles are planned for.

#include "hwfacts/Shuffle/Target.h"
#include "hwfacts/Support/Suggest.h"
#include <algorithm>

namespace hwfacts::shuffle {

const CPU *findCPU(std::string_view Name) {
  auto IsName = [&](std::string_view Known) { return isSameName(Known, Name); };
  for (const CPU &Chip : getCPUs())
    if (IsName(Chip.Name) || std::ranges::any_of(Chip.Aliases, IsName))
      return &Chip;
  return nullptr;
}

Result<Target> Target::get(std::string_view Name) {
  if (const CPU *Found = findCPU(Name))
    return Target(*Found);
  return unknownName("CPU", Name, getNames(getCPUs()));
}

static std::string_view trim(std::string_view Text) {
  Text.remove_prefix(std::min(Text.find_first_not_of(' '), Text.size()));
  return Text.substr(0, Text.find_last_not_of(' ') + 1);
}

Result<Target> Target::withFeatures(std::string_view Changes) const {
  Target Changed = *this;
  for (size_t Start = 0, End; Start < Changes.size(); Start = End + 1) {
    End = std::min(Changes.find(',', Start), Changes.size());
    std::string_view Change = trim(Changes.substr(Start, End - Start));
    if (Change.empty())
      continue;
    if (Change[0] != '+' && Change[0] != '-')
      return Failure{"feature '" + std::string(Change) +
                     "' needs '+' or '-' before it"};
    const Feature *Named = findByName(ISA->Features, Change.substr(1));
    if (!Named)
      return unknownName("feature", Change.substr(1), getNames(ISA->Features));
    if (Change[0] == '+') {
      Changed.Features |= Named->Implied;
      continue;
    }
    size_t Removed = Named - ISA->Features.data();
    for (size_t I = 0; I != ISA->Features.size(); ++I)
      if (ISA->Features[I].Implied >> Removed & 1)
        Changed.Features &= ~(FeatureSet(1) << I);
  }
  return Changed;
}

Result<Target> Target::withPlatform(std::string_view Name) const {
  if (const Platform *Named = findByName(ISA->Platforms, trim(Name))) {
    Target Changed = *this;
    Changed.Assembly = Named->Assembly;
    return Changed;
  }
  std::string Message =
      std::string(ISA->Name) + " has no platform '" + std::string(Name) + "'";
  for (const Platform &Known : ISA->Platforms)
    Message.append(&Known == ISA->Platforms.data() ? "; it has " : ", ")
        .append(Known.Name);
  return Failure{Message};
}

const Form *Target::findFirst(std::span<const Form> Forms) const {
  for (const Form &F : Forms)
    if (has(F))
      return &F;
  return nullptr;
}

std::vector<unsigned> Target::getWidths() const {
  std::vector<unsigned> Widths;
  for (const RegisterClass &Class : ISA->Registers)
    if (hasAll(Class.Requires))
      Widths.push_back(Class.Bits);
  return Widths;
}

unsigned Target::getBlockBits() const {
  for (const RegisterClass &Class : ISA->Registers)
    if (hasAll(Class.Requires))
      return ISA->BlockBits > Class.Bits && findRegisters(ISA->BlockBits)
                 ? ISA->BlockBits
                 : Class.Bits;
  return MaxBytes * 8;
}

const RegisterClass *Target::findRegisters(unsigned Bits) const {
  for (const RegisterClass &Class : ISA->Registers)
    if (Class.Bits == Bits && hasAll(Class.Requires))
      return &Class;
  return nullptr;
}

Cost Target::getIssuePrice(unsigned Count) const {
  Cost Issuing{Count};
  Issuing.Use[FrontEnd] = getIssueTime(Count, Costs->IssueWidth);
  return Issuing;
}

Cost Target::getScalarPrice(unsigned Count) const {
  Cost Issuing = getIssuePrice(Count);
  Issuing.MicroOps = ISA->CountsBeats ? 0 : Count;
  return Issuing;
}

Cost Target::getCopyPrice(const RegisterClass &Class) const {
  if (const Form *Copy = findFirst(Class.Copy);
      Copy && !Costs->EliminatesCopies)
    return getPrice(*Copy);
  Cost Renaming = getIssuePrice(1);
  Renaming.MicroOps = 0;
  return Renaming;
}

static const Form *findCheapest(const Target &For, std::span<const Form> Forms,
                                unsigned MinBits) {
  const Form *Best = nullptr;
  for (const Form &F : Forms)
    if (For.has(F) && F.Bits >= MinBits && !F.SignedBits &&
        (!Best || For.getPrice(F).MicroOps < For.getPrice(*Best).MicroOps))
      Best = &F;
  return Best;
}

const Form *Target::findVectorLoad(unsigned Bits) const {
  const RegisterClass *Class = findRegisters(Bits);
  return Class ? findCheapest(*this, Class->Load, Bits) : nullptr;
}

const Form *Target::findVectorStore(unsigned Bits) const {
  const RegisterClass *Class = findRegisters(Bits);
  return Class ? findCheapest(*this, Class->Store, Bits) : nullptr;
}

const Form *Target::findPredicateLoad(unsigned Lanes) const {
  return findCheapest(*this, ISA->LoadPredicate, Lanes);
}

} // namespace hwfacts::shuffle
