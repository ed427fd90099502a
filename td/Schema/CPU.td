// CPUs, and what instructions cost on them.

#ifndef HWFACTS_SCHEMA_CPU_TD
#define HWFACTS_SCHEMA_CPU_TD

include "Schema/Instruction.td"

/// Work for a group of execution ports, any of which can do it.
class PortUse<list<int> ports, int cycles = 1> {
  /// The ports, numbered from 0 to 31 as the model likes.
  list<int> Ports = ports;
  /// The cycles that one port would take.
  int Cycles = cycles;
}

/// The ports that classes of encodings keep busy, all for as long as their
/// prices' `Busy`.
class PortRow<list<CostClass> classes, list<int> ports, int busy = 0> {
  /// The classes that it places.
  list<CostClass> Classes = classes;
  /// As in `PortUse`.
  list<int> Ports = ports;
  /// Unless this is 0, it places only the encodings with this `Busy`.
  int Busy = busy;
}

/// What some encodings cost. Use `Price` or `OpcodePrice`.
class PriceRow<int microOps, int latency, int busy, int folded> {
  /// The classes that it prices, at each of `Widths`.
  list<CostClass> Classes = [];
  /// The result widths that it prices, in bits; every width if empty.
  list<int> Widths = [];
  /// Single encodings that it prices, by opcode.
  list<string> Opcodes = [];
  /// Micro-ops, with all operands in registers.
  int MicroOps = microOps;
  /// Cycles until the result is ready.
  int Latency = latency;
  /// Reciprocal throughput, in hundredths of a cycle.
  int Busy = busy;
  /// Micro-ops with a constant read from memory; unset to add the model's
  /// `FoldedLoadMicroOps`.
  int Folded = !if(!lt(folded, 0), ?, folded);
  /// For encodings that use several groups of ports, in place of a `PortRow`.
  list<PortUse> PortUses = [];
}

/// The price of whole classes at some widths.
class Price<list<CostClass> classes, list<int> widths, int microOps, int latency,
            int busy, int folded = -1, list<PortUse> uses = []>
    : PriceRow<microOps, latency, busy, folded> {
  let PortUses = uses;
  let Classes = classes;
  let Widths = widths;
}

/// The price of encodings that differ from the rest of their class.
class OpcodePrice<list<string> opcodes, int microOps, int latency, int busy,
                  int folded = -1, list<PortUse> uses = []>
    : PriceRow<microOps, latency, busy, folded> {
  let PortUses = uses;
  let Opcodes = opcodes;
}

/// The prices of one microarchitecture.
class CostModel<Source source, list<PriceRow> prices> {
  /// The model that prices whatever this one does not.
  CostModel Base = ?;
  /// Where two rows price one encoding, the later wins.
  list<PriceRow> Prices = prices;
  /// The micro-ops that a memory operand adds. Unset, it is the base's, or 1.
  int FoldedLoadMicroOps = ?;
  /// The micro-ops that it issues in a cycle. Unset, it is the base's, or 4.
  int IssueWidth = ?;
  /// Whether a copy between registers takes only the front end. Unset, it is the
  /// base's, or true.
  bit EliminatesCopies = ?;
  /// An access that straddles two cache lines of this size costs twice. Unset,
  /// it is the base's, or 64.
  int CacheLineBytes = ?;
  /// Where encodings run, after the base's rows; the later row wins. Those that
  /// no row places share one resource.
  list<PortRow> PortRows = [];
  /// The further ports that an instruction takes when it merges under a
  /// predicate. Empty, they are the base's.
  list<PortUse> MergingUses = [];
  /// For code that runs on several microarchitectures, their models. The rows
  /// above then give only micro-ops. An encoding takes the ports of each of
  /// these, and the mean of their times. A memory operand takes no time in the
  /// front end. A model does not inherit this list.
  list<CostModel> RunsOn = [];
  /// Where the prices come from.
  Source From = source;
}

/// A CPU that shuffles are planned for.
class CPU<string name, InstructionSet isa, list<Feature> features, CostModel costs,
          Source source> {
  /// The name in `--cpu`. The plugin matches it with a function's `target-cpu`.
  string Name = name;
  /// Other names for it.
  list<string> Aliases = [];
  /// Its instruction set.
  InstructionSet ISA = isa;
  /// Its features; those that they imply need not be listed.
  list<Feature> Features = features;
  /// A price for every encoding that it has.
  CostModel Costs = costs;
  /// Where its features come from.
  Source From = source;
}

/// The prices for a CPU that has no record, and for features that a user adds
/// to one that has. Each instruction set needs one, which prices everything.
class GenericCosts<InstructionSet isa, CostModel costs> {
  /// The instruction set that it serves.
  InstructionSet ISA = isa;
  /// Its prices.
  CostModel Costs = costs;
}

#endif // HWFACTS_SCHEMA_CPU_TD
