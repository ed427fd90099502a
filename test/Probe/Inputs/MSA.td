// The least of MIPS MSA, whose ABI passes vectors in general registers. Each macro is a mistake.

include "HWFacts.td"

def Manual : Source<"MIPS Architecture for Programmers, volume IV-j">;
def MSA : Feature<"msa">;
def Any : CostClass;

class MSAEncoding<string opcode, list<Role> operands, string asm, bit overwrites = false>
    : Encoding<opcode, 128, operands, asm, [MSA], Any> {
  let Registers = 32;
  let Overwrites = overwrites;
#ifndef ANY_OFFSET
  let MaxOffset = 511;
#endif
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
  let Preserved = !range(24, 32);
#ifdef NONE_PRESERVED
  let Preserved = [];
#endif
#ifdef LOST_CONSTANT
  let Constant = "16($12)";
#endif
#ifdef LOST_STACK
  let ShrinkStack = "daddiu $sp, $sp, <n/2>";
#endif
}

def Mips : InstructionSet<"mips64el", Manual> {
  let Features = [MSA];
  let Registers = [MSARegisters];
  let Elements = [I8, I16, I32, I64];
  let Assembly = N64;
#ifdef BIG_ENDIAN
  let IsBigEndian = true;
#endif
}

def VSHF : Instruction<Mips, 8, IndexVector, (select (lt Control, 0), Zero, (select (lt Control, 32), (AB Control), Computed)),
  [MSAEncoding<"VSHF_B", [RoleControl, RoleB, RoleA], "vshf.b <d>, <b>, <a>", true>]>;

#ifdef WIDE_IMMEDIATE
def SPLATI : Instruction<Mips, 8, Immediate, (select (lt Control, 20), (A (mod Control, 16)), Computed),
  [MSAEncoding<"SPLATI_B", [RoleA, RoleControl], "splati.b <d>, <a>[<c>]">]>;
#endif

#ifdef LATE_READ
def SWAP : Instruction<Mips, 64, NoControl, (A (xor Lane, 1)),
  [MSAEncoding<"SWAP", [RoleA], "splati.d <d>, <a>[1]\ninsve.d <d>[1], <a>[0]">]>;
#endif

#ifdef ODD_OFFSET
def LD_D : LaneLoad<Mips, 64, NoControl, (A Lane), [MSAEncoding<"LD_D", [RoleA], "ld.d <d>, <a>">]>;
#endif

def Costs : CostModel<Unverified<"a guess">, [Price<[Any], [], 1, 3, 50>]>;
def Generic : GenericCosts<Mips, Costs>;
def I6400 : CPU<"i6400", Mips, [MSA], Costs, Manual>;

#ifndef NO_EMULATOR
def QEMU : LinuxEmulator<"qemu", "mips64el", ["msa"],
  ["--target=mips64el-linux-gnuabi64", "-march=mips64r6", "-mmsa", "-mno-abicalls", "-G0"],
  ["qemu-mips64el", "-cpu", "I6400", "<image>"], "syscall", ["$2", "$4", "$5", "$6"], 5001, 5058>;
#endif
