// Instructions that move lanes.

class WasmShuffle<list<Role> operands, string indices, list<Expression> arguments, CostClass cost,
                  bit isInline = false>
    : WasmEncoding<"SHUFFLE", operands, "i8x16.shuffle " # indices,
                   WasmCall<"i8x16_shuffle", !listconcat([WasmA, WasmB], arguments)>, cost, isInline>;

def I8X16_SHUFFLE : Instruction<Wasm32, 8, IndexVector,
  (select (eq (mod Control, 32), Control), (AB Control), Computed),
  [WasmShuffle<[RoleA, RoleB, RoleControl], "<c>", [ArgEachIndex<WasmLaneNumber>], WasmLookupTwo, true>]>;

def I8X16_SWIZZLE : Instruction<Wasm32, 8, IndexVector,
  (select (eq (mod Control, 16), Control), (A Control), Zero),
  [WasmEncoding<"SWIZZLE", [RoleA, RoleControl], "i8x16.swizzle",
                WasmCall<"i8x16_swizzle", [WasmA, ArgControl<WasmVector>]>, WasmLookup>]>;

// The interleaves are one instruction of every CPU. `part` is 0 for the low halves and 1 for the high.
foreach size = [1, 2, 4, 8] in
  foreach part = [0, 1] in {
    defvar bytes = !foreach(at, !range(16),
      !add(!mul(part, 8), !mul(!div(at, !mul(size, 2)), size), !and(at, !sub(size, 1)),
           !if(!and(at, size), 16, 0)));
    defvar from = (div (add Lane, (mul Lanes, part)), 2);
    def I8X16_Interleave#size#_#part : Instruction<Wasm32, !mul(size, 8), NoControl,
      (select (mod Lane, 2), (B from), (A from)),
      [WasmShuffle<[RoleA, RoleB], !interleave(bytes, ", "),
                   !foreach(at, bytes, ArgNumber<at, WasmLaneNumber>), WasmPlain>]>;
  }

def V128_Zero : Instruction<Wasm32, 8, NoControl, (Zero),
  [WasmEncoding<"CONST_V128_I64x2", [RoleLiteral], "v128.const 0, 0",
                WasmCall<"u32x4_splat", [ArgNumber<0, WasmCount>]>>]>;

def V128_AND : Instruction<Wasm32, 8, IndexVector, ByBitMask<(A Lane), (Zero)>.Map,
  [WasmEncoding<"AND", [RoleA, RoleControl], "v128.and", WasmCall<"v128_and", [WasmA, ArgControl<WasmVector>]>>]>;

def V128_OR : Instruction<Wasm32, 8, EitherWay, JoinWithZero,
  [WasmEncoding<"OR", [RoleA, RoleB], "v128.or", WasmCall<"v128_or", [WasmA, WasmB]>>]> {
  let AbsorbsOnes = true;
}

class WasmLanes<int element> {
  string Asm = "i" # element # "x" # !div(128, element);
  string Unsigned = "u" # !substr(Asm, 1);
  string Type = !toupper(!substr(Asm, 0, 1)) # !substr(Asm, 1);
}

class WasmShift<int element, string opcode, string mnemonic, dag map, WasmLanes as = WasmLanes<element>>
    : Instruction<Wasm32, 8, Immediate, ByWholeBytes<map>.Map,
        [WasmEncoding<opcode # "_" # as.Type, [RoleA, RoleControl],
                      "i32.const <c>\n" # as.Asm # "." # mnemonic,
                      WasmCall<!if(!eq(mnemonic, "shl"), as.Asm # "_shl", as.Unsigned # "_shr"),
                               [WasmA, ArgControl<WasmCount>]>>]> {
  let BlockBits = element;
}

foreach element = [16, 32, 64] in {
  def Wasm_SHL_#element : WasmShift<element, "SHL", "shl", Left<ShiftedBytes, (Zero)>.Map>;
  def Wasm_SHR_#element : WasmShift<element, "SHR_U", "shr_u", Right<ShiftedBytes, (Zero)>.Map>;

  defvar wide = WasmLanes<element>;
  defvar narrow = WasmLanes<!div(element, 2)>;
  foreach part = [0, 1] in {
    defvar half = !if(part, "high", "low");
    def Wasm_Extend#element#_#half : Instruction<Wasm32, !div(element, 2), NoControl,
      (select (mod Lane, 2), Zero, (A (div (add Lane, (mul Lanes, part)), 2))),
      [WasmEncoding<"extend_" # half # "_u_" # wide.Type, [RoleA],
                    wide.Asm # ".extend_" # half # "_" # narrow.Asm # "_u",
                    WasmCall<wide.Unsigned # "_extend_" # half # "_" # narrow.Unsigned, [WasmA]>>]>;
  }
}
