// Loads and stores that move lanes.

// C takes the address first, and Rust last.
class WasmLaneCall<string name, Expression address, Expression vector, SourceType result,
                   Expression lane = ArgControl<WasmLaneNumber>>
    : PerLanguage<WasmCall<name, [address, vector, lane], result>, WasmCall<name, [vector, address, lane], result>>;

foreach element = [8, 16, 32, 64] in {
  defvar type = WasmLanes<element>.Type;
  defvar address = WasmAddress<element>;

  def Wasm_LoadSplat#element : LaneLoad<Wasm32, element, NoControl, (A 0),
    [WasmAccessOf<"LOAD" # element # "_SPLAT", "v128.load" # element # "_splat", element,
                  WasmCall<"v128_load" # element # "_splat", [address]>>]>;

  def Wasm_LoadLane#element : LaneLoad<Wasm32, element, Immediate, ChosenLane<(B Lane)>.Map,
    [WasmAccessOf<"LOAD_LANE_" # element, "v128.load" # element # "_lane", element,
                  WasmLaneCall<"v128_load" # element # "_lane", address, WasmB, WasmVector>,
                  [RoleA, RoleB, RoleControl], ", <c>">]>;

  def Wasm_StoreLane#element : LaneStore<Wasm32, element, Immediate, ChosenLane<(Computed)>.Map,
    [WasmAccessOf<"STORE_LANE_" # type, "v128.store" # element # "_lane", element,
                  WasmLaneCall<"v128_store" # element # "_lane", address, ArgStored<WasmVector>, ?>,
                  [RoleA, RoleControl], ", <c>">]>;

  if !ge(element, 32) then
    def Wasm_LoadZero#element : LaneLoad<Wasm32, element, NoControl, OneLane<0, (Zero)>.Map,
      [WasmAccessOf<"LOAD_ZERO_" # element, "v128.load" # element # "_zero", element,
                    WasmCall<"v128_load" # element # "_zero", [address]>>]>;

  if !le(element, 32) then {
    defvar wide = WasmLanes<!mul(element, 2)>;
    defvar part = element # "x" # !div(64, element);
    def Wasm_LoadExtend#element : LaneLoad<Wasm32, element, NoControl,
      (select (mod Lane, 2), Zero, (A (div Lane, 2))),
      [WasmAccessOf<"LOAD_EXTEND_U_" # wide.Type,
                    wide.Asm # ".load" # part # "_u", 64,
                    WasmCall<wide.Unsigned # "_load" # part, [address],
                             rustName = wide.Unsigned # "_load_extend_u" # part>>]>;
  }
}
