// The types of <immintrin.h> and of Rust's core::arch::x86_64.

class X86Vector<string name, int width, list<string> elements> : RegisterType<name, width, elements> {
  let Constraint = "v";
  let RustClass = !cond(!eq(width, 128): "xmm_reg", !eq(width, 256): "ymm_reg", true: "zmm_reg");
}

// Not every compiler has vectors of the half types.
defvar X86Integers = ["i8", "i16", "i32", "i64", "f16", "bf16"];

def M128I : X86Vector<"__m128i", 128, X86Integers>;
def M256I : X86Vector<"__m256i", 256, X86Integers>;
def M512I : X86Vector<"__m512i", 512, X86Integers>;
def M128  : X86Vector<"__m128",  128, ["f32"]>;
def M256  : X86Vector<"__m256",  256, ["f32"]>;
def M512  : X86Vector<"__m512",  512, ["f32"]>;
def M128D : X86Vector<"__m128d", 128, ["f64"]>;
def M256D : X86Vector<"__m256d", 256, ["f64"]>;
def M512D : X86Vector<"__m512d", 512, ["f64"]>;

// Each from the narrowest.
defvar IntVectors = [M128I, M256I, M512I];
defvar FloatVectors = [M128, M256, M512];
defvar DoubleVectors = [M128D, M256D, M512D];

class X86Mask<int lanes> : MaskType<"__mmask" # lanes, lanes> {
  let Constraint = "k";
  let RustClass = "kreg";
}

def MMask8  : X86Mask<8>;
def MMask16 : X86Mask<16>;
def MMask32 : X86Mask<32>;
def MMask64 : X86Mask<64>;

def Imm8     : ImmediateType<>;
def PermEnum : ImmediateType<"_MM_PERM_ENUM">;
def X86Int   : NumberType<"int", "i32">;

class X86Cast<string name, RegisterType from, RegisterType to> : Call<name, to, [ArgA<from>]>;

def X86Dialect : SourceDialect<["immintrin.h"], ["__x86_64__", "_M_X64"]> {
  let RustArch = "x86_64";
  let EnablesFeatures = true;
  let Conversions = [
    X86Cast<"_mm_castps_si128",       M128,  M128I>, X86Cast<"_mm_castsi128_ps",       M128I, M128>,
    X86Cast<"_mm_castpd_si128",       M128D, M128I>, X86Cast<"_mm_castsi128_pd",       M128I, M128D>,
    X86Cast<"_mm_castpd_ps",          M128D, M128>,  X86Cast<"_mm_castps_pd",          M128,  M128D>,
    X86Cast<"_mm256_castps_si256",    M256,  M256I>, X86Cast<"_mm256_castsi256_ps",    M256I, M256>,
    X86Cast<"_mm256_castpd_si256",    M256D, M256I>, X86Cast<"_mm256_castsi256_pd",    M256I, M256D>,
    X86Cast<"_mm256_castpd_ps",       M256D, M256>,  X86Cast<"_mm256_castps_pd",       M256,  M256D>,
    X86Cast<"_mm512_castps_si512",    M512,  M512I>, X86Cast<"_mm512_castsi512_ps",    M512I, M512>,
    X86Cast<"_mm512_castpd_si512",    M512D, M512I>, X86Cast<"_mm512_castsi512_pd",    M512I, M512D>,
    X86Cast<"_mm512_castpd_ps",       M512D, M512>,  X86Cast<"_mm512_castps_pd",       M512,  M512D>,
    X86Cast<"_mm256_castsi256_si128", M256I, M128I>, X86Cast<"_mm256_castsi128_si256", M128I, M256I>,
    X86Cast<"_mm256_castps256_ps128", M256,  M128>,  X86Cast<"_mm256_castps128_ps256", M128,  M256>,
    X86Cast<"_mm512_castsi512_si128", M512I, M128I>, X86Cast<"_mm512_castsi128_si512", M128I, M512I>,
    X86Cast<"_mm512_castsi512_si256", M512I, M256I>, X86Cast<"_mm512_castsi256_si512", M256I, M512I>];
  let Extensions = [
    X86Cast<"_mm256_zextsi128_si256", M128I, M256I>,
    X86Cast<"_mm512_zextsi128_si512", M128I, M512I>,
    X86Cast<"_mm512_zextsi256_si512", M256I, M512I>];
}
