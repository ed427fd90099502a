// Resolves the rows of a cost model, and of its bases, to a price for each
// form.

#include "Shuffle/Shuffles.h"
#include "Support/Diagnostics.h"
#include "Support/RecordReader.h"
#include "hwfacts/Support/Suggest.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hwfacts::gen {

/// No CPU starts more than ten micro-ops in a cycle.
static constexpr unsigned MinBusy = 10;
static constexpr unsigned MaxMicroOps = 100;
static constexpr unsigned MaxIssueWidth = 32;

/// \p Model, then its base, and so on.
static SetVector<const Record *> getLineage(const Record *Model) {
  SetVector<const Record *> Lineage;
  for (const Record *Related = Model; Related;) {
    if (!Lineage.insert(Related)) {
      error(Model, "the bases of '" + getDisplayName(Model) + "' form a cycle");
      break;
    }
    RecordReader Reader(Related);
    Related = Reader.isSet("Base") ? Reader.getDef("Base") : nullptr;
  }
  return Lineage;
}

static PortSet readPorts(const Record *Def) {
  PortSet Ports = 0;
  for (unsigned Port :
       RecordReader(Def).getInts("Ports", 0, sizeof(PortSet) * 8 - 1))
    Ports |= PortSet(1) << Port;
  if (!Ports)
    error(Def, "'Ports' lists no port");
  return Ports;
}

static std::vector<PortUseFact> readUses(ArrayRef<const Record *> Defs) {
  std::vector<PortUseFact> Uses;
  for (const Record *Use : Defs) {
    unsigned Cycles = RecordReader(Use).getInt("Cycles", 1, UINT16_MAX / 100);
    Uses.push_back({readPorts(Use), 100 * Cycles});
  }
  return Uses;
}

static PriceFact readPrice(RecordReader &Row, unsigned FoldedLoad) {
  PriceFact Price;
  Price.MicroOps = Row.getInt("MicroOps", 0, MaxMicroOps);
  Price.Folded = Row.isSet("Folded") ? Row.getInt("Folded", 0, MaxMicroOps)
                                     : Price.MicroOps + FoldedLoad;
  Price.Latency = Row.getInt("Latency", 0, UINT8_MAX);
  Price.Busy = Row.getInt("Busy", 0, UINT16_MAX);
  Price.Uses = readUses(Row.getDefs("PortUses"));
  return Price;
}

static CostModelFact readRows(const Record *Model, ArrayRef<FormFact> Forms,
                              SmallPtrSetImpl<const Record *> &Checked) {
  SetVector<const Record *> Lineage = getLineage(Model);
  CostModelFact Fact{Model, {}, RecordReader(Model).getCitation("From")};
  unsigned FoldedLoad = 1;
  for (const Record *Ancestor : reverse(Lineage)) {
    RecordReader Reader(Ancestor);
    if (Reader.isSet("FoldedLoadMicroOps"))
      FoldedLoad = Reader.getInt("FoldedLoadMicroOps", 0, MaxMicroOps);
    if (Reader.isSet("IssueWidth"))
      Fact.IssueWidth = Reader.getInt("IssueWidth", 1, MaxIssueWidth);
    if (Reader.isSet("EliminatesCopies"))
      Fact.EliminatesCopies = Reader.getBit("EliminatesCopies");
    if (Reader.isSet("CacheLineBytes"))
      Fact.CacheLineBytes = Reader.getInt("CacheLineBytes", 1, UINT16_MAX);
    if (auto Uses = Reader.getDefs("MergingUses"); !Uses.empty())
      Fact.MergingUses = readUses(Uses);
    for (const Record *RowDef : Reader.getDefs("PortRows")) {
      RecordReader Row(RowDef);
      unsigned Busy = Row.getInt("Busy", 0, UINT16_MAX);
      Fact.PortRows.push_back(
          {Row.getDefs("Classes"), readPorts(RowDef), Busy});
    }
  }

  StringMap<SmallVector<unsigned, 1>> FormsOfOpcode;
  std::vector<std::string_view> Opcodes;
  for (auto [Index, Form] : enumerate(Forms)) {
    FormsOfOpcode[Form.Opcode].push_back(Index);
    Opcodes.push_back(Form.Opcode);
  }

  Fact.Prices.resize(Forms.size());
  for (const Record *Related : reverse(Lineage)) {
    bool Reports = Checked.insert(Related).second;
    for (const Record *RowDef : RecordReader(Related).getDefs("Prices")) {
      RecordReader Row(RowDef);
      PriceFact Price = readPrice(Row, FoldedLoad);
      Price.Model = Related;
      std::vector<const Record *> Classes = Row.getDefs("Classes");
      std::vector<unsigned> Widths = Row.getInts("Widths");
      bool PricesAny = Classes.empty();
      for (auto [Form, Priced] : zip_equal(Forms, Fact.Prices))
        if (is_contained(Classes, Form.Cost) &&
            (Widths.empty() || is_contained(Widths, Form.Bits))) {
          Priced = Price;
          PricesAny = true;
        }
      if (Reports && !PricesAny)
        error(RowDef, "no encoding has one of these classes at one of these "
                      "widths; give the result's width in bits, or [] for all");
      if (Reports && Price.MicroOps && Price.Busy && Price.Busy < MinBusy)
        error(RowDef,
              formatv("'Busy' is in hundredths of a cycle; did you mean {0}?",
                      Price.Busy * 100));
      for (const std::string &Opcode : Row.getStrings("Opcodes")) {
        if (!FormsOfOpcode.contains(Opcode) && Reports)
          error(RowDef, unknownName("opcode", Opcode, Opcodes).Message);
        for (unsigned Index : FormsOfOpcode.lookup(Opcode))
          Fact.Prices[Index] = Price;
      }
    }
  }
  return Fact;
}

CostModelFact readCostModel(const Record *Model, ArrayRef<FormFact> Forms,
                            SmallPtrSetImpl<const Record *> &Checked) {
  CostModelFact Fact = readRows(Model, Forms, Checked);
  for (const Record *Host : RecordReader(Model).getDefs("RunsOn"))
    Fact.Hosts.push_back(readRows(Host, Forms, Checked));
  return Fact;
}

} // namespace hwfacts::gen
