// NEON loads and stores that move lanes. A load and the store that undoes it have one lane map.

class NEONAccess<string opcode, int memory, list<Role> operands, string asm, CostClass cost,
                 bit takesOffset = false, bit overwrites = false, Expression call = NoCall>
    : NEONEncoding<opcode, operands, asm, cost, overwrites, call> {
  let BitsOfA = memory;
  let TakesOffset = takesOffset;
  let OffsetMultiple = !if(takesOffset, !div(memory, 8), 1);
  let MaxUnscaledOffset = !if(takesOffset, 255, 0);
}

//===-- Several registers -------------------------------------------------===//

class TupleAccess<string opcode, string mnemonic, int count, int width, Arrangement as, CostClass cost,
                  string intrinsic = "">
    : NEONAccess<opcode # !cond(!eq(count, 2): "Two", !eq(count, 3): "Three", true: "Four") #
                 "v" # !substr(as.Asm, 1), width, [RoleA],
                 mnemonic # " " # RegisterList<"d", count, as.Asm>.Asm # ", <a>", cost> {
  let RegistersOfResult = count;
  let Intrinsic = intrinsic;

  defvar tuple = NEONTuple<as.Vector, count>;
  defvar address = ArgA<PointerType<"uint" # !substr(as.Vector.Suffix, 1) # "_t", as.Vector.Suffix>>;
  defvar name = "v" # mnemonic # as.Vector.Q # "_" # as.Vector.Suffix # !if(!match(mnemonic, "1"), "_x" # count, "");
  let AsCall = !if(!match(mnemonic, "^ld"), Call<name, tuple, [address]>, Call<name, ?, [address, ArgStored<tuple>]>);
}

// Compilers pair two plain accesses by themselves.
class PairAccess<string mnemonic, CostClass cost, Expression call>
    : NEONAccess<!toupper(mnemonic) # "Qi", 128, [RoleA], mnemonic # " q<d>, q<d+1>, <a>", cost, true> {
  let RegistersOfResult = 2;
  let IsLoosePair = true;
  let MaxUnscaledOffset = 0;
  let MaxOffset = 1008;
  let AsCall = call;
}

def LDP : LaneLoad <AArch64, 128, NoControl, (A Lane), [PairAccess<"ldp", NEONLoadPair, LoadNEONBytes>]>;
def STP : LaneStore<AArch64, 128, NoControl, (A Lane), [PairAccess<"stp", NEONStorePair, StoreNEONBytes>]>;

// Element i of register r is element i * count + r in memory. A register of 64 bits has `above`
// in its upper half.
class Channels<int count, int element, int width, dag above,
               dag index = (mod Lane, !div(128, element))> {
  dag Map = (select (lt index, !div(width, element)),
                    (A (add (mul index, count), (div Lane, !div(128, element)))), above);
}

multiclass Runs<int count, CostClass load, CostClass store> {
  def LD1#NAME : LaneLoad<AArch64, 128, NoControl, (A Lane), [
    TupleAccess<"LD1", "ld1", count, 128, Arrangement<8>, load, "llvm.aarch64.neon.ld1x" # count>]>;
  def ST1#NAME : LaneStore<AArch64, 128, NoControl, (A Lane), [
    TupleAccess<"ST1", "st1", count, 128, Arrangement<8>, store, "llvm.aarch64.neon.st1x" # count>]>;
}

defm _X2 : Runs<2, NEONLoadRun2, NEONStoreRun2>;
defm _X3 : Runs<3, NEONLoadRun3, NEONStoreRun3>;
defm _X4 : Runs<4, NEONLoadRun4, NEONStoreRun4>;

multiclass Structures<int count, int width, CostClass load, CostClass store> {
  foreach element = !filter(size, [8, 16, 32, 64], !lt(size, width)) in {
    defvar as = Arrangement<element, width>;
    def LD#NAME#_#element : LaneLoad<AArch64, element, NoControl,
      Channels<count, element, width, (Zero)>.Map,
      [TupleAccess<"LD" # count, "ld" # count, count, width, as, load, "llvm.aarch64.neon.ld" # count>]>;
    def ST#NAME#_#element : LaneStore<AArch64, element, NoControl,
      Channels<count, element, width, (Computed)>.Map,
      [TupleAccess<"ST" # count, "st" # count, count, width, as, store, "llvm.aarch64.neon.st" # count>]>;
  }
}

defm _2Full : Structures<2, 128, NEONSplit2,     NEONMerge2>;
defm _3Full : Structures<3, 128, NEONSplit3,     NEONMerge3>;
defm _4Full : Structures<4, 128, NEONSplit4,     NEONMerge4>;
defm _2Half : Structures<2,  64, NEONSplitHalf2, NEONMergeHalf2>;
defm _3Half : Structures<3,  64, NEONSplitHalf3, NEONMergeHalf3>;
defm _4Half : Structures<4,  64, NEONSplitHalf4, NEONMergeHalf4>;

//===-- One element -------------------------------------------------------===//

foreach element = [8, 16, 32, 64] in {
  defvar as = Arrangement<element>;
  defvar size = !toupper(as.Letter);
  defvar lane = " {v<d>." # as.Letter # "}[<c>], <a>";
  // Elements go by value, since GCC's intrinsics for lanes take memory to be of their type.
  defvar number = NEONUnsigned<element>.Lane;
  defvar first = ArgNumber<0, NEONImmediate>;
  defvar set = "vsetq_lane_u" # element;
  defvar get = "vgetq_lane_u" # element;
  defvar half = Arrangement<8, 64>.Vector;

  def LDR_#size : LaneLoad<AArch64, element, NoControl, OneLane<0, (Zero)>.Map, [
    NEONAccess<"LDR" # size # "ui", element, [RoleA], "ldr " # as.Letter # "<d>, <a>", NEONLoadLow, true,
               call = !if(!eq(element, 64), Call<"vld1_u8", half, [BytesAt]>,
                          Call<set, as.Vector, [ArgA<number>, NEONZeros<element>, first]>)>]>;
  def STR_#size : LaneStore<AArch64, element, NoControl, OneLane<0, (Computed)>.Map, [
    NEONAccess<"STR" # size # "ui", element, [RoleA], "str " # as.Letter # "<d>, <a>", NEONStoreLow, true,
               call = !if(!eq(element, 64), Call<"vst1_u8", ?, [BytesAt, ArgStored<half>]>,
                          Call<get, number, [ArgStored<as.Vector>, first]>)>]>;

  def LD1_#size : LaneLoad<AArch64, element, Immediate, ChosenLane<(B Lane)>.Map, [
    NEONAccess<"LD1i" # element, element, [RoleB, RoleControl, RoleA], "ld1" # lane, NEONLoadLane,
               overwrites = true,
               call = Call<set, as.Vector, [ArgA<number>, ArgB<as.Vector>, ArgControl<NEONImmediate>]>>]>;
  def ST1_#size : LaneStore<AArch64, element, Immediate, ChosenLane<(Computed)>.Map, [
    NEONAccess<"ST1i" # element, element, [RoleControl, RoleA], "st1" # lane, NEONStoreLane,
               call = Call<get, number, [ArgStored<as.Vector>, ArgControl<NEONImmediate>]>>]>;

  def LD1R_#size : LaneLoad<AArch64, element, NoControl, (A 0), [
    NEONAccess<"LD1Rv" # !substr(as.Asm, 1), element, [RoleA], "ld1r {v<d>" # as.Asm # "}, <a>",
               NEONLoadLane, call = NEONCall<"vdup", as.Vector, [ArgA<number>], "_n">>]>;
}
