// x86 instructions that move data between 128-bit blocks.
//
// A row has the mnemonic, the operands, the features for [SSE, VEX.128, VEX.256, EVEX.128, EVEX.256,
// EVEX.512], the bits that a predicate bit governs, the cost class and the intrinsic.

//===-- Broadcasts --------------------------------------------------------===//

// AVX broadcasts elements from memory only, and so does every CPU whole blocks. Their own intrinsics
// take pointers, so these calls take values, and leave it to the compiler where they are.
def SplatFloat128  : Call<"_mm_permute_ps", M128, [ArgA<M128>, ArgNumber<0, Imm8>]>;
def SplatFloat256  : Call<"_mm256_set1_ps", M256, [Call<"_mm_cvtss_f32", NumberType<"float", "f32">, [ArgA<M128>]>]>;
def SplatDouble256 : Call<"_mm256_set1_pd", M256D, [Call<"_mm_cvtsd_f64", NumberType<"double", "f64">, [ArgA<M128D>]>]>;
def SplatBlock256  : Call<"_mm256_set_m128", M256, [ArgA<M128>, ArgA<M128>]>;

def VPBROADCASTB : X86Instruction<8, NoControl, (A 0), [
  Row<"pbroadcastb", Unary,      [?, AVX2, AVX2, AVX512BW, AVX512BW, AVX512BW],  8, Broadcast,     "broadcastb_epi8",
      a = 128>]>;
def VPBROADCASTW : X86Instruction<16, NoControl, (A 0), [
  Row<"pbroadcastw", Unary,      [?, AVX2, AVX2, AVX512BW, AVX512BW, AVX512BW], 16, Broadcast,     "broadcastw_epi16",
      a = 128>]>;
def VPBROADCASTD : X86Instruction<32, NoControl, (A 0), [
  Row<"pbroadcastd", Unary,      [?, AVX2, AVX2, AVX512F,  AVX512F,  AVX512F],  32, Broadcast,     "broadcastd_epi32",
      a = 128>,
  Row<"broadcastss", Unary,      [?, AVX2, AVX2, AVX512F,  AVX512F,  AVX512F],  32, Broadcast,     "broadcastss_ps", a = 128>,
  Row<"broadcastss", MemoryOnly, [?, AVX,  ?,    ?,        ?,        ?],         0, BroadcastLoad, "", call = SplatFloat128>,
  Row<"broadcastss", MemoryOnly, [?, ?,    AVX,  ?,        ?,        ?],         0, BroadcastLoad, "",
      a = 128, call = SplatFloat256>]>;
def VPBROADCASTQ : X86Instruction<64, NoControl, (A 0), [
  Row<"pbroadcastq", Unary,      [?, AVX2, AVX2, AVX512F,  AVX512F,  AVX512F],  64, Broadcast,     "broadcastq_epi64",
      a = 128>,
  Row<"broadcastsd", Unary,      [?, ?,    AVX2, ?,        AVX512F,  AVX512F],  64, Broadcast,     "broadcastsd_pd", a = 128>,
  Row<"broadcastsd", MemoryOnly, [?, ?,    AVX,  ?,        ?,        ?],         0, BroadcastLoad, "",
      a = 128, call = SplatDouble256>]>;

//===-- Broadcasts of blocks ----------------------------------------------===//

def VBROADCAST128 : X86Instruction<128, NoControl, (A 0), [
  Row<"broadcastf128",  MemoryOnly, [?, ?, AVX, ?, ?,       ?],       0, BroadcastLoad, "",
      a = 128, oneLength = true, call = SplatBlock256>,
  Row<"broadcasti32x4", MemoryOnly, [?, ?, ?,   ?, AVX512F, AVX512F], 0, BroadcastLoad, "broadcast_i32x4", a = 128>]>;
def VBROADCAST256 : X86Instruction<256, NoControl, (A 0), [
  Row<"broadcasti64x4", MemoryOnly, [?, ?, ?,   ?, ?,       AVX512F], 0, BroadcastLoad, "broadcast_i64x4", a = 256>]>;

//===-- Insertions of blocks ----------------------------------------------===//

defvar InsertMap = (select (eq Lane, (mod Control, Lanes)), (B 0), (A Lane));

def VINSERT128 : X86Instruction<128, Immediate, InsertMap, [
  Row<"inserti128",  BinaryImm, [?, ?, AVX2, ?, ?,        ?],         0, InsertBlock, "inserti128_si256",
      b = 128, oneLength = true>,
  Row<"insertf128",  BinaryImm, [?, ?, AVX,  ?, ?,        ?],         0, InsertBlock, "insertf128_ps",
      b = 128, oneLength = true>,
  Row<"inserti32x4", BinaryImm, [?, ?, ?,    ?, AVX512F,  AVX512F],  32, InsertBlock, "inserti32x4", b = 128>,
  Row<"insertf32x4", BinaryImm, [?, ?, ?,    ?, AVX512F,  AVX512F],  32, InsertBlock, "insertf32x4", b = 128>,
  Row<"inserti64x2", BinaryImm, [?, ?, ?,    ?, AVX512DQ, AVX512DQ], 64, InsertBlock, "inserti64x2", b = 128>,
  Row<"insertf64x2", BinaryImm, [?, ?, ?,    ?, AVX512DQ, AVX512DQ], 64, InsertBlock, "insertf64x2", b = 128>]>;
def VINSERT256 : X86Instruction<256, Immediate, InsertMap, [
  Row<"inserti64x4", BinaryImm, [?, ?, ?,    ?, ?,        AVX512F],  64, InsertBlock, "inserti64x4", b = 256>,
  Row<"insertf64x4", BinaryImm, [?, ?, ?,    ?, ?,        AVX512F],  64, InsertBlock, "insertf64x4", b = 256>,
  Row<"inserti32x8", BinaryImm, [?, ?, ?,    ?, ?,        AVX512DQ], 32, InsertBlock, "inserti32x8", b = 256>,
  Row<"insertf32x8", BinaryImm, [?, ?, ?,    ?, ?,        AVX512DQ], 32, InsertBlock, "insertf32x8", b = 256>]>;

//===-- Extractions of blocks ---------------------------------------------===//

defvar ExtractMap = (A (mod Control, LanesOfA));

def ExtractImm : Shape<"rri", "", [RoleA, RoleControl], true>;

def VEXTRACT128 : X86Instruction<128, Immediate, ExtractMap, [
  Row<"extracti128",  ExtractImm, [?, ?, AVX2, ?, ?,        ?],         0, ExtractBlock, "extracti128_si256",
      d = 128, oneLength = true>,
  Row<"extractf128",  ExtractImm, [?, ?, AVX,  ?, ?,        ?],         0, ExtractBlock, "extractf128_ps",
      d = 128, oneLength = true>,
  Row<"extracti32x4", ExtractImm, [?, ?, ?,    ?, AVX512F,  AVX512F],  32, ExtractBlock, "extracti32x4_epi32", d = 128>,
  Row<"extractf32x4", ExtractImm, [?, ?, ?,    ?, AVX512F,  AVX512F],  32, ExtractBlock, "extractf32x4_ps", d = 128>,
  Row<"extracti64x2", ExtractImm, [?, ?, ?,    ?, AVX512DQ, AVX512DQ], 64, ExtractBlock, "extracti64x2_epi64", d = 128>,
  Row<"extractf64x2", ExtractImm, [?, ?, ?,    ?, AVX512DQ, AVX512DQ], 64, ExtractBlock, "extractf64x2_pd", d = 128>]>;
def VEXTRACT256 : X86Instruction<256, Immediate, ExtractMap, [
  Row<"extracti64x4", ExtractImm, [?, ?, ?,    ?, ?,        AVX512F],  64, ExtractBlock, "extracti64x4_epi64", d = 256>,
  Row<"extractf64x4", ExtractImm, [?, ?, ?,    ?, ?,        AVX512F],  64, ExtractBlock, "extractf64x4_pd", d = 256>,
  Row<"extracti32x8", ExtractImm, [?, ?, ?,    ?, ?,        AVX512DQ], 32, ExtractBlock, "extracti32x8_epi32", d = 256>,
  Row<"extractf32x8", ExtractImm, [?, ?, ?,    ?, ?,        AVX512DQ], 32, ExtractBlock, "extractf32x8_ps", d = 256>]>;

//===-- Permutes of blocks ------------------------------------------------===//

def VPERM2F128 : X86Instruction<128, Immediate,
  (select (slice (slice Control, Lane, 4), 3, 1), Zero, (AB (slice (slice Control, Lane, 4), 0, 2))), [
  Row<"perm2i128", BinaryImm, [?, ?, AVX2, ?, ?,       ?],        0, PermuteBlocks, "permute2x128_si256", oneLength = true>,
  Row<"perm2f128", BinaryImm, [?, ?, AVX,  ?, ?,       ?],        0, PermuteBlocks, "permute2f128_ps", oneLength = true>]>;

def VSHUFI64X2 : X86Instruction<128, Immediate,
  (AB (add (slice Control, Lane, (div Lanes, 2)), (select (lt (mul Lane, 2), Lanes), 0, Lanes))), [
  Row<"shufi64x2", BinaryImm, [?, ?, ?,    ?, AVX512F, AVX512F], 64, PermuteBlocks, "shuffle_i64x2">,
  Row<"shufi32x4", BinaryImm, [?, ?, ?,    ?, AVX512F, AVX512F], 32, PermuteBlocks, "shuffle_i32x4">,
  Row<"shuff64x2", BinaryImm, [?, ?, ?,    ?, AVX512F, AVX512F], 64, PermuteBlocks, "shuffle_f64x2">,
  Row<"shuff32x4", BinaryImm, [?, ?, ?,    ?, AVX512F, AVX512F], 32, PermuteBlocks, "shuffle_f32x4">]>;

//===-- Elements, by an immediate -----------------------------------------===//

def VPERMQ : X86Instruction<64, Immediate, (A (slice Control, Lane, 2)), [
  Row<"permq",  UnaryImm,   [?, ?, AVX2, ?,       ?,       ?],        0, Permute,      "permute4x64_epi64">,
  Row<"permq",  UnaryImm,   [?, ?, ?,    ?,       AVX512F, AVX512F], 64, Permute,      "permutex_epi64">,
  Row<"permpd", UnaryImm,   [?, ?, AVX2, ?,       ?,       ?],        0, Permute,      "permute4x64_pd">,
  Row<"permpd", UnaryImm,   [?, ?, ?,    ?,       AVX512F, AVX512F], 64, Permute,      "permutex_pd">]> {
  let BlockBits = 256;
}

def VALIGNQ : X86Instruction<64, Immediate, (AB (add Lane, (mod Control, Lanes))), [
  Row<"alignq", SwappedImm, [?, ?, ?,    AVX512F, AVX512F, AVX512F], 64, ElementAlign, "alignr_epi64">]>;
def VALIGND : X86Instruction<32, Immediate, (AB (add Lane, (mod Control, Lanes))), [
  Row<"alignd", SwappedImm, [?, ?, ?,    AVX512F, AVX512F, AVX512F], 32, ElementAlign, "alignr_epi32">]>;

//===-- Elements of one register, by an index vector ----------------------===//

defvar FromOneTable = (A (mod Control, Lanes));

// AVX2's intrinsics take the indices last.
def IndexFirstVEX : Shape<"rr", "rm", [RoleControl, RoleA]> { let CallOrder = [RoleA, RoleControl]; }

def VPERMQIndexed : X86Instruction<64, IndexVector, FromOneTable, [
  Row<"permq",  IndexFirst,    [?, ?, ?,    ?,          AVX512F,    AVX512F],    64, IndexedPermute, "permutexvar_epi64">,
  Row<"permpd", IndexFirst,    [?, ?, ?,    ?,          AVX512F,    AVX512F],    64, IndexedPermute, "permutexvar_pd">]>;
def VPERMD : X86Instruction<32, IndexVector, FromOneTable, [
  Row<"permd",  IndexFirstVEX, [?, ?, AVX2, ?,          ?,          ?],           0, IndexedPermute, "permutevar8x32_epi32">,
  Row<"permd",  IndexFirst,    [?, ?, ?,    ?,          AVX512F,    AVX512F],    32, IndexedPermute, "permutexvar_epi32">,
  Row<"permps", IndexFirstVEX, [?, ?, AVX2, ?,          ?,          ?],           0, IndexedPermute, "permutevar8x32_ps">,
  Row<"permps", IndexFirst,    [?, ?, ?,    ?,          AVX512F,    AVX512F],    32, IndexedPermute, "permutexvar_ps">]>;
def VPERMW : X86Instruction<16, IndexVector, FromOneTable, [
  Row<"permw",  IndexFirst,    [?, ?, ?,    AVX512BW,   AVX512BW,   AVX512BW],   16, WordPermute,    "permutexvar_epi16">]>;
def VPERMB : X86Instruction<8, IndexVector, FromOneTable, [
  Row<"permb",  IndexFirst,    [?, ?, ?,    AVX512VBMI, AVX512VBMI, AVX512VBMI],  8, BytePermute,    "permutexvar_epi8">]>;

//===-- Elements of two registers, by an index vector ---------------------===//

defvar FromTwoTables = (AB (mod Control, (mul Lanes, 2)));

let Overwrites = true, CallOrder = [RoleA, RoleControl, RoleB] in {
def OverTable : Shape<"rr", "rm", [RoleA, RoleControl, RoleB]>;
def OverIndex : Shape<"rr", "rm", [RoleControl, RoleA, RoleB]>;
}

def VPERMT2Q : X86Instruction<64, IndexVector, FromTwoTables, [
  Row<"permt2q",  OverTable, [?, ?, ?, AVX512F,    AVX512F,    AVX512F],    64, IndexedPermuteTwo, "permutex2var_epi64">,
  Row<"permi2q",  OverIndex, [?, ?, ?, AVX512F,    AVX512F,    AVX512F],    64, IndexedPermuteTwo, "permutex2var_epi64">,
  Row<"permt2pd", OverTable, [?, ?, ?, AVX512F,    AVX512F,    AVX512F],    64, IndexedPermuteTwo, "permutex2var_pd">,
  Row<"permi2pd", OverIndex, [?, ?, ?, AVX512F,    AVX512F,    AVX512F],    64, IndexedPermuteTwo, "permutex2var_pd">]>;
def VPERMT2D : X86Instruction<32, IndexVector, FromTwoTables, [
  Row<"permt2d",  OverTable, [?, ?, ?, AVX512F,    AVX512F,    AVX512F],    32, IndexedPermuteTwo, "permutex2var_epi32">,
  Row<"permi2d",  OverIndex, [?, ?, ?, AVX512F,    AVX512F,    AVX512F],    32, IndexedPermuteTwo, "permutex2var_epi32">,
  Row<"permt2ps", OverTable, [?, ?, ?, AVX512F,    AVX512F,    AVX512F],    32, IndexedPermuteTwo, "permutex2var_ps">,
  Row<"permi2ps", OverIndex, [?, ?, ?, AVX512F,    AVX512F,    AVX512F],    32, IndexedPermuteTwo, "permutex2var_ps">]>;
def VPERMT2W : X86Instruction<16, IndexVector, FromTwoTables, [
  Row<"permt2w",  OverTable, [?, ?, ?, AVX512BW,   AVX512BW,   AVX512BW],   16, WordPermuteTwo,    "permutex2var_epi16">,
  Row<"permi2w",  OverIndex, [?, ?, ?, AVX512BW,   AVX512BW,   AVX512BW],   16, WordPermuteTwo,    "permutex2var_epi16">]>;
def VPERMT2B : X86Instruction<8, IndexVector, FromTwoTables, [
  Row<"permt2b",  OverTable, [?, ?, ?, AVX512VBMI, AVX512VBMI, AVX512VBMI],  8, BytePermuteTwo,    "permutex2var_epi8">,
  Row<"permi2b",  OverIndex, [?, ?, ?, AVX512VBMI, AVX512VBMI, AVX512VBMI],  8, BytePermuteTwo,    "permutex2var_epi8">]>;

//===-- Elements, by counting the bits of a predicate ---------------------===//

defvar CountedLane = (select (lt Control, 0), Zero, (A (mod Control, Lanes)));

def VPCOMPRESSB : X86Instruction<8, PredicateSelect, CountedLane, [
  Row<"pcompressb", Zeroing, [?, ?, ?, AVX512VBMI2, AVX512VBMI2, AVX512VBMI2],  8, CompressNarrow, "maskz_compress_epi8">]>;
def VPCOMPRESSW : X86Instruction<16, PredicateSelect, CountedLane, [
  Row<"pcompressw", Zeroing, [?, ?, ?, AVX512VBMI2, AVX512VBMI2, AVX512VBMI2], 16, CompressNarrow, "maskz_compress_epi16">]>;
def VPCOMPRESSD : X86Instruction<32, PredicateSelect, CountedLane, [
  Row<"pcompressd", Zeroing, [?, ?, ?, AVX512F,     AVX512F,     AVX512F],     32, Compress,       "maskz_compress_epi32">]>;
def VPCOMPRESSQ : X86Instruction<64, PredicateSelect, CountedLane, [
  Row<"pcompressq", Zeroing, [?, ?, ?, AVX512F,     AVX512F,     AVX512F],     64, Compress,       "maskz_compress_epi64">]>;
def VPEXPANDB : X86Instruction<8, PredicateRank, CountedLane, [
  Row<"pexpandb",   Zeroing, [?, ?, ?, AVX512VBMI2, AVX512VBMI2, AVX512VBMI2],  8, CompressNarrow, "maskz_expand_epi8">]>;
def VPEXPANDW : X86Instruction<16, PredicateRank, CountedLane, [
  Row<"pexpandw",   Zeroing, [?, ?, ?, AVX512VBMI2, AVX512VBMI2, AVX512VBMI2], 16, CompressNarrow, "maskz_expand_epi16">]>;
def VPEXPANDD : X86Instruction<32, PredicateRank, CountedLane, [
  Row<"pexpandd",   Zeroing, [?, ?, ?, AVX512F,     AVX512F,     AVX512F],     32, Compress,       "maskz_expand_epi32">]>;
def VPEXPANDQ : X86Instruction<64, PredicateRank, CountedLane, [
  Row<"pexpandq",   Zeroing, [?, ?, ?, AVX512F,     AVX512F,     AVX512F],     64, Compress,       "maskz_expand_epi64">]>;
