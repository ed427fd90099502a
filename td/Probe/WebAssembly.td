// Running WebAssembly.

def WasmNode : ClangEmulator<"node", "wasm32", ["simd128"], ["--target=wasm32", "-msimd128"]> {
  let Command = ["node", "-e", [{
const fs = require("fs");
const write = (at, size) => fs.writeSync(1, new Uint8Array(program.memory.buffer, at, size));
const compiled = new WebAssembly.Module(fs.readFileSync(process.argv[1]));
const program = new WebAssembly.Instance(compiled, {env: {write}}).exports;
program._start();
}], "<image>"];
  let Start = [{
__attribute__((import_module("env"), import_name("write"))) void writeText(const char *Text, int Size);
void print(const char *Text, long long Size) { writeText(Text, Size); }
void _start(void) { run(); }
}];
}
