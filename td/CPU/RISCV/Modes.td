// The features, and the modes that vsetvli sets.

def RVV           : Feature<"v">;
def RVVZvl256     : Feature<"zvl256b", [RVV]>;
def RVVZvl512     : Feature<"zvl512b", [RVVZvl256]>;
def RVVZvkb       : Feature<"zvkb", [RVV]>;
def RVVZvbb       : Feature<"zvbb", [RVVZvkb]>;
def RVVMisaligned : Feature<"unaligned-vector-mem", [RVV]>;

def RVVSetMode   : CostClass;
def RVVMove      : CostClass;
def RVVShift     : CostClass;
def RVVResize    : CostClass;
def RVVZip       : CostClass;
def RVVSlide     : CostClass;
def RVVBroadcast : CostClass;
def RVVGather    : CostClass;
def RVVLoad      : CostClass;
def RVVStore     : CostClass;
def RVVSegments  : CostClass;

class RVVLength<int vlen> {
  Feature Needs = !cond(!eq(vlen, 128): RVV, !eq(vlen, 256): RVVZvl256, true: RVVZvl512);
}

// The mode for `used` bits of elements in a vector of `width`, where registers have at least `vlen`.
// It takes the least fraction of a register that holds them, which many CPUs work through sooner. A
// fraction must have room for an element even in a register of 64 bits.
class RVVShape<int width, int element, int vlen, int used = width> {
  defvar finest = !div(64, element);
  defvar parts = !if(!lt(!div(vlen, used), finest), !div(vlen, used), finest);
  defvar fraction = !if(!eq(parts, 1), "m1", "mf" # parts);

  int Width = width;
  int Element = element;
  int Count = !div(used, element);
  // The bits of a register for each bit of a predicate.
  int Ratio = !mul(element, parts);
  // As in LLVM's opcodes.
  string Fraction = !toupper(fraction);
  list<Feature> Requires = [RVVLength<vlen>.Needs];
  list<Feature> Unless = !if(!or(!eq(vlen, 512), !eq(parts, finest)), []<Feature>,
                             [RVVLength<!mul(vlen, 2)>.Needs]);
  // Whether shorter registers have the same mode.
  bit IsRepeat = !and(!gt(vlen, width), !gt(!div(vlen, used), finest));

  // What source code calls its vectors, its masks and its length.
  int Parts = parts;
  RVVType Vector = RVVUnsigned<width, element, parts>.Type;
  MaskType Mask = MaskType<"vbool" # Ratio # "_t", Count>;
  Expression Length = RVVFixed<Count>;
  Expression OfA = ArgA<Vector>;
  Expression OfB = ArgB<Vector>;

  string Type = "e" # element # ", " # fraction;
  string Mode = !if(!lt(Count, 32), "vsetivli zero, " # Count, "li t1, 32\nvsetvli zero, t1") #
                ", " # Type # ", ta, mu";
}

// The shapes of each width, for elements that fill one part in `parts` of it.
class RVVShapes<list<int> elements, list<int> widths = [128, 256], int parts = 1> {
  list<RVVShape> All = !filter(shape, !listflatten(!foreach(element, elements,
    !listflatten(!foreach(width, widths,
      !foreach(vlen, !filter(length, [128, 256, 512], !ge(length, width)),
               RVVShape<width, element, vlen, !div(width, parts)>))))), !not(shape.IsRepeat));
}

defvar RVVElements = [8, 16, 32, 64];

// `opcode` is one of LLVM's pseudo-instructions, which have the prices.
class RVVEncoding<RVVShape shape, string opcode, list<Role> operands, string asm, CostClass cost,
                  Expression call, list<Feature> needs = [], string suffix = "">
    : Encoding<"Pseudo" # opcode # "_" # shape.Fraction # suffix, shape.Width, operands, asm,
               !listconcat(shape.Requires, needs), cost> {
  let Registers = 32;
  let Unless = shape.Unless;
  let Mode = shape.Mode;
  let AsCall = call;
}

// The intrinsic `stem` on whole vectors.
class RVVPlain<RVVShape shape, string stem, list<Expression> arguments>
    : RVVCall<stem, shape.Vector, !listconcat(arguments, [shape.Length])>;

// It also has a form under a mask.
class RVVMasked<RVVShape shape, string opcode, list<Role> operands, string asm, CostClass cost,
                string stem, list<Expression> arguments, bit clobbers = false, list<Feature> needs = [],
                string suffix = "", list<string> others = []>
    : RVVEncoding<shape, opcode, operands, asm, cost, RVVPlain<shape, stem, arguments>, needs, suffix> {
  let AsMergingCall = RVVCall<stem, shape.Vector,
    !listconcat([ArgMask<shape.Mask>, ArgMerged<shape.Vector>], arguments, [shape.Length]), "_mu">;
  let PredicatedBits = shape.Element;
  let EarlyClobber = clobbers;
  let OtherOpcodes = others;
}

// It writes the first `length` elements of operand A, which needs no mask.
class RVVPartial<RVVShape shape, string length, string opcode, list<Role> operands, string asm,
                 CostClass cost, string stem, list<Expression> arguments, bit clobbers = false>
    : RVVEncoding<shape, opcode, operands, asm, cost,
                  RVVCall<stem, shape.Vector, !listconcat([shape.OfA], arguments), "_tu">> {
  let Mode = "vsetivli zero, " # length # ", " # shape.Type # ", tu, mu";
  let Overwrites = true;
  let EarlyClobber = clobbers;
}

class RVVAccessCall<RVVShape shape, string mnemonic, int count> {
  defvar type = !if(!eq(count, 1), shape.Vector, RVVTuple<shape.Vector, count>);
  defvar name = "__riscv_" # mnemonic # shape.Element # "_v_" # shape.Vector.Suffix #
                !if(!eq(count, 1), "", "x" # count);
  defvar address = ArgA<PointerType<"uint" # shape.Element # "_t">>;

  Expression Is = !if(!eq(!substr(mnemonic, 0, 2), "vl"), Call<name, type, [address, shape.Length]>,
                      Call<name, ?, [address, ArgStored<type>, shape.Length]>);
}

class RVVAccess<RVVShape shape, string mnemonic, CostClass cost, list<Feature> needs = [], int count = 1,
                bit aligned = false>
    : RVVEncoding<shape, !toupper(mnemonic) # shape.Element # "_V", [RoleA],
                  mnemonic # shape.Element # ".v <d>, <a>", cost,
                  RVVAccessCall<shape, mnemonic, count>.Is, needs> {
  let TakesOffset = false;
  let RegistersOfResult = count;
  let NeedsAlignment = aligned;
}

// Some CPUs trap on an element that is not aligned.
class RVVAnyAddress<RVVShape shape> {
  list<Feature> Needs = !if(!eq(shape.Element, 8), []<Feature>, [RVVMisaligned]);
}
