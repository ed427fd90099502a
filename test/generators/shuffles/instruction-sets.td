// Mistakes in instruction sets, their features and their syntax.
//
// RUN: not hwfacts-tblgen -gen-shuffles -I %{td} -I %S %s -o %t.inc 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not test -e %t.inc

include "Inputs/Toy.td"

// With no CPU and no instruction, an instruction set needs only generic costs.
class Priced<InstructionSet isa> : GenericCosts<isa, ToyCosts>;

// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: unpriced needs a 'GenericCosts' record
def Unpriced : ToyISA<"unpriced">;

def Twice : ToyISA<"twice">;
def : Priced<Twice>;
// CHECK: [[#@LINE+2]]:{{[0-9]+}}: error: twice already has generic costs
// CHECK: note: they are declared here
def Again : Priced<Twice>;

// CHECK: [[#@LINE+2]]:{{[0-9]+}}: error: duplicate instruction set name 'TWICE'
// CHECK: note: 'Twice' has that name
def Namesake : ToyISA<"TWICE">;
def : Priced<Namesake>;

// CHECK: [[#@LINE+2]]:{{[0-9]+}}: error: duplicate feature name 'base'
// CHECK: note: 'Base' has that name
def OtherBase : Feature<"base">;
def Bases : ToyISA<"bases"> { let Features = [Base, OtherBase]; }
def : Priced<Bases>;

// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: features imply each other: Selfish -> Selfish
def Selfish : Feature<"selfish"> { let Implies = [Selfish]; }
def Loop : ToyISA<"loop"> { let Features = [Base, Selfish]; }
def : Priced<Loop>;

// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: crowded has more than 64 features
def Crowded : ToyISA<"crowded"> {
  let Features = !listconcat([Base], !foreach(i, !range(64), Feature<"f" # i>));
}
def : Priced<Crowded>;

// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: bare needs both 'Registers' and 'Elements'
def Bare : ToyISA<"bare"> { let Elements = []; }
def : Priced<Bare>;

def Left : ToyRegisters;
// CHECK: [[#@LINE+2]]:{{[0-9]+}}: error: doubled has two register classes of 64 bits
// CHECK: note: the other is here
def Right : ToyRegisters;
def Doubled : ToyISA<"doubled"> { let Registers = [Left, Right]; }
def : Priced<Doubled>;

// CHECK: [[#@LINE+2]]:{{[0-9]+}}: error: the dispatch of holed has a hole: 'i4' makes no whole number of whole-byte lanes at 64 bits
// CHECK: note: 'i4' takes 4 bits
def Holed : ToyISA<"holed"> { let Elements = [I8, I4]; }
def : Priced<Holed>;

// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: 'Mute' needs a value for 'Assembly'
def Mute : ToyISA<"mute"> { let Assembly = ?; }
def : Priced<Mute>;

// CHECK: [[#@LINE+4]]:{{[0-9]+}}: error: 'Comment' of 'Sloppy' uses <n>; it can use no placeholder
// CHECK: [[#@LINE+3]]:{{[0-9]+}}: error: 'Stack' of 'Sloppy' uses <offset>; it can use only <n>
// CHECK: [[#@LINE+2]]:{{[0-9]+}}: error: sloppy loads predicates, but 'Sloppy' lists no 'Predicates'
// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: 'Sloppy' leaves fewer than 4 of the 16 registers that every encoding can name
def Sloppy : ToySyntax { let Preserved = !range(13); let Comment = "<n>"; let Stack = "sp+<offset>"; }
def SloppyISA : ToyISA<"sloppy"> {
  let Assembly = Sloppy;
  let LoadPredicate = [Enc<"SET", [RoleControl], "set <d>, <c>">];
}
def : Priced<SloppyISA>;

// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: the operands of LOAD in 'NoAddress' must be [RoleA]
def NoAddress : ToyRegisters { let Load = [Enc<"LOAD", [], "load <d>">]; }
def Lost : ToyISA<"lost"> { let Registers = [NoAddress]; }
def : Priced<Lost>;

// CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: ALIAS is a synonym of COPY, which no instruction of wordy has
def Wordy : ToyISA<"wordy"> { let Synonyms = [Synonym<"ALIAS", "COPY">]; }
def : Priced<Wordy>;
