// The instruction sets and CPUs, as JSON.

#include "Shuffle/Shuffles.h"
#include "Support/Annotations.h"
#include "Support/Diagnostics.h"
#include "Support/RecordReader.h"
#include <map>
#include <set>

using namespace llvm;

namespace hwfacts::gen {

static json::Object toJSON(const ISAFact &ISA, const FormFact &Form) {
  json::Array Operands;
  for (shuffle::Operand Listed : Form.Operands)
    Operands.push_back(getName(Listed.Is).lower());
  return json::Object{
      {"opcode", Form.Opcode},
      {"memory_opcode",
       Form.MemoryOpcode.empty() ? json::Value(nullptr) : Form.MemoryOpcode},
      {"assembly", Form.Asm},
      {"intrinsics",
       ISA.InSource ? getIntrinsicNames(*ISA.InSource, &Form - ISA.Forms.data())
                    : json::Object()},
      {"mode", Form.Mode},
      {"bits", Form.Bits},
      {"bits_of_a", Form.BitsOfA},
      {"bits_of_b", Form.BitsOfB},
      {"operands", std::move(Operands)},
      {"registers_of_a", Form.RegistersOfA},
      {"registers_of_result", Form.RegistersOfResult},
      {"overwrites", Form.Overwrites},
      {"from_memory", Form.FromMemory},
      {"predicated_bits", Form.PredicatedBits},
      {"requires", ISA.getFeatureNames(Form.Requires)},
      {"unless", ISA.getFeatureNames(Form.Unless)}};
}

static json::Object toJSON(const ISAFact &ISA,
                           const InstructionFact &Instruction) {
  json::Object Row{{"name", getDisplayName(Instruction.Def)},
                   {"control", getName(Instruction.Control)},
                   {"control_bits", Instruction.ControlBits},
                   {"predicate_use", getName(Instruction.Reads)},
                   {"map", Instruction.Map.toDag()},
                   {"source", Instruction.Source}};
  json::Array Encodings;
  for (const FormFact &Form : ISA.Forms)
    if (Form.Owner == Instruction.Def && Form.Operation) {
      const shuffle::Geometry &Sizes = ISA.Operations[*Form.Operation].Sizes;
      Row["lane_bits"] = Sizes.LaneBits;
      Row["block_bits"] = Sizes.BlockBits;
      Encodings.push_back(toJSON(ISA, Form));
    }
  Row["encodings"] = std::move(Encodings);
  return Row;
}

static json::Object toJSON(const ISAFact &ISA, const CostModelFact &Model) {
  // Hundreds of opcodes share a few dozen prices.
  std::map<std::array<unsigned, 4>, std::set<std::string>> OpcodesByPrice;
  for (auto [Form, Price] : zip_equal(ISA.Forms, Model.Prices))
    if (Price)
      OpcodesByPrice[{Price->MicroOps, Price->Folded, Price->Latency,
                      Price->Busy}]
          .insert(Form.Opcode);
  json::Array Prices;
  for (const auto &[Price, Opcodes] : OpcodesByPrice) {
    auto [MicroOps, Folded, Latency, Busy] = Price;
    Prices.push_back(json::Object{{"micro_ops", MicroOps},
                                  {"folded_micro_ops", Folded},
                                  {"latency", Latency},
                                  {"busy", Busy},
                                  {"opcodes", json::Array(Opcodes)}});
  }
  return json::Object{{"name", getDisplayName(Model.Def)},
                      {"issue_width", Model.IssueWidth},
                      {"cache_line_bytes", Model.CacheLineBytes},
                      {"resources", Model.Resources},
                      {"prices", std::move(Prices)},
                      {"source", Model.Source}};
}

static json::Object toJSON(const ISAFact &ISA) {
  json::Array Features, Registers, Elements, Instructions, Loads, Stores,
      CostModels;
  for (auto [Index, Feature] : enumerate(ISA.Features))
    Features.push_back(annotate(
        json::Object{
            {"name", Feature.Name},
            {"implies",
             ISA.getFeatureNames(Feature.Implied & ~(FeatureSet(1) << Index))}},
        Feature.Def));
  for (const RegisterFact &Class : ISA.Registers) {
    const shuffle::VectorCall *Call =
        ISA.Syntaxes.front()->Style.findVectorCall(Class.Bits);
    Registers.push_back(
        json::Object{{"bits", Class.Bits},
                     {"requires", ISA.getFeatureNames(Class.Requires)},
                     {"passed_by_value", Call != nullptr},
                     {"passed_as", Call ? std::string(Call->Type) : ""}});
  }
  json::Array Platforms;
  for (const PlatformFact &Named : ISA.Platforms)
    Platforms.push_back(Named.Name);
  for (const ScalarFact *Element : ISA.Elements)
    Elements.push_back(Element->Name);
  for (const InstructionFact &Instruction : ISA.Instructions)
    (Instruction.Accesses == shuffle::AccessKind::None   ? Instructions
     : Instruction.Accesses == shuffle::AccessKind::Load ? Loads
                                                         : Stores)
        .push_back(annotate(toJSON(ISA, Instruction), Instruction.Def));
  for (const CostModelFact &Model : ISA.CostModels)
    CostModels.push_back(annotate(toJSON(ISA, Model), Model.Def));
  return json::Object{{"name", ISA.Name},
                      {"features", std::move(Features)},
                      {"registers", std::move(Registers)},
                      {"platforms", std::move(Platforms)},
                      {"big_endian", ISA.IsBigEndian},
                      {"elements", std::move(Elements)},
                      {"instructions", std::move(Instructions)},
                      {"loads", std::move(Loads)},
                      {"stores", std::move(Stores)},
                      {"cost_models", std::move(CostModels)},
                      {"source", ISA.Source}};
}

json::Object toJSON(const ShuffleFacts &Shuffles) {
  json::Array ISAs, CPUs;
  for (const ISAFact &ISA : Shuffles.ISAs) {
    ISAs.push_back(annotate(toJSON(ISA), ISA.Def));
    for (const CPUFact &CPU : ISA.CPUs)
      CPUs.push_back(
          annotate(json::Object{{"name", CPU.Name},
                                {"aliases", CPU.Aliases},
                                {"instruction_set", ISA.Name},
                                {"features", ISA.getFeatureNames(CPU.Features)},
                                {"cost_model",
                                 getDisplayName(ISA.CostModels[CPU.Costs].Def)},
                                {"source", CPU.Source}},
                   CPU.Def));
  }
  return json::Object{{"instruction_sets", std::move(ISAs)},
                      {"cpus", std::move(CPUs)}};
}

json::Object listEmulators(const RecordKeeper &Records) {
  json::Array Rows;
  for (const Record *Def : getDefs(Records, "ClangEmulator")) {
    RecordReader Reader(Def);
    Rows.push_back(json::Object{{"name", Reader.getString("Name")},
                                {"instruction_set", Reader.getString("ISA")},
                                {"features", Reader.getStrings("Features")},
                                {"flags", Reader.getStrings("Flags")},
                                {"start", Reader.getString("Start")},
                                {"command", Reader.getStrings("Command")},
                                {"variants", Reader.getStrings("Variants")}});
  }
  return json::Object{{"emulators", std::move(Rows)}};
}

} // namespace hwfacts::gen
