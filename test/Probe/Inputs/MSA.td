// The least of MIPS MSA, whose ABI passes vectors in general registers. Each macro is a mistake.

include "HWFacts.td"

def Manual : Source<"MIPS Architecture for Programmers, volume IV-j">;
def MSA : Feature<"msa">;
def Any : CostClass;

class MSAEncoding<string opcode, list<Role> operands, string asm, bit overwrites = false>
    : Encoding<opcode, 128, operands, asm, [MSA], Any> {
  let Registers = 32;
  let Overwrites = overwrites;
  let MaxOffset = 511;
}

def MSARegisters : RegisterClass<128, "$w", [MSA]> {
  let Copy = [MSAEncoding<"MOVE_V", [RoleA], "move.v <d>, <a>">];
  let Load = [MSAEncoding<"LD_B", [RoleA], "ld.b <d>, <a>">];
  let Store = [MSAEncoding<"ST_B", [RoleA], "st.b <d>, <a>">];
}

def N64 : Syntax {
  let Comment = "#";
  let Close = "jr $31\n.size <name>, . - <name>";
  let Sources = "<n>($4)";
  let Results = "<n>($5)";
  let Stack = "<n>($sp)";
  let GrowStack = "daddiu $sp, $sp, -<n>";
  let ShrinkStack = "daddiu $sp, $sp, <n>";
  let PointToConstant = "lapc $12, <name>";
  let Constant = "0($12)";
  let SourcePointer = "$4";
  let ResultPointer = "$5";
  let StackPointer = "$sp";
  let ScratchPointer = "$12";
  let Indirect = "0(<p>)";
  let AddOffset = "daddiu $12, <p>, <n>";
  let VectorCalls = [];
#ifdef BY_VALUE
  let VectorCalls = [InRegisters<[128], 0, 1, 0>];
#endif
#ifndef NONE_PRESERVED
  let Preserved = !range(24, 32);
#endif
}

def Mips : InstructionSet<"mips64el", Manual> {
  let Features = [MSA];
  let Registers = [MSARegisters];
  let Elements = [I8, I16, I32, I64];
  let Assembly = N64;
}

def VSHF : Instruction<Mips, 8, IndexVector, (select (lt Control, 0), Zero, (select (lt Control, 32), (AB Control), Computed)),
  [MSAEncoding<"VSHF_B", [RoleControl, RoleB, RoleA], "vshf.b <d>, <b>, <a>", true>]>;

#ifdef WIDE_IMMEDIATE
def SPLATI : Instruction<Mips, 8, Immediate, (select (lt Control, 20), (A (mod Control, 16)), Computed),
  [MSAEncoding<"SPLATI_B", [RoleA, RoleControl], "splati.b <d>, <a>[<c>]">]>;
#endif

def Costs : CostModel<Unverified<"a guess">, [Price<[Any], [], 1, 3, 50>]>;
def Generic : GenericCosts<Mips, Costs>;
def I6400 : CPU<"i6400", Mips, [MSA], Costs, Manual>;

#ifndef NO_EMULATOR
def QEMU : LinuxEmulator<"qemu", "mips64el", ["msa"],
  ["--target=mips64el-linux-gnuabi64", "-march=mips64r6", "-mmsa", "-mno-abicalls", "-G0"],
  ["qemu-mips64el", "-cpu", "I6400", "<image>"], "syscall", ["$2", "$4", "$5", "$6"], 5001, 5058>;
#endif
