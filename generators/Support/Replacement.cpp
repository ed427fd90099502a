// Finds the shipped records that give way to a user's.

#include "Support/Replacement.h"
#include "Support/Diagnostics.h"
#include "Support/RecordReader.h"
#include "Support/Shadowing.h"
#include "Support/Shipped.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hwfacts::gen {

// Like `llvm::SrcMgr`, these describe the one set of records of a run.
static DenseSet<const Record *> Replaced;
static DenseSet<std::pair<const Record *, const Record *>> Withdrawn;
static DenseMap<const Record *, const Record *> References;
static DenseMap<const Record *, std::vector<std::string>> Aliases;

/// The items of the list in \p Field, or its one value. What is unset is left
/// out, for the subject's reader to report.
template <typename InitT>
static SmallVector<const InitT *> peek(const Record *Def, StringRef Field) {
  SmallVector<const InitT *> Found;
  if (const RecordVal *Declared = findSchemaField(Def, Field)) {
    const Init *Value = Declared->getValue();
    const auto *List = dyn_cast<ListInit>(Value);
    for (const Init *Item : List ? List->getElements() : ArrayRef(Value))
      if (const auto *Typed = dyn_cast<InitT>(Item))
        Found.push_back(Typed);
  }
  return Found;
}

static SmallVector<const Record *> peekDefs(const Record *Def,
                                            StringRef Field) {
  return to_vector(
      map_range(peek<DefInit>(Def, Field),
                [](const DefInit *Value) { return Value->getDef(); }));
}

/// The text of \p Field in lower case; empty if it is unset.
static std::string getKey(const Record *Def, StringRef Field) {
  const RecordVal *Value = findSchemaField(Def, Field);
  if (!Value || !Value->getValue()->isComplete())
    return "";
  return StringRef(Value->getValue()->getAsUnquotedString()).lower();
}

/// Calls \p Replace on each shipped record of \p Defs whose \p Field a user's
/// has too.
static void
forEachPair(ArrayRef<const Record *> Defs, StringRef Field,
            function_ref<void(const Record *, const Record *)> Replace) {
  StringMap<const Record *> Users;
  for (const Record *Def : Defs)
    if (!isShipped(Def))
      Users.try_emplace(getKey(Def, Field), Def);
  Users.erase("");
  if (Users.empty())
    return;
  for (const Record *Def : make_filter_range(Defs, isShipped))
    if (const Record *Winner = Users.lookup(getKey(Def, Field)))
      Replace(Def, Winner);
}

static void redirect(const Record *Shipped, const Record *Winner) {
  Replaced.insert(Shipped);
  References[Shipped] = Winner;
}

/// References stay as they are, so that the user's target can inherit from the
/// one that it replaces.
static void replaceTargets(ArrayRef<const Record *> Defs) {
  StringMap<const Record *> Users;
  for (const Record *Def : make_filter_range(Defs, std::not_fn(isShipped))) {
    Users.try_emplace(getKey(Def, "Name"), Def);
    for (const StringInit *Alias : peek<StringInit>(Def, "Aliases"))
      Users.try_emplace(Alias->getValue().lower(), Def);
  }
  for (const Record *Def : make_filter_range(Defs, isShipped)) {
    const Record *Winner = Users.lookup(getKey(Def, "Name"));
    if (Winner)
      Replaced.insert(Def);
    std::vector<std::string> &Kept = Aliases[Winner ? Winner : Def];
    for (const StringInit *Alias : peek<StringInit>(Def, "Aliases"))
      if (!Users.contains(Alias->getValue().lower()))
        Kept.push_back(Alias->getValue().str());
  }
}

/// Replaces the features, encodings and generic costs of \p ISA.
static void replaceMembers(const RecordKeeper &Records, const Record *ISA) {
  auto GetMembers = [&](StringRef Class) {
    std::vector<const Record *> Defs = getDefs(Records, Class);
    erase_if(Defs, [&](const Record *Def) {
      return !is_contained(peekDefs(Def, "ISA"), ISA);
    });
    return Defs;
  };
  if (isReplaced(ISA)) {
    for (StringRef Class :
         {"Arithmetic", "AddedFeature", "Instruction", "LaneAccess", "CPU"})
      for (const Record *Def : GetMembers(Class))
        if (!isShipped(Def)) {
          error(Def, formatv("'{0}' belongs to the shipped '{1}', which is "
                             "replaced; name the record that replaces it",
                             getDisplayName(Def), getDisplayName(ISA)));
          note(References[ISA], "it is replaced here");
        }
    Replaced.insert_range(GetMembers("Arithmetic"));
    return;
  }

  std::vector<const Record *> Features = GetMembers("AddedFeature");
  append_range(Features, peekDefs(ISA, "Features"));
  forEachPair(Features, "Name", redirect);
  forEachPair(GetMembers("GenericCosts"), "ISA", redirect);

  // A shipped instruction keeps the encodings that no user's has.
  std::vector<const Record *> Instructions = GetMembers("Instruction");
  append_range(Instructions, GetMembers("LaneAccess"));
  auto Identify = [](const Record *Encoding) {
    return getKey(Encoding, "Opcode") + ' ' + getKey(Encoding, "Asm") + ' ' +
           getKey(Encoding, "Mode");
  };
  StringSet<> Opcodes;
  for (const Record *Def : Instructions)
    if (!isShipped(Def))
      for (const Record *Encoding : peekDefs(Def, "Encodings"))
        Opcodes.insert(Identify(Encoding));
  if (Opcodes.empty())
    return;
  for (const Record *Def : make_filter_range(Instructions, isShipped)) {
    SmallVector<const Record *> Encodings = peekDefs(Def, "Encodings");
    for (const Record *Encoding : Encodings)
      if (Opcodes.contains(Identify(Encoding)))
        Withdrawn.insert({Def, Encoding});
    if (all_of(Encodings, [&](const Record *Encoding) {
          return isWithdrawn(Def, Encoding);
        }))
      Replaced.insert(Def);
  }
}

void replaceShippedRecords(const RecordKeeper &Records) {
  for (StringRef Class : {"GPU", "CPU"})
    replaceTargets(getDefs(Records, Class));
  std::vector<const Record *> ISAs = getDefs(Records, "InstructionSet");
  for (StringRef Class :
       {"Scalar", "LayoutRule", "StorageClass", "InstructionSet"})
    forEachPair(getDefs(Records, Class), "Name", redirect);
  forEachPair(getDefs(Records, "StorageClass"), "Value", redirect);
  for (const Record *ISA : make_filter_range(ISAs, isShipped))
    replaceMembers(Records, ISA);
}

bool isReplaced(const Record *Def) { return Replaced.contains(Def); }

bool isWithdrawn(const Record *Owner, const Record *Item) {
  return Withdrawn.contains({Owner, Item});
}

const Record *followReplacement(const Record *Def) {
  return References.lookup_or(Def, Def);
}

std::vector<std::string> getAliases(const Record *Def) {
  std::vector<std::string> Names;
  if (!isShipped(Def))
    Names = RecordReader(Def).getStrings("Aliases");
  append_range(Names, Aliases.lookup(Def));
  return Names;
}

} // namespace hwfacts::gen
