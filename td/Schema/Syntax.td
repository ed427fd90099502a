// How whole functions are written: an assembler's syntax and a calling convention.
//
// A placeholder for a number can compute with it from left to right, as in `<n+8>` or `<d*2+1>`.

#ifndef HWFACTS_SCHEMA_SYNTAX_TD
#define HWFACTS_SCHEMA_SYNTAX_TD

/// How C passes the vectors of `V f(V a, V b)`. Use `InRegisters` or `ByPointer`.
class VectorCall<list<int> widths> {
  /// The bits in the vectors that are passed so.
  list<int> Widths = widths;
  /// The C type that is passed so, unless it is any GNU C vector of that width.
  string Type = "";
  /// The vector registers of a and b.
  list<int> Arguments = [];
  /// Or else the registers that point to them, as `Indirect` takes them.
  list<string> ArgumentPointers = [];
  /// The vector register of the result.
  int Result = 0;
  /// Or else the register that points to room for it.
  string ResultPointer = "";
  /// If this is set, it replaces the syntax's own for these functions.
  list<int> Preserved = ?;
  /// Likewise.
  string Open = ?;
}

/// The arguments and the result are in vector registers.
class InRegisters<list<int> widths, int a, int b, int result> : VectorCall<widths> {
  let Arguments = [a, b];
  let Result = result;
}

/// The arguments are in memory. So is the result, unless `result` is empty.
class ByPointer<list<int> widths, string a, string b, string result = ""> : VectorCall<widths> {
  let ArgumentPointers = [a, b];
  let ResultPointer = result;
}

/// A function takes a pointer to its sources and a pointer to its results, unless
/// it has at most two sources and one result, of a width in `VectorCalls`.
class Syntax {
  /// What starts a comment.
  string Comment;
  /// Opens a global function called `<name>`.
  string Open = ".text\n.globl <name>\n.p2align 4\n.type <name>, %function\n<name>:";
  /// Returns from the function `<name>`, and closes it.
  string Close = "ret\n.size <name>, . - <name>";
  /// Comes between a function and its constants.
  string BeforeConstants = "";
  /// Ends a file.
  string Trailer = ".section .note.GNU-stack, \"\", %progbits";
  /// The address of the constant with the label `<name>`, wherever it is loaded.
  string Constant;
  /// The address `<n>` bytes past the first pointer argument.
  string Sources;
  /// The address `<n>` bytes past the second pointer argument.
  string Results;
  /// The address `<n>` bytes past the top of the stack.
  string Stack;
  /// Makes room for `<n>` bytes on the stack, a multiple of 16. The largest shuffles
  /// spill over a hundred registers.
  string GrowStack;
  /// Gives those `<n>` bytes back.
  string ShrinkStack;
  /// The vector registers that a function must leave as it found them, wholly or
  /// in part. Without `Save` it never uses them. A syntax with `VectorCalls` must
  /// state them, if only as `[]`.
  list<int> Preserved = ?;
  /// What precedes a predicate register's number.
  string PredicatePrefix = "";
  /// The registers that can hold a predicate.
  list<int> Predicates = [];
  /// What the merging form adds to the assembly; `<p>` is the predicate.
  string Merging = "";
  /// What the zeroing form adds to the assembly; empty if there is no such form.
  string Zeroing = "";
  /// The register of the first pointer argument. This field and the next five
  /// serve the encodings that take no offset, or not every offset.
  string SourcePointer = "";
  /// The register of the second pointer argument.
  string ResultPointer = "";
  /// The register that points to the top of the stack.
  string StackPointer = "";
  /// A pointer register that a function may overwrite.
  string ScratchPointer = "";
  /// The address that the register `<p>` holds.
  string Indirect = "";
  /// Sets the scratch pointer to `<n>` bytes past the register `<p>`. A single line
  /// is given at most 2032, and is repeated for more.
  string AddOffset = "";
  /// The ways in which the ABI passes vectors by value; `[]` if it has none.
  list<VectorCall> VectorCalls = ?;
  /// Comes before each load of the constant with the label `<name>`. For a load
  /// that takes no offset, it must set the scratch pointer.
  string PointToConstant = "";
  /// The micro-ops of that.
  int PointToConstantMicroOps = !if(!empty(PointToConstant), 0, 1);
  /// What starts a label that stays out of the symbol table.
  string LocalPrefix = ".L";
  /// Whether `Predicates` are vector registers, which then hold nothing else.
  bit PredicatesAreVectors = false;
  /// Saves the preserved part, of at most 16 bytes, of register number `<d>` at
  /// `<n>` bytes past the top of the stack.
  string Save = "";
  /// Loads it again.
  string Restore = "";
  /// Follows the last `Save`, or stands where that would.
  string AfterPrologue = "";
  /// Reads `<n>` bytes below the top of the stack. If it is given, it comes
  /// before `GrowStack` for each page of 4 KiB.
  string TouchStack = "";
  /// These four are for a `StackMachine`.
  string Push = "";
  /// See `Push`.
  string Pop = "";
  /// See `Push`.
  string DeclareLocals = "";
  /// See `Push`.
  string Local = "";
}

/// A machine with local variables in place of registers, of which the first two
/// are a function's arguments. An encoding's assembly names no vector: its pointer
/// and then its `Operands` are pushed before it, and its result is popped after it.
///
/// `push` and `pop` read and write local `<n>`. `declare` follows `Open`, and its
/// `<list>` has `local` for each local but the arguments, with commas between.
class StackMachine<string push, string pop, string declare, string local> : Syntax {
  let Push = push;
  let Pop = pop;
  let DeclareLocals = declare;
  let Local = local;
  let SourcePointer = "0";
  let ResultPointer = "1";
  let Preserved = [0, 1];
  let Constant = "";
  let Stack = "";
  let GrowStack = "";
  let ShrinkStack = "";
}

/// An operating system's way to write functions.
class Platform<list<string> names, Syntax assembly> {
  /// Its names in `--platform`.
  list<string> Names = names;
  /// Its syntax and its calling convention.
  Syntax Assembly = assembly;
}

/// Linux and the BSDs.
class ELFPlatform<Syntax assembly> : Platform<["elf", "linux"], assembly>;
/// Apple's systems.
class MachOPlatform<Syntax assembly> : Platform<["macho", "macos"], assembly>;
/// Windows.
class COFFPlatform<Syntax assembly> : Platform<["coff", "windows"], assembly>;

#endif // HWFACTS_SCHEMA_SYNTAX_TD
