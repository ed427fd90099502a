// Instructions that move data between the lanes of vector registers.

#ifndef HWFACTS_SCHEMA_INSTRUCTION_TD
#define HWFACTS_SCHEMA_INSTRUCTION_TD

include "Schema/Intrinsics.td"
include "Schema/LaneMap.td"
include "Schema/Scalar.td"
include "Schema/Syntax.td"

/// An extension of an instruction set.
class Feature<string name, list<Feature> implies = []> {
  /// The name in `--features`. The plugin needs it to be LLVM's.
  string Name = name;
  /// The features that every CPU with this one has.
  list<Feature> Implies = implies;
}

/// Encodings that CPUs usually price alike.
class CostClass;

/// A cost class that a model may leave out. It then has the generic price.
class OptionalCostClass : CostClass;

/// What an operand of a machine instruction is for. The set is fixed.
class Role;
/// The lane map's operand A: `<a>` in assembly.
def RoleA : Role;
/// The lane map's operand B: `<b>` in assembly.
def RoleB : Role;
/// The control: `<c>` in assembly.
def RoleControl : Role;
/// The encoding's `Literal`.
def RoleLiteral : Role;

/// An operand that must be in one particular register.
class Pin<Role of, int register> {
  /// The operand.
  Role Of = of;
  /// The number of the register.
  int Register = register;
}

/// One machine instruction at one width.
class Encoding<string opcode, int width, list<Role> operands, string asm,
               list<Feature> requires, CostClass cost> {
  /// LLVM's name for it.
  string Opcode = opcode;
  /// LLVM's name for the form that reads its last vector operand from memory.
  string MemoryOpcode = "";
  /// LLVM's name for an instruction that must run first, to put the control in
  /// a scalar register. The price covers both.
  string SetupOpcode = "";
  /// The bits in the result.
  int Bits = width;
  /// The bits in operand A.
  int BitsOfA = width;
  /// The bits in operand B.
  int BitsOfB = width;
  /// The operands after the result, in LLVM's order.
  list<Role> Operands = operands;
  /// An immediate that is always the same.
  int Literal = 0;
  /// The assembly, with `<d>` for the result and the roles' placeholders. An
  /// immediate that holds two numbers is taken apart by `<c/4>` and `<c%4>`,
  /// and `<a+1>` is the second register of a tuple. A placeholder computes from
  /// left to right with `+ - * / %`, as in `<d*2+1>`.
  string Asm = asm;
  /// Whether the result overwrites the first operand.
  bit Overwrites = false;
  /// The operands that can be in only one register.
  list<Pin> Pins = [];
  /// Whether operand B must be in the register that follows operand A's.
  bit Consecutive = false;
  /// How many registers it can name; at most 32.
  int Registers = 16;
  /// Whether its first operand can only be in memory.
  bit FromMemory = false;
  /// Whether it runs on the floating-point units. This only breaks ties.
  bit IsFloat = false;
  /// The bits that one predicate bit governs in its merging and zeroing forms;
  /// 0 if it has none.
  int PredicatedBits = 0;
  /// The features that it needs: at least one, unless its registers need none.
  list<Feature> Requires = requires;
  /// Features that bring something better, and so rule it out.
  list<Feature> Unless = [];
  /// What CPUs price it as.
  CostClass Cost = cost;
  /// The intrinsic that C and Rust call for it. If this is unset, plans that are
  /// written as source go without it.
  Expression AsCall = ?;
  /// With `PredicatedBits`, source needs the call for its merging form too.
  Expression AsMergingCall = ?;
  /// And the call for its zeroing form, if the syntax has one.
  Expression AsZeroingCall = ?;
  /// Operand A is a tuple of this many consecutive registers, of `BitsOfA` each.
  /// The lane map counts through them all.
  int RegistersOfA = 1;
  /// The same for what a load gives or a store takes.
  int RegistersOfResult = 1;
  /// Whether those are two registers that need not be consecutive.
  bit IsLoosePair = false;
  /// Whether the result must not be in the register of any operand.
  bit EarlyClobber = false;
  /// Whether `MemoryOpcode` needs its operand aligned to its width.
  bit NeedsAlignment = false;
  /// For a load or a store: whether its address can have an offset.
  bit TakesOffset = true;
  /// For a load or a store: the LLVM intrinsic that selects it, if plain IR does
  /// not. It takes the vectors that it stores, and then the pointer.
  string Intrinsic = "";
  /// For a load or a store: the largest offset that its address can have.
  int MaxOffset = 65535;
  /// For a load or a store: its offset must be a multiple of this.
  int OffsetMultiple = 1;
  /// An offset up to this, at most 255, need not be such a multiple.
  int MaxUnscaledOffset = 0;
  /// The assembly that sets the mode which it runs in, with `<c>` for its
  /// immediate. A function repeats it only after another mode.
  string Mode = "";
  /// Whether any mode will do, so that its own is needed only if none is set.
  bit TakesAnyMode = false;
  /// Whether its `IndexVector` is an immediate. `<c>` is then its bytes, lowest
  /// first, with commas between them.
  bit InlineControl = false;
  /// For the load of a predicate: `<c>` is a signed number of this many bits; or
  /// 0 if it can be any.
  int SignedBits = 0;
  /// LLVM's names for the other instructions of its assembly, whose prices
  /// `hwfacts-probe import` adds to its own.
  list<string> OtherOpcodes = [];
}

/// The vector registers of one width. Of each list of encodings, a CPU uses the
/// first that it has.
class RegisterClass<int width, string prefix, list<Feature> requires> {
  /// The bits in a register: a power of two from 64 to 512.
  int Bits = width;
  /// What precedes a register's number in assembly.
  string Prefix = prefix;
  /// A CPU with these features claims to lower every mask of this width.
  list<Feature> Requires = requires;
  /// Copies `<a>` to `<d>`.
  list<Encoding> Copy;
  /// Loads `<d>` from the address `<a>`, which need not be aligned.
  list<Encoding> Load;
  /// Stores `<d>` to the address `<a>`, which need not be aligned.
  list<Encoding> Store;
  /// Assembly that a function runs before it returns, if it has used these
  /// registers and returns nothing in them.
  string Release = "";
  /// Puts the constant `<c>` in `<d>`, with an `InlineControl`, in place of a load.
  list<Encoding> LoadInline = [];
  /// Loads that need an aligned address. One serves for a constant where that
  /// saves setting a mode, as any of `Copy`, `Load` and `Store` does.
  list<Encoding> LoadAligned = [];
}

/// What it costs to set a mode: one instruction with this opcode, and a slot of
/// the front end for each further line of the mode.
class ModeChange<string opcode, CostClass cost> : Encoding<opcode, 8, [], !tolower(opcode), [], cost> {
  let Registers = 32;
}

/// An opcode that LLVM selects and no plan needs, because another has the same
/// operands and the same result. The plugin reads it as that one.
class Synonym<string opcode, string of> {
  /// LLVM's name for it.
  string Opcode = opcode;
  /// The `Opcode` of an instruction's encoding.
  string Of = of;
}

/// How LLVM's code generator spells an instruction set's operands.
class MachineIR {
  /// The constraint of inline assembly for any vector register.
  string Constraint;
  /// The operands with which a load addresses a constant, in LLVM's order. Each
  /// is "ProgramCounter", "NoRegister", "One", "Page" or "Constant".
  list<string> Address;
  /// The opcode that puts the constant's "Page" in a register.
  string PageOpcode = "";
  /// The target flags of that instruction's operand, as MIR prints them.
  list<string> PageFlags = [];
  /// Those of the "Constant".
  list<string> ConstantFlags = [];
  /// The sub-register index of each register of a tuple in turn.
  list<string> TupleParts = [];
  /// Function attributes under which its vector instructions cannot run.
  list<string> UnlessAttributes = [];
}

/// A family of CPUs that share registers and assembly syntax.
class InstructionSet<string name, Source source> {
  /// LLVM's name for the architecture.
  string Name = name;
  /// Every feature that its CPUs may have; at most 64.
  list<Feature> Features;
  /// Its vector registers. A narrower register is the low part of a wider one.
  list<RegisterClass> Registers;
  /// The element types of its vectors. Each lowers at every width, as lanes of
  /// its storage bits.
  list<Scalar> Elements;
  /// Ways to put the constant `<c>` in the predicate register `<d>`; `Bits` is
  /// how many lanes each can govern.
  list<Encoding> LoadPredicate = [];
  /// What the merging form adds to an opcode.
  string MergingSuffix = "";
  /// What the zeroing form adds to an opcode.
  string ZeroingSuffix = "";
  /// Further opcodes that the plugin can read.
  list<Synonym> Synonyms = [];
  /// If this is set, the plugin generates code for it.
  MachineIR InLLVM = ?;
  /// If this is set, its plans can be written as C, and perhaps as Rust.
  SourceDialect InSource = ?;
  /// How its assembly is written, unless a platform is named.
  Syntax Assembly;
  /// The platforms that can be named.
  list<Platform> Platforms = [];
  /// The manual that defines it.
  Source From = source;
  /// Data moves more cheaply within a block of this many bits than between
  /// blocks. It is the width of a register class; 0 for the narrowest.
  int BlockBits = 0;
  /// Whether a narrow result clears the rest of a wider register. Otherwise
  /// plans take the rest to be unspecified.
  bit ClearsAbove = true;
  /// The price of a mode, if its encodings have any.
  ModeChange SetMode = ?;
  /// Whether one micro-op may hold a unit for many beats. Plans then count a
  /// micro-op for each beat: the median time of a model's instructions.
  bit CountsBeats = false;
  /// Whether the first byte of an element is its highest. Lane maps count lanes
  /// in the order of memory either way.
  bit IsBigEndian = false;
}

/// A feature that joins an instruction set which is declared elsewhere.
class AddedFeature<string name, InstructionSet isa, list<Feature> implies = []>
    : Feature<name, implies> {
  /// The instruction set that gains it.
  InstructionSet ISA = isa;
}

/// How an instruction is told what to do. The set is fixed.
class ControlKind;
/// It always does the same.
def NoControl : ControlKind;
/// One immediate, from 0 to 255, for all lanes.
def Immediate : ControlKind;
/// A constant vector with a signed number, from -128 to 127, in each lane.
def IndexVector : ControlKind;
/// A predicate register with one bit for each lane.
def Predicate : ControlKind;
/// A predicate register, as for an expansion. A lane's control is the number of
/// set bits below its own, or -1 if its own is clear.
def PredicateRank : ControlKind;
/// A predicate register, as for a compression. Lane N's control is the place of
/// the Nth set bit, from 0, or -1 if there are too few.
def PredicateSelect : ControlKind;
/// Nothing: in each lane the map holds both for a `Control` of 0 and of 1, as
/// it does for an `or`, and the planner picks one.
def EitherWay : ControlKind;

/// One way to move lanes, and the machine instructions that do it.
class Instruction<InstructionSet isa, int laneBits, ControlKind control, dag map,
                  list<Encoding> encodings> {
  /// The instruction set that it belongs to.
  InstructionSet ISA = isa;
  /// The bits in a lane: 8 or a higher power of two.
  int LaneBits = laneBits;
  /// The map repeats in each block of this many bits; 0 for the whole register.
  int BlockBits = 0;
  /// What `Control` is in the map.
  ControlKind Controlled = control;
  /// Where each result lane comes from.
  dag Map = map;
  /// Among equally cheap encodings the planner takes the first.
  list<Encoding> Encodings = encodings;
  /// Where the map and the features come from.
  Source From = isa.From;
  /// With `EitherWay`: whether a lane of all ones in either operand gives all
  /// ones, whatever the other holds.
  bit AbsorbsOnes = false;
  /// With `IndexVector`: the bits of one number, if it serves several lanes, as
  /// the count of a shift does; otherwise 0.
  int ControlBits = 0;
}

/// A load or a store that moves lanes. Operand A is the memory, of `BitsOfA`,
/// and the map says which of its lanes belongs to each lane of the registers,
/// `<d>`. Use `LaneLoad` or `LaneStore`.
class LaneAccess<InstructionSet isa, int laneBits, ControlKind control, dag map,
                 list<Encoding> encodings> {
  /// The instruction set that it belongs to.
  InstructionSet ISA = isa;
  /// The bits in a lane: 8 or a higher power of two.
  int LaneBits = laneBits;
  /// `NoControl`, `Immediate`, or a `Predicate` that chooses the lanes to access.
  ControlKind Controlled = control;
  /// Where in memory each lane of the registers is.
  dag Map = map;
  /// Among equally cheap encodings the planner takes the first.
  list<Encoding> Encodings = encodings;
  /// Where the map and the features come from.
  Source From = isa.From;
}

/// A lane that is not from memory is `Zero`, or the same lane of operand B.
/// Without `ClearsAbove`, the last lanes may be `Computed`.
class LaneLoad<InstructionSet isa, int laneBits, ControlKind control, dag map,
               list<Encoding> encodings>
    : LaneAccess<isa, laneBits, control, map, encodings>;

/// A lane that is not stored is `Computed`.
class LaneStore<InstructionSet isa, int laneBits, ControlKind control, dag map,
                list<Encoding> encodings>
    : LaneAccess<isa, laneBits, control, map, encodings>;

#endif // HWFACTS_SCHEMA_INSTRUCTION_TD
