// Running RISC-V code.

// Code for registers of `vlen` bits also runs on the longest that QEMU has. QEMU fills with ones
// whatever an instruction may leave in any state. Debian's has no Zvkb.
class RISCVQEMU<int vlen, list<string> features> : LinuxEmulator<
    "qemu", "riscv64", !listconcat(features, ["unaligned-vector-mem"]),
    ["--target=riscv64-linux-gnu", "-march=rv64gcv_zvl" # vlen # "b", "-mno-relax", "-include", "riscv_vector.h"],
    ["qemu-riscv64", "-cpu", "rv64,v=true,vext_spec=v1.0,rvv_ta_all_1s=true,rvv_ma_all_1s=true,<variant>", "<image>"],
    "ecall", ["a7", "a0", "a1", "a2"], 64, 93> {
  let Variants = ["vlen=" # vlen, "vlen=1024"];
}

def RISCVQEMU128 : RISCVQEMU<128, ["v"]>;
def RISCVQEMU256 : RISCVQEMU<256, ["zvl256b"]>;
def RISCVQEMU512 : RISCVQEMU<512, ["zvl512b"]>;
