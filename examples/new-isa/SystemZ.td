// IBM Z's vector facility, as a whole instruction set of your own.

include "HWFacts.td"

def ZManual : Source<"z/Architecture Principles of Operation, chapter 21">;
def ZVector : Feature<"vector">;
def ZAny : CostClass;

class ZEncoding<string opcode, list<Role> operands, string asm>
    : Encoding<opcode, 128, operands, asm, [ZVector], ZAny> {
  let Registers = 32;
  let MaxOffset = 4095;
}

def ZRegisters : RegisterClass<128, "%v", [ZVector]> {
  let Copy = [ZEncoding<"VLR", [RoleA], "vlr <d>, <a>">];
  let Load = [ZEncoding<"VL", [RoleA], "vl <d>, <a>">];
  let Store = [ZEncoding<"VST", [RoleA], "vst <d>, <a>">];
}

def ZSyntax : Syntax {
  let Comment = "#";
  let Close = "br %r14\n.size <name>, . - <name>";
  let Sources = "<n>(%r2)";
  let Results = "<n>(%r3)";
  let Stack = "<n>(%r15)";
  let GrowStack = "aghi %r15, -<n>";
  let ShrinkStack = "aghi %r15, <n>";
  // For a constant, and for an offset past `MaxOffset`.
  let PointToConstant = "larl %r1, <name>";
  let Constant = "0(%r1)";
  let SourcePointer = "%r2";
  let ResultPointer = "%r3";
  let StackPointer = "%r15";
  let ScratchPointer = "%r1";
  let Indirect = "0(<p>)";
  let AddOffset = "lay %r1, <n>(<p>)";
  // These overlap the preserved floating-point registers.
  let Preserved = !range(8, 16);
  let VectorCalls = [InRegisters<[128], 24, 26, 24>];
}

def SystemZ : InstructionSet<"s390x", ZManual> {
  let Features = [ZVector];
  let Registers = [ZRegisters];
  let Elements = [I8, I16, I32, I64, F32, F64];
  let Assembly = ZSyntax;
  let IsBigEndian = true;
}

def VPERM : Instruction<SystemZ, 8, IndexVector, (AB (mod Control, 32)),
  [ZEncoding<"VPERM", [RoleA, RoleB, RoleControl], "vperm <d>, <a>, <b>, <c>">]>;

def VN : Instruction<SystemZ, 8, IndexVector, ByBitMask<(A Lane), (Zero)>.Map,
  [ZEncoding<"VN", [RoleA, RoleControl], "vn <d>, <a>, <c>">]>;

// The "high" half of a register is the one that comes first in memory.
foreach size = [0, 1, 2, 3] in
  foreach half = [0, 1] in {
    defvar mnemonic = "vmr" # ["h", "l"][half] # ["b", "h", "f", "g"][size];
    defvar from = (div (add Lane, (mul Lanes, half)), 2);
    def : Instruction<SystemZ, !shl(8, size), NoControl, (select (mod Lane, 2), (B from), (A from)),
      [ZEncoding<!toupper(mnemonic), [RoleA, RoleB], mnemonic # " <d>, <a>, <b>">]>;
  }

def ZCosts : CostModel<Unverified<"a guess">, [Price<[ZAny], [], 1, 3, 50>]>;
def ZGenericCosts : GenericCosts<SystemZ, ZCosts>;
def Z13 : CPU<"z13", SystemZ, [ZVector], ZCosts, ZManual>;

// The flags of clang; the emulator; and the instruction, registers and numbers of `write` and `exit`.
def ZQEMU : LinuxEmulator<"qemu", "s390x", ["vector"], ["--target=s390x-linux-gnu", "-march=z13"],
                          ["qemu-s390x", "<image>"], "svc 0", ["r1", "r2", "r3", "r4"], 4, 1>;
