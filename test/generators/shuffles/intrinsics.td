// A call must fit its encoding, and a dialect must be able to write every plan.
//
// DEFINE: %{fails} = not hwfacts-tblgen -gen-shuffles -I %{td} -I %S %s -o %t.inc
// RUN: %{fails} 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: %{fails} -DTEXT 2>&1 | FileCheck %s --check-prefix=TEXT --implicit-check-not=error:

include "Inputs/Toy.td"

def Bytes : RegisterType<"bytes", 64, ["i8"]>;
def Half : RegisterType<"half", 32>;
def Int : NumberType<"int", "i32">;
// CHECK-DAG: [[#@LINE+1]]:{{[0-9]+}}: error: 'Pair' needs a 'Member', or both 'Make' and 'Get'
def Pair : TupleType<"pair", Bytes, 2>;

class Spelled<string opcode, Expression call> : Enc<opcode> { let AsCall = call; }
class Move<InstructionSet isa, Expression call>
    : Instruction<isa, 8, NoControl, (A 0), [Spelled<NAME, call>]>;

// CHECK-DAG: [[#@LINE+1]]:{{[0-9]+}}: error: 'AsCall' of STORE in 'Vectors' must be a call that takes a PointerType
def Vectors : ToyRegisters<> {
  let Load = [Spelled<"LOAD", Call<"load", Bytes, [ArgA<PointerType<"char">>]>>];
}

// CHECK-DAG: [[#@LINE+1]]:{{[0-9]+}}: error: no RegisterType of 64 bits in 'Dialect' has "i32" among its 'Elements'
def Dialect : SourceDialect<["toy.h"], ["__toy__"]>;
def Toy : ToyISA<"toy"> { let Registers = [Vectors]; let InSource = Dialect; }
defm Toy : Completed<Toy>;
def : ToyCPU<"one", Toy>;

// CHECK-DAG: [[#@LINE+1]]:{{[0-9]+}}: error: 'AsCall' of NoB in 'NoB' has an ArgB, which it lacks
def NoB : Move<Toy, Call<"f", Bytes, [ArgB<Bytes>]>>;
// CHECK-DAG: [[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} has an ArgA that is a NumberType; it can be a RegisterType
def OfInt : Move<Toy, Call<"f", Bytes, [ArgA<Int>]>>;
// CHECK-DAG: [[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} must give a RegisterType or a TupleType
def ToInt : Move<Toy, Call<"f", Int, [ArgA<Bytes>]>>;
// CHECK-DAG: [[#@LINE+1]]:{{[0-9]+}}: error: {{.*}} gives a tuple of 2 registers, not 1
def ToPair : Move<Toy, Call<"f", Pair, [ArgA<Bytes>]>>;
// CHECK-DAG: [[#@LINE+1]]:{{[0-9]+}}: error: 'AsCall' of Bare in 'Bare' must be a call
def Bare : Move<Toy, ArgA<Bytes>>;

// A dialect without Rust needs no second name for a type of several words.
def Whole : RegisterType<"vector unsigned char", 64, ["i8", "i32"]>;
def OtherVectors : ToyRegisters<> {
  let Load = [Spelled<"LOAD", Call<"load", Whole, [ArgA<PointerType<"char">>]>>];
  let Store = [Spelled<"STORE", Call<"store", ?, [ArgA<PointerType<"char">>, ArgStored<Whole>]>>];
}
// CHECK-DAG: [[#@LINE+2]]:{{[0-9]+}}: error: 'OneWay' has no way to extend Half to Whole
// TEXT-DAG: [[#@LINE+1]]:{{[0-9]+}}: error: 'OneWay' has no way
def OneWay : SourceDialect<["toy.h"], ["__toy__"]> {
  let Conversions = [Call<"low", Half, [ArgA<Whole>]>, Call<"cast", Whole, [ArgA<Half>]>];
}
def Other : ToyISA<"other"> { let Registers = [OtherVectors]; let InSource = OneWay; }
defm Other : Completed<Other>;
def : ToyCPU<"two", Other>;

#ifdef TEXT
// TEXT-DAG: [[#@LINE+1]]:{{[0-9]+}}: error: 'Name' of 'Code' is "f(); g", which is not a name
def Code : Call<"f(); g", Bytes, []>;
// TEXT-DAG: [[#@LINE+1]]:{{[0-9]+}}: error: 'Endless' is in a call of more than 64 terms
def Endless : Call<"f", Bytes, []> { let Arguments = [Endless, Endless]; }
def Pasted : Move<Toy, Code>;
def Looping : Move<Toy, Endless>;
#endif
