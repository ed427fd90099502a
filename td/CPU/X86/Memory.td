// x86 loads and stores that move lanes, a line for each encoding. Other instructions read whole registers
// from memory by their `MemoryOpcode`, and the broadcasts that are `FromMemory` serve as loads too.

// The operands of an access in LLVM's order, and what follows its mnemonic.
class AccessShape<list<Role> operands, string text> {
  list<Role> Operands = operands;
  string Text = text;
}

def Loading    : AccessShape<[RoleA],                     "<a>, <d>">;
def LoadingTo  : AccessShape<[RoleB, RoleA],              "<a>, <b>, <d>">;
def Inserting  : AccessShape<[RoleB, RoleA, RoleControl], "$<c>, <a>, <b>, <d>">;
def LoadingIf  : AccessShape<[RoleControl, RoleA],        "<a>, <d> {<c>} {z}">;
def Storing    : AccessShape<[RoleA],                     "<d>, <a>">;
def Extracting : AccessShape<[RoleA, RoleControl],        "$<c>, <d>, <a>">;
def StoringIf  : AccessShape<[RoleA, RoleControl],        "<d>, <a> {<c>}">;

// `text` is what follows the mnemonic. An opcode that starts with V is that of a VEX or EVEX encoding.
class X86Access<string opcode, string mnemonic, string text, list<Role> operands, int width, int memory,
                list<Feature> requires, CostClass cost, bit isSSE = !ne(!substr(opcode, 0, 1), "V")>
    : Encoding<opcode, width, operands, !if(isSSE, "", "v") # mnemonic # " " # text, requires, cost> {
  let BitsOfA = memory;
  let Overwrites = !and(isSSE, !eq(!head(operands), RoleB));
  let Registers = !if(!match(opcode, "Z(128|256)?(rm|mr)"), 32, 16);
  let Unless = !if(isSSE, [AVX], []<Feature>);
}

// `width` is the bits of the register. An SSE encoding loads into operand B.
class AccessRow<string opcode, string mnemonic, AccessShape shape, int width, int memory,
                list<Feature> requires, CostClass cost, Expression call>
    : X86Access<opcode, mnemonic, !if(!match(opcode, "^V"), shape.Text, !subst("<b>, ", "", shape.Text)),
                shape.Operands, width, memory, requires, cost> {
  let AsCall = call;
}

//===-- Parts of a block --------------------------------------------------===//

// Four bytes go by value, since GCC's intrinsics for them have taken them for an aligned int. Rust has
// no __m64.
defvar LowHalf = ArgA<PointerType<"__m128i">>;
defvar HighHalf = ArgA<PointerType<"__m64">>;

def LoadDword   : Call<"_mm_cvtsi32_si128", M128I, [ArgA<X86Int>]>;
def LoadQword   : Call<"_mm_loadl_epi64", M128I, [LowHalf]>;
def LoadHigh    : PerLanguage<Call<"_mm_loadh_pi", M128, [ArgB<M128>, HighHalf]>,
                              Call<"_mm_unpacklo_epi64", M128I, [ArgB<M128I>, LoadQword]>>;
def InsertDword : Call<"_mm_insert_epi32", M128I, [ArgB<M128I>, ArgA<X86Int>, ArgControl<Imm8>]>;

def StoreDword   : Call<"_mm_cvtsi128_si32", X86Int, [ArgStored<M128I>]>;
def StoreQword   : Call<"_mm_storel_epi64", ?, [LowHalf, ArgStored<M128I>]>;
def StoreHigh    : PerLanguage<Call<"_mm_storeh_pi", ?, [HighHalf, ArgStored<M128>]>,
                               Call<"_mm_cvtsd_f64", NumberType<"double", "f64">,
                                    [Call<"_mm_unpackhi_pd", M128D, [ArgStored<M128D>, ArgStored<M128D>]>]>>;
def ExtractDword : Call<"_mm_extract_epi32", X86Int, [ArgStored<M128I>, ArgControl<Imm8>]>;

def MOVDLoad : LaneLoad<X86, 32, NoControl, OneLane<0, (Zero)>.Map, [
  AccessRow<"MOVDI2PDIrm",  "movd",   Loading,    128, 32, [SSE2],  LowLoad,          LoadDword>,
  AccessRow<"VMOVDI2PDIrm", "movd",   Loading,    128, 32, [AVX],   LowLoad,          LoadDword>]>;
def MOVQLoad : LaneLoad<X86, 64, NoControl, OneLane<0, (Zero)>.Map, [
  AccessRow<"MOVQI2PQIrm",  "movq",   Loading,    128, 64, [SSE2],  LowLoad,          LoadQword>,
  AccessRow<"VMOVQI2PQIrm", "movq",   Loading,    128, 64, [AVX],   LowLoad,          LoadQword>]>;
def MOVHPSLoad : LaneLoad<X86, 64, NoControl, OneLane<1, (B Lane)>.Map, [
  AccessRow<"MOVHPSrm",     "movhps", LoadingTo,  128, 64, [SSE2],  LaneInsertLoad,   LoadHigh>,
  AccessRow<"VMOVHPSrm",    "movhps", LoadingTo,  128, 64, [AVX],   LaneInsertLoad,   LoadHigh>]>;
def PINSRDLoad : LaneLoad<X86, 32, Immediate, ChosenLane<(B Lane)>.Map, [
  AccessRow<"PINSRDrmi",    "pinsrd", Inserting,  128, 32, [SSE41], LaneInsertLoad,   InsertDword>,
  AccessRow<"VPINSRDrmi",   "pinsrd", Inserting,  128, 32, [AVX],   LaneInsertLoad,   InsertDword>]>;

def MOVDStore : LaneStore<X86, 32, NoControl, OneLane<0, (Computed)>.Map, [
  AccessRow<"MOVPDI2DImr",  "movd",   Storing,    128, 32, [SSE2],  LowStore,         StoreDword>,
  AccessRow<"VMOVPDI2DImr", "movd",   Storing,    128, 32, [AVX],   LowStore,         StoreDword>]>;
def MOVQStore : LaneStore<X86, 64, NoControl, OneLane<0, (Computed)>.Map, [
  AccessRow<"MOVPQI2QImr",  "movq",   Storing,    128, 64, [SSE2],  LowStore,         StoreQword>,
  AccessRow<"VMOVPQI2QImr", "movq",   Storing,    128, 64, [AVX],   LowStore,         StoreQword>]>;
def MOVHPSStore : LaneStore<X86, 64, NoControl, OneLane<1, (Computed)>.Map, [
  AccessRow<"MOVHPSmr",     "movhps", Storing,    128, 64, [SSE2],  LowStore,         StoreHigh>,
  AccessRow<"VMOVHPSmr",    "movhps", Storing,    128, 64, [AVX],   LowStore,         StoreHigh>]>;
def PEXTRDStore : LaneStore<X86, 32, Immediate, ChosenLane<(Computed)>.Map, [
  AccessRow<"PEXTRDmri",    "pextrd", Extracting, 128, 32, [SSE41], LaneExtractStore, ExtractDword>,
  AccessRow<"VPEXTRDmri",   "pextrd", Extracting, 128, 32, [AVX],   LaneExtractStore, ExtractDword>]>;

//===-- Whole blocks ------------------------------------------------------===//

class InsertingLoad<string opcode, string mnemonic, Feature feature, string intrinsic, RegisterType whole,
                    RegisterType block>
    : AccessRow<opcode, mnemonic, Inserting, whole.Bits, block.Bits, [feature], BlockInsertLoad,
                Call<intrinsic, whole, [ArgB<whole>, ArgA<block>, ArgControl<Imm8>]>>;
class ExtractingStore<string opcode, string mnemonic, Feature feature, string intrinsic, RegisterType whole,
                      RegisterType block>
    : AccessRow<opcode, mnemonic, Extracting, whole.Bits, block.Bits, [feature], BlockExtractStore,
                Call<intrinsic, block, [ArgStored<whole>, ArgControl<Imm8>]>>;

def VINSERT128Load : LaneLoad<X86, 128, Immediate, ChosenLane<(B Lane)>.Map, [
  InsertingLoad<"VINSERTF128rmi",   "insertf128",  AVX,     "_mm256_insertf128_si256", M256I, M128I>,
  InsertingLoad<"VINSERTI32X4Zrmi", "inserti32x4", AVX512F, "_mm512_inserti32x4",      M512I, M128I>]>;
def VINSERT256Load : LaneLoad<X86, 256, Immediate, ChosenLane<(B Lane)>.Map, [
  InsertingLoad<"VINSERTI64X4Zrmi", "inserti64x4", AVX512F, "_mm512_inserti64x4",      M512I, M256I>]>;

def VEXTRACT128Store : LaneStore<X86, 128, Immediate, ChosenLane<(Computed)>.Map, [
  ExtractingStore<"VEXTRACTF128mri",   "extractf128",  AVX,     "_mm256_extractf128_si256",  M256I, M128I>,
  ExtractingStore<"VEXTRACTI32X4Zmri", "extracti32x4", AVX512F, "_mm512_extracti32x4_epi32", M512I, M128I>]>;
def VEXTRACT256Store : LaneStore<X86, 256, Immediate, ChosenLane<(Computed)>.Map, [
  ExtractingStore<"VEXTRACTI64X4Zmri", "extracti64x4", AVX512F, "_mm512_extracti64x4_epi64", M512I, M256I>]>;

//===-- Zero-extending loads ----------------------------------------------===//

class ExtendingAccess<string opcode, string mnemonic, int width, int memory, Feature feature, string intrinsic>
    : AccessRow<opcode, mnemonic, Loading, width, memory, [feature], ExtendingLoad,
                Call<intrinsic, IntVectors[!div(width, 256)],
                     [!cond(!eq(memory, 32): LoadDword, !eq(memory, 64): LoadQword,
                            true: ArgA<IntVectors[!div(memory, 256)]>)]>>;

class ZeroExtendingLoad<int narrow, int wide, list<Encoding> encodings, int ratio = !div(wide, narrow)>
    : LaneLoad<X86, narrow, NoControl, (select (mod Lane, ratio), Zero, (A (div Lane, ratio))), encodings>;

def PMOVZXBWLoad : ZeroExtendingLoad<8, 16, [
  ExtendingAccess<"PMOVZXBWrm",   "pmovzxbw", 128,  64, SSE41,    "_mm_cvtepu8_epi16">,
  ExtendingAccess<"VPMOVZXBWrm",  "pmovzxbw", 128,  64, AVX,      "_mm_cvtepu8_epi16">,
  ExtendingAccess<"VPMOVZXBWYrm", "pmovzxbw", 256, 128, AVX2,     "_mm256_cvtepu8_epi16">,
  ExtendingAccess<"VPMOVZXBWZrm", "pmovzxbw", 512, 256, AVX512BW, "_mm512_cvtepu8_epi16">]>;
def PMOVZXBDLoad : ZeroExtendingLoad<8, 32, [
  ExtendingAccess<"PMOVZXBDrm",   "pmovzxbd", 128,  32, SSE41,    "_mm_cvtepu8_epi32">,
  ExtendingAccess<"VPMOVZXBDrm",  "pmovzxbd", 128,  32, AVX,      "_mm_cvtepu8_epi32">,
  ExtendingAccess<"VPMOVZXBDYrm", "pmovzxbd", 256,  64, AVX2,     "_mm256_cvtepu8_epi32">,
  ExtendingAccess<"VPMOVZXBDZrm", "pmovzxbd", 512, 128, AVX512F,  "_mm512_cvtepu8_epi32">]>;
def PMOVZXWDLoad : ZeroExtendingLoad<16, 32, [
  ExtendingAccess<"PMOVZXWDrm",   "pmovzxwd", 128,  64, SSE41,    "_mm_cvtepu16_epi32">,
  ExtendingAccess<"VPMOVZXWDrm",  "pmovzxwd", 128,  64, AVX,      "_mm_cvtepu16_epi32">,
  ExtendingAccess<"VPMOVZXWDYrm", "pmovzxwd", 256, 128, AVX2,     "_mm256_cvtepu16_epi32">,
  ExtendingAccess<"VPMOVZXWDZrm", "pmovzxwd", 512, 256, AVX512F,  "_mm512_cvtepu16_epi32">]>;
def PMOVZXDQLoad : ZeroExtendingLoad<32, 64, [
  ExtendingAccess<"PMOVZXDQrm",   "pmovzxdq", 128,  64, SSE41,    "_mm_cvtepu32_epi64">,
  ExtendingAccess<"VPMOVZXDQrm",  "pmovzxdq", 128,  64, AVX,      "_mm_cvtepu32_epi64">,
  ExtendingAccess<"VPMOVZXDQYrm", "pmovzxdq", 256, 128, AVX2,     "_mm256_cvtepu32_epi64">,
  ExtendingAccess<"VPMOVZXDQZrm", "pmovzxdq", 512, 256, AVX512F,  "_mm512_cvtepu32_epi64">]>;

//===-- Under a predicate -------------------------------------------------===//

defvar MaskedBytes = ArgA<PointerType<"void", "i8">>;

class MaskedByteLoad<string opcode, list<Feature> requires, string intrinsic, RegisterType type, MaskType mask>
    : AccessRow<opcode, "movdqu8", LoadingIf, type.Bits, type.Bits, requires, MaskedLoad,
                Call<intrinsic, type, [ArgControl<mask>, MaskedBytes]>>;
class MaskedByteStore<string opcode, list<Feature> requires, string intrinsic, RegisterType type, MaskType mask>
    : AccessRow<opcode, "movdqu8", StoringIf, type.Bits, type.Bits, requires, MaskedStore,
                Call<intrinsic, ?, [MaskedBytes, ArgControl<mask>, ArgStored<type>]>>;

def VMOVDQU8Load : LaneLoad<X86, 8, Predicate, (select Control, (A Lane), Zero), [
  MaskedByteLoad<"VMOVDQU8Z128rmkz", [AVX512BW, AVX512VL], "_mm_maskz_loadu_epi8",    M128I, MMask16>,
  MaskedByteLoad<"VMOVDQU8Z256rmkz", [AVX512BW, AVX512VL], "_mm256_maskz_loadu_epi8", M256I, MMask32>,
  MaskedByteLoad<"VMOVDQU8Zrmkz",    [AVX512BW],           "_mm512_maskz_loadu_epi8", M512I, MMask64>]>;
def VMOVDQU8Store : LaneStore<X86, 8, Predicate, (select Control, (A Lane), Computed), [
  MaskedByteStore<"VMOVDQU8Z128mrk", [AVX512BW, AVX512VL], "_mm_mask_storeu_epi8",    M128I, MMask16>,
  MaskedByteStore<"VMOVDQU8Z256mrk", [AVX512BW, AVX512VL], "_mm256_mask_storeu_epi8", M256I, MMask32>,
  MaskedByteStore<"VMOVDQU8Zmrk",    [AVX512BW],           "_mm512_mask_storeu_epi8", M512I, MMask64>]>;
