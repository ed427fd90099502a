// States an instruction as a row: its mnemonic, and the feature that Intel's manual gives for each of its
// encodings.

// The operands of an instruction, and how LLVM's opcodes spell them.
class Shape<string suffix, string memorySuffix, list<Role> operands, bit immediate = false> {
  string Suffix = suffix;
  string MemorySuffix = memorySuffix;
  list<Role> Operands = operands;
  bit HasImmediate = immediate;
  // Whether the SSE encoding overwrites its first operand.
  bit SSEOverwrites = !gt(!size(operands), !if(immediate, 2, 1));
  // Whether every encoding does.
  bit Overwrites = false;
  // Whether only the EVEX encoding can read memory.
  bit OnlyEVEXReadsMemory = false;
  // The operands in the order of the intrinsic.
  list<Role> CallOrder = operands;
  ImmediateType ImmediateIs = Imm8;
  // Whether the control is a predicate register.
  bit ControlIsMask = false;
  // What follows the mnemonic, where that is not just the operands.
  string OperandText = "";
  // These two are as in an `Encoding`.
  int FixedImmediate = 0;
  list<Pin> Pinned = [];
}

def Unary       : Shape<"rr",  "rm",  [RoleA]>;
def UnaryImm    : Shape<"ri",  "mi",  [RoleA, RoleControl], true>;
def Binary      : Shape<"rr",  "rm",  [RoleA, RoleB]>;
def BinaryImm   : Shape<"rri", "rmi", [RoleA, RoleB, RoleControl], true>;
def SwappedImm  : Shape<"rri", "rmi", [RoleB, RoleA, RoleControl], true>;
def IndexLast   : Shape<"rr",  "rm",  [RoleA, RoleControl]>;
def IndexFirst  : Shape<"rr",  "rm",  [RoleControl, RoleA]>;
def UnaryInReg  : Shape<"rr",  "",    [RoleA]>;
def BinaryInReg : Shape<"rr",  "",    [RoleA, RoleB]>;
def MemoryOnly  : Shape<"rm",  "",    [RoleA]>;

// An instruction before a prefix and a width are chosen. Each predicate bit of
// its EVEX encoding governs `element` bits.
class Op<string mnemonic, Shape shape, CostClass cost, int element = 0> {
  string Mnemonic = mnemonic;
  Shape Form = shape;
  CostClass Cost = cost;
  int Element = element;
}

// AT&T syntax lists the operands in reverse, then the result.
class X86Encoding<Op op, string v, string size, int width, list<Feature> requires,
                  bit overwrites, bit readsMemory>
    : Encoding<!toupper(v # op.Mnemonic) # size # op.Form.Suffix, width, op.Form.Operands,
               v # op.Mnemonic # " " # !if(!not(!empty(op.Form.OperandText)), op.Form.OperandText,
                 !foldl("<d>", !if(overwrites, !tail(op.Form.Operands), op.Form.Operands), text, role,
                        !cond(!eq(role, RoleA): "<a>", !eq(role, RoleB): "<b>",
                              op.Form.HasImmediate: "$<c>", true: "<c>") # ", " # text)),
               requires, op.Cost> {
  let MemoryOpcode = !if(!and(readsMemory, !not(!empty(op.Form.MemorySuffix))),
                         !toupper(v # op.Mnemonic) # size # op.Form.MemorySuffix, "");
  let Overwrites = overwrites;
  // Integer mnemonics start with p, apart from vpermps and its like, or hold an i.
  let IsFloat = !match(op.Mnemonic, "^(perm.*(p[sd]|f128)|[^p].*(p[sd]|s[sd]|dup|f[0-9x]+)|mov.+p[sd])$");
}

// As the size of an operand: half of the vector length, but at least an xmm register.
defvar HalfLength = -1;

// `features` has one for each `Column`, and `?` where the manual has no such encoding. A narrow EVEX
// encoding needs AVX512VL too.
//
// `intrinsic` is the name without its `_mm256_` or `_mm512_mask_`; a `*` in it is the vector length. Its
// last part says whether the vectors are of integers, floats or doubles.
//
// `d`, `a` and `b` are the bits of the result and of the operands, where those are not the vector length.
// `oneLength` is for a mnemonic that has no other length, so that LLVM's opcode does not name it.
class Row<string mnemonic, Shape shape, list<Feature> features, int element, CostClass cost,
          string intrinsic, string masked = intrinsic, int d = 0, int a = 0, int b = 0,
          bit oneLength = false, string opcode = "", Expression call = NoCall>
    : Op<mnemonic, shape, cost, element> {
  list<Feature> Features = features;
  string Intrinsic = intrinsic;
  string MaskedIntrinsic = masked;
  list<int> Sizes = [d, a, b];
  bit HasOneLength = oneLength;
  // These two replace what the mnemonic and the intrinsic would give.
  string OpcodeStem = !if(!empty(opcode), !toupper(mnemonic), opcode);
  Expression OwnCall = call;

  list<RegisterType> Vectors = !cond(!match(intrinsic, "(_[ps]s|f32x[48])$"): FloatVectors,
                                     !match(intrinsic, "(_[ps]d|f64x[24])$"): DoubleVectors, true: IntVectors);
  // Indices are integers, but a mask of bits has the type of the data.
  list<RegisterType> Controls = !if(!match(intrinsic, "^(and|blendv)"), Vectors, IntVectors);
}

class Column<int index, int length, string size> {
  int Index = index;
  int Length = length;
  // In LLVM's opcodes.
  string Size = size;
  bit IsSSE = !eq(index, 0);
  bit IsEVEX = !ge(index, 3);
}

def SSE128  : Column<0, 128, "">;
def VEX128  : Column<1, 128, "">;
def VEX256  : Column<2, 256, "Y">;
def EVEX128 : Column<3, 128, "Z128">;
def EVEX256 : Column<4, 256, "Z256">;
def EVEX512 : Column<5, 512, "Z">;

// The encoding of a row in a column.
class Cell<Row row, Column at, Shape form = row.Form, string v = !if(at.IsSSE, "", "v"),
           string size = !if(row.HasOneLength, !if(at.IsEVEX, "Z", ""), at.Size),
           list<int> sizes = !foreach(given, row.Sizes, !cond(
             !eq(given, HalfLength): !if(!eq(at.Length, 512), 256, 128), given: given, true: at.Length))>
    : X86Encoding<row, v, size, sizes[0],
                  [row.Features[at.Index]] # !if(!match(size, "Z."), [AVX512VL], []<Feature>),
                  !cond(at.IsSSE: form.SSEOverwrites, at.IsEVEX: form.Overwrites, true: false),
                  !or(at.IsEVEX, !not(form.OnlyEVEXReadsMemory))> {
  let Opcode = !toupper(v) # row.OpcodeStem # size # form.Suffix;
  let BitsOfA = sizes[1];
  let BitsOfB = sizes[2];
  let Literal = form.FixedImmediate;
  let Pins = form.Pinned;
  let FromMemory = !eq(form, MemoryOnly);
  let Registers = !if(at.IsEVEX, 32, 16);
  let PredicatedBits = !if(!and(at.IsEVEX, !not(form.ControlIsMask)), row.Element, 0);
  // Mixing SSE encodings with AVX ones is slow.
  let Unless = !if(at.IsSSE, [AVX], []<Feature>);
  let NeedsAlignment = at.IsSSE;

  defvar result = row.Vectors[!div(sizes[0], 256)];
  defvar lanes = !div(sizes[0], !if(row.Element, row.Element, 64));
  defvar mask = !cond(!le(lanes, 8): MMask8, !eq(lanes, 16): MMask16, !eq(lanes, 32): MMask32, true: MMask64);
  defvar control = !cond(form.HasImmediate: form.ImmediateIs, form.ControlIsMask: mask,
                         true: row.Controls[!div(at.Length, 256)]);
  defvar arguments = !foreach(role, form.CallOrder, !cond(
    !eq(role, RoleA): ArgA<row.Vectors[!div(sizes[1], 256)]>,
    !eq(role, RoleB): ArgB<row.Vectors[!div(sizes[2], 256)]>,
    !eq(role, RoleControl): ArgControl<control>, true: ArgNumber<form.FixedImmediate, Imm8>));
  defvar prefix = !if(!eq(at.Length, 128), "_mm_", "_mm" # at.Length # "_");
  defvar name = !if(!empty(row.Intrinsic), "", prefix # !subst("*", !cast<string>(at.Length), row.Intrinsic));
  let AsCall = !if(!eq(row.OwnCall, NoCall), Call<name, result, arguments>, row.OwnCall);

  // The mask follows what merging keeps, which may be an operand that the result overwrites.
  defvar merging = !if(form.Overwrites,
    !listflatten(!foreach(i, !range(arguments), !listconcat([arguments[i]],
      !if(!eq(form.CallOrder[i], form.Operands[0]), [ArgMask<mask>], []<Expression>)))),
    [ArgMerged<result>, ArgMask<mask>] # arguments);
  defvar mergingPrefix = !if(!and(form.Overwrites, !ne(form.CallOrder[0], form.Operands[0])), "mask2_", "mask_");
  let AsMergingCall = !if(PredicatedBits, Call<prefix # mergingPrefix # row.MaskedIntrinsic, result, merging>, ?);
  let AsZeroingCall = !if(PredicatedBits,
                          Call<prefix # "maskz_" # row.MaskedIntrinsic, result, [ArgMask<mask>] # arguments>, ?);
}
