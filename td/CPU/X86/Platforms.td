// x86-64 functions on each operating system, in AT&T syntax.

// The System V calling convention. A predicate of k0 means none.
class SystemVSyntax : Syntax {
  let Comment = "#";
  let BeforeConstants = ".section .rodata";
  let Constant = "<name>(%rip)";
  let Sources = "<n>(%rdi)";
  let Results = "<n>(%rsi)";
  let Stack = "<n>(%rsp)";
  let GrowStack = "subq $<n>, %rsp";
  let ShrinkStack = "addq $<n>, %rsp";
  let PredicatePrefix = "%k";
  let Predicates = !range(1, 8);
  let Merging = " {<p>}";
  let Zeroing = " {<p>} {z}";
  let Preserved = [];
  let VectorCalls = [InRegisters<[128, 256, 512], 0, 1, 0>];
}

def ATTSyntax : SystemVSyntax;

def X86MachOSyntax : SystemVSyntax {
  let Open = ".text\n.globl _<name>\n.p2align 4\n_<name>:";
  let Close = "ret";
  let BeforeConstants = ".section __TEXT,__const";
  let LocalPrefix = "L";
  let Trailer = "";
}

// Microsoft's x64 convention, with unwind information. GCC returns a vector of more than 128 bits in
// memory and clang in a register, so no one function could serve both.
def X86COFFSyntax : SystemVSyntax {
  let Open = ".text\n.def <name>\n.scl 2\n.type 32\n.endef\n.globl <name>\n.p2align 4\n<name>:\n.seh_proc <name>";
  let Close = "ret\n.seh_endproc";
  let BeforeConstants = ".section .rdata,\"dr\"";
  let Trailer = "";
  let Sources = "<n>(%rcx)";
  let Results = "<n>(%rdx)";
  let Indirect = "(<p>)";
  let VectorCalls = [ByPointer<[128], "%rcx", "%rdx">];
  // The return address leaves the stack 8 bytes short of aligned.
  let GrowStack = "subq $<n+8>, %rsp\n.seh_stackalloc <n+8>";
  let ShrinkStack = "addq $<n+8>, %rsp";
  let TouchStack = "testb %al, -<n>(%rsp)";
  let Preserved = !range(6, 16);
  let Save = "movaps %xmm<d>, <n>(%rsp)\n.seh_savexmm %xmm<d>, <n>";
  let Restore = "movaps <n>(%rsp), %xmm<d>";
  let AfterPrologue = ".seh_endprologue";
}

defvar X86Platforms = [ELFPlatform<ATTSyntax>, MachOPlatform<X86MachOSyntax>, COFFPlatform<X86COFFSyntax>];
