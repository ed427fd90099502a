// Mistakes in calling conventions, modes, offsets and stack machines.
//
// RUN: not hwfacts-tblgen -gen-shuffles -I %{td} -I %S %s -o %t.inc 2>&1 | FileCheck %s --implicit-check-not=error:

include "Inputs/Toy.td"

class Priced<InstructionSet isa> : GenericCosts<isa, ToyCosts>;
class Written<string name, Syntax syntax> : ToyISA<name> { let Assembly = syntax; }

// CHECK: [[#@LINE+4]]:{{[0-9]+}}: error: a vector call of 'Calls' needs two different 'Arguments', or two 'ArgumentPointers'
// CHECK: [[#@LINE+3]]:{{[0-9]+}}: error: a vector call of 'Calls' has 64 bits, which is no power of two or is listed twice
// CHECK: [[#@LINE+2]]:{{[0-9]+}}: error: a vector call of 'Calls' passes a pointer, but the syntax has no 'Indirect'
// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: a vector call of 'Calls' passes a vector in a register that is preserved or holds predicates
def Calls : ToySyntax {
  let Preserved = [5];
  let VectorCalls = [InRegisters<[64], 1, 1, 0>, ByPointer<[64], "x", "y">, InRegisters<[128], 4, 5, 4>];
}
def CallsISA : Written<"calls", Calls>;
def : Priced<CallsISA>;

// CHECK: [[#@LINE+2]]:{{[0-9]+}}: error: 'Far' needs both 'Save' and 'Restore', or neither
// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: 'Far' passes a vector in register 26, but some encodings can name only 16; set their 'Registers'
def Far : ToySyntax { let Save = "save <d>"; let Preserved = []; let VectorCalls = [InRegisters<[64], 24, 26, 24>]; }
def FarISA : Written<"far", Far>;
def : Priced<FarISA>;

// CHECK: [[#@LINE+7]]:{{[0-9]+}}: error: 'Lost' has 'VectorCalls' but no 'Preserved'
// CHECK: [[#@LINE+6]]:{{[0-9]+}}: error: 'Close' of 'Lost' computes with <name>, which is not a number
// CHECK: [[#@LINE+5]]:{{[0-9]+}}: error: 'Sources' of 'Lost' lacks <n>
// CHECK: [[#@LINE+4]]:{{[0-9]+}}: error: 'Stack' of 'Lost' lacks <n>
// CHECK: [[#@LINE+3]]:{{[0-9]+}}: error: 'AddOffset' of 'Lost' lacks <p>
// CHECK: [[#@LINE+2]]:{{[0-9]+}}: error: 'Lost' has no 'ShrinkStack'
// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: 'Constant' of 'Lost' relies on a pointer, but there is no 'PointToConstant' to set it
def Lost : ToySyntax {
  let Close = "end <name+1>";
  let VectorCalls = [];
  let Sources = "in";
  let Stack = "";
  let AddOffset = "add t, <n>";
  let ShrinkStack = "";
  let Constant = "[t]";
}
def LostISA : Written<"lost", Lost>;
def : Priced<LostISA>;

// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: 'Constant' of 'Low' relies on a pointer
def Low : ToySyntax {
  let VectorCalls = [];
  let Preserved = [];
  let ScratchPointer = "t";
  let Constant = "t + low(<name>)";
}
def LowISA : Written<"low", Low>;
def : Priced<LowISA>;

class Moded : Enc<"MODED"> { let Mode = "mode 1"; }
class Near : Enc<"NEAR"> { let MaxOffset = 100; }
class Masked : Enc<"MASKED"> { let PredicatedBits = 8; }
def Odd : ToyISA<"odd">;
def : Priced<Odd>;
def OddCPU : ToyCPU<"odd", Odd>;
def : Lookup<Odd>;
def : Clear<Odd>;
// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: the assembly of MODED in 'Unset' has a mode, but the instruction set has no 'SetMode'
def Unset : Instruction<Odd, 8, NoControl, (A 0), [Moded<>]>;
// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: the assembly of MASKED in 'Unmerged' has 'PredicatedBits', but the syntax has no 'Merging'
def Unmerged : Instruction<Odd, 8, NoControl, (A 1), [Masked<>]>;
// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: the assembly of NEAR in 'Limited' limits its offset, but the syntax has no 'AddOffset'
def Limited : LaneLoad<Odd, 8, NoControl, (A 0), [Near<>]>;

def Locals : StackMachine<"get <n>", "set <n>", "locals <list>", "vector"> {
  let Comment = ";";
  let Sources = "<n>";
  let Results = "<n>";
}
// CHECK: [[#@LINE+2]]:{{[0-9]+}}: error: the assembly of COPY in 'Named' uses <d>, which is no immediate and no address
// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: 'Named' is for a stack machine, so it needs 'LoadInline'
def Named : ToyRegisters;
def Stacked : Written<"stacked", Locals> { let Registers = [Named]; }
def : Priced<Stacked>;
