// AArch64 functions on each operating system.

// The AAPCS64 calling convention, which Apple and Microsoft keep for vectors. Constants follow their
// function, in reach of a literal load.
class AAPCS64Syntax : Syntax {
  let Comment = "//";
  let Constant = "<name>";
  let Sources = "[x0, #<n>]";
  let Results = "[x1, #<n>]";
  let Stack = "[sp, #<n>]";
  let GrowStack = "mov x9, #<n>\nsub sp, sp, x9";
  let ShrinkStack = "add sp, sp, x9";
  let SourcePointer = "x0";
  let ResultPointer = "x1";
  let StackPointer = "sp";
  let ScratchPointer = "x10";
  let Indirect = "[<p>]";
  let AddOffset = "add x10, <p>, #<n>";
  let Preserved = !range(8, 16);
  let VectorCalls = [InRegisters<[128], 0, 1, 0>];
}

def A64Syntax : AAPCS64Syntax;

def A64MachOSyntax : AAPCS64Syntax {
  let Comment = ";";
  let Open = ".text\n.globl _<name>\n.p2align 4\n_<name>:";
  let Close = "ret";
  let LocalPrefix = "L";
  let Trailer = "";
}

// Each instruction of a prologue or an epilogue has an unwind code.
def A64COFFSyntax : AAPCS64Syntax {
  let Open = ".text\n.def <name>\n.scl 2\n.type 32\n.endef\n.globl <name>\n.p2align 4\n<name>:\n.seh_proc <name>";
  let Close = "ret\n.seh_endproc";
  let Trailer = "";
  let GrowStack = "mov x9, #<n>\n.seh_nop\nsub sp, sp, x9\n.seh_stackalloc <n>";
  let ShrinkStack = ".seh_startepilogue\nadd sp, sp, x9\n.seh_stackalloc <n>\n.seh_endepilogue";
  let TouchStack = "sub x9, sp, #<n>\n.seh_nop\nldr xzr, [x9]\n.seh_nop";
  let AfterPrologue = ".seh_endprologue";
}

defvar A64Platforms = [ELFPlatform<A64Syntax>, MachOPlatform<A64MachOSyntax>, COFFPlatform<A64COFFSyntax>];
