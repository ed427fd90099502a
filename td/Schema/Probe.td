// How hwfacts-probe runs, times and questions what the other records claim. An instruction set is
// named by its `Name`, so these records serve a user's replacement of it too.

#ifndef HWFACTS_SCHEMA_PROBE_TD
#define HWFACTS_SCHEMA_PROBE_TD

/// A program that runs instructions which the host lacks.
class Emulator<string name, string isa, list<string> features> {
  /// The name in `--machine`.
  string Name = name;
  /// The name of its instruction set.
  string ISA = isa;
  /// The names of its features; those that they imply need not be listed.
  list<string> Features = features;
  /// The program and its arguments; `<image>` is the file to run.
  list<string> Command;
  /// Its standard input.
  string Input = "";
  /// The address of the image's first byte.
  int Address;
  /// The image's size is a multiple of this many bytes.
  int Granule = 1;
  /// The assembly that the image starts with. It calls `check(cases, print)` and
  /// then stops. `print(text, size)` must reach the standard output, and the
  /// symbol `size` is the number of bytes in the image.
  string Start;
  /// The opcodes that it is known to get wrong, and so never runs.
  list<string> Faults = [];
  /// The image is run once with each of these for `<variant>` in the command.
  list<string> Variants = [];
}

/// An emulator whose image clang builds, with no library. `Start` is C that defines
/// the entry point `_start`, which calls `run()`, and `print(text, size)`. With one,
/// the probe also calls functions from C, to check their convention.
class ClangEmulator<string name, string isa, list<string> features, list<string> flags>
    : Emulator<name, isa, features> {
  /// What tells clang the target and its features.
  list<string> Flags = flags;
  let Address = 0;
}

/// One that runs a Linux program, as QEMU does in user mode. The instruction `call`
/// makes a system call, and `registers` hold its number and its first three
/// arguments. `write` and `exit` are the numbers of those calls.
class LinuxEmulator<string name, string isa, list<string> features, list<string> flags,
                    list<string> command, string call, list<string> registers, int write, int exit>
    : ClangEmulator<name, isa, features, flags> {
  let Command = command;
  let Start = [{
__attribute__((noinline)) static void systemCall(long Number, long X, long Y, long Z) {
}] # !interleave(!foreach(at, !range(4), "  register long R" # at # " __asm__(\"" # registers[at] #
                          "\") = " # ["Number", "X", "Y", "Z"][at] # ";"), "\n") # [{
  __asm__ volatile("}] # call # [{" : "+r"(R0), "+r"(R1), "+r"(R2), "+r"(R3) : : "memory");
}
void print(const char *Text, long long Size) { systemCall(}] # write # [{, 1, (long)Text, Size); }
void _start(void) { run(), systemCall(}] # exit # ", 0, 0, 0); }\n";
}

/// An assembler that refuses what a CPU lacks, where LLVM's takes anything.
class StrictAssembler<string isa, list<string> command> {
  /// The name of its instruction set.
  string ISA = isa;
  /// The program and its arguments. It reads the standard input, and
  /// `<features>` is each feature's name after a `+`.
  list<string> Command = command;
  /// Pairs of a feature's name and its own name for that, where they differ.
  list<string> Renamings = [];
}

/// The scalar assembly of a loop that is timed. The function's third argument
/// is the number of turns.
class TimedLoop<string isa> {
  /// The name of its instruction set.
  string ISA = isa;
  /// Starts a turn.
  string Open;
  /// Ends a turn, and goes back unless it was the last.
  string Close;
  /// Takes one cycle on every CPU, and waits for the one before it.
  string Tick;
  /// Takes one slot of the front end, and no port.
  string Filler = "nop";
}

/// How a back end gives one figure of a `GPU`. Use `Reading` or `Limit`.
class Question<string figure, string ir> {
  /// The field of `GPU`. Of a list, the first value is meant.
  string Field = figure;
  /// The module to compile.
  string IR = ir;
  /// Regular expressions over its assembly, or none for a `Limit`.
  list<string> Patterns = [];
  /// For each pattern, what it counts: the bits in one, for a size.
  list<int> Units = [];
}

/// The figure is the largest that any match gives: the product of its unit and
/// of those of its groups that are numbers.
class Reading<string figure, string ir, list<string> patterns, list<int> units>
    : Question<figure, ir> {
  let Patterns = patterns;
  let Units = units;
}

/// The figure is the most bytes, `<n>`, with which the module compiles.
class Limit<string figure, string ir> : Question<figure, ir>;

/// What a back end's name for an element type stands for.
class ElementName<string name, list<string> scalars, bit isAnyOne = false> {
  /// As it is in mnemonics or intrinsics.
  string Name = name;
  /// The names of the scalars.
  list<string> Scalars = scalars;
  /// Whether a chip has just one of them, which the name does not tell.
  bit IsAnyOne = isAnyOne;
}

/// The names of a family of matrix forms. In the fields below, `\1` to `\9` are
/// the groups of the pattern.
class FormName<string instruction, string pattern, string shape, string input,
               string accumulator = ""> {
  /// The name of a `MatrixInstruction` or of a `MatrixAccess`.
  string Instruction = instruction;
  /// A regular expression for a whole name. The first `FormName` to match counts.
  string Pattern = pattern;
  /// MxNxK for a product; ROWSxCOLUMNSxCOUNT for an access.
  string Shape = shape;
  /// The element type of A and B; for an access, the bits in an element.
  string Input = input;
  /// The element type of C and D.
  string Accumulator = accumulator;
  /// The independent products in one instruction.
  string Blocks = "1";
  /// Unless this is 0, `Blocks` is what fills the result in this many lanes.
  int ResultLanes = 0;
  /// The element type of its scales, if it has any.
  string Scale = "";
  /// How many of them each row of A has.
  string ScalesPerRow = "";
  /// Whether A is sparse.
  bit IsSparse = false;
  /// For an access: not empty if it transposes.
  string Transposes = "";
}

/// One of LLVM's back ends. It is asked about each `GPU` whose name it knows.
class BackEnd<string triple> {
  /// LLVM's name for the target.
  string Triple = triple;
  /// As in `-mattr`.
  string Features = "";
  /// The figures that it gives.
  list<Question> Questions = [];
  /// Names that start with "llvm." are intrinsics, which a chip has if they are
  /// selected for it. Others are mnemonics, which it has if they are assembled.
  list<FormName> Forms = [];
  /// The element types that it names otherwise than the scalars do.
  list<ElementName> Elements = [];
  /// Regular expressions for "CHIP: FORM", as errors print them, where it is
  /// known to be wrong. Those forms are listed as not checked.
  list<string> Faults = [];
}

#endif // HWFACTS_SCHEMA_PROBE_TD
