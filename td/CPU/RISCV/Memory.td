// Loads and stores that move lanes. A load and the store that undoes it have one lane map.

// Element i of register r is element i * count + r in memory.
foreach element = RVVElements in
  foreach count = 2...8 in {
    defvar length = (div Lanes, count);
    defvar map = (A (add (mul (mod Lane, length), count), (div Lane, length)));
    defvar shapes = RVVShapes<[element]>.All;

    def VLSEG#count#E#element : LaneLoad<RISCV64, element, NoControl, map, !foreach(shape, shapes,
      RVVAccess<shape, "vlseg" # count # "e", RVVSegments, RVVAnyAddress<shape>.Needs, count>)>;
    def VSSEG#count#E#element : LaneStore<RISCV64, element, NoControl, map, !foreach(shape, shapes,
      RVVAccess<shape, "vsseg" # count # "e", RVVSegments, RVVAnyAddress<shape>.Needs, count>)>;
  }

// The first bytes of a register.
class RVVShortAccess<int size, string mnemonic, CostClass cost>
    : RVVAccess<RVVShape<128, 8, 128, size>, mnemonic, cost> {
  let BitsOfA = size;
  let Unless = [];
}

foreach size = [8, 16, 32, 64] in {
  def VLE_Low#size : LaneLoad<RISCV64, size, NoControl, OneLane<0, (Computed)>.Map,
                              [RVVShortAccess<size, "vle", RVVLoad>]>;
  def VSE_Low#size : LaneStore<RISCV64, size, NoControl, OneLane<0, (Computed)>.Map,
                               [RVVShortAccess<size, "vse", RVVStore>]>;
}
