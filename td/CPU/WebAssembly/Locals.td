// The locals that stand for registers, and how functions are written.

def WasmSIMD128 : Feature<"simd128">;

def WasmPlain     : CostClass;
def WasmLookup    : CostClass;
def WasmLookupTwo : CostClass;
def WasmAccess    : CostClass;

def WasmVector : RegisterType<"v128_t", 128, ["i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64"]> {
  let RustName = "v128";
}
def WasmLaneNumber : ImmediateType;
def WasmCount : NumberType<"uint32_t", "u32">;

defvar WasmA = ArgA<WasmVector>;
defvar WasmB = ArgB<WasmVector>;

// C's names are mostly Rust's after a prefix.
class WasmCall<string name, list<Expression> arguments, SourceType result = WasmVector, string rustName = name>
    : Call<"wasm_" # name, result, arguments, rustName>;

class WasmAddress<int size> : ArgA<PointerType<"void", !if(!eq(size, 128), "v128", "u" # size)>>;

def WasmDialect : SourceDialect<["wasm_simd128.h"], ["__wasm32__"]> {
  let RustArch = "wasm32";
  let EnablesFeatures = true;
}

class WasmEncoding<string opcode, list<Role> operands, string asm, Expression call,
                   CostClass cost = WasmPlain, bit isInline = false>
    : Encoding<opcode, 128, operands, asm, [WasmSIMD128], cost> {
  let Registers = 32;
  let InlineControl = isInline;
  let AsCall = call;
}

// The hint says that the address may not be aligned.
class WasmAccessOf<string opcode, string mnemonic, int memory, Expression call,
                   list<Role> operands = [RoleA], string lane = "">
    : WasmEncoding<opcode # "_A32", operands, mnemonic # " <a>:p2align=0" # lane, call, WasmAccess> {
  let BitsOfA = memory;
}

def WasmLocals : RegisterClass<128, "", [WasmSIMD128]> {
  let Copy = [WasmEncoding<"COPY_V128", [RoleA], "", NoCall>];
  let Load = [WasmAccessOf<"LOAD_V128", "v128.load", 128, WasmCall<"v128_load", [WasmAddress<128>]>>];
  let Store = [WasmAccessOf<"STORE_V128", "v128.store", 128,
                            WasmCall<"v128_store", [WasmAddress<128>, ArgStored<WasmVector>], ?>>];
  let LoadInline = [WasmEncoding<"CONST_V128_I8x16", [RoleControl], "v128.const <c>", NoCall, isInline = true>];
}

class WasmFunction<string type> {
  string Open = ".section .text.<name>,\"\",@\n.globl <name>\n.type <name>,@function\n<name>:\n" #
                ".functype <name> " # type;
}

def WasmVectorCall : InRegisters<[128], 0, 1, 0> {
  let Open = WasmFunction<"(v128, v128) -> (v128)">.Open;
  let Preserved = [];
}

def WasmSyntax : StackMachine<"local.get <n>", "local.set <n>", ".local <list>", "v128"> {
  let Comment = "#";
  let Open = WasmFunction<"(i32, i32) -> ()">.Open;
  let Close = "end_function";
  let Trailer = "";
  let Sources = "<n>";
  let Results = "<n>";
  let VectorCalls = [WasmVectorCall];
}

def Wasm32 : InstructionSet<"wasm32", WasmManual> {
  let Features = [WasmSIMD128];
  let Registers = [WasmLocals];
  let Elements = [I8, I16, I32, I64, F16, BF16, F32, F64];
  let InSource = WasmDialect;
  let Assembly = WasmSyntax;
}
