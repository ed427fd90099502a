// An edit to a record changes what the passes emit, with no change to their code.

// UNSUPPORTED: sanitizers
// RUN: rm -rf %t && mkdir -p %t/GPU
// RUN: sed 's/Bytes<16, XeLaneAccess>/Bytes<32, XeLaneAccess>/' %{td}/GPU/Intel.td > %t/GPU/Intel.td
// RUN: hwfacts-tblgen -gen-scalars -I %{td} %{td}/Scalars.td -o %t/Scalars.inc
// RUN: hwfacts-tblgen -gen-uarch -I %t -I %{td} %S/Inputs/Invented.td -o %t/GPUs.inc
// RUN: %{cxx} -std=c++20 -shared -fPIC -I %t -I %{build}/include %{src}/lib/Tables/GPUs.cpp \
// RUN:   @%{build}/test/XeGPU/plugin-objects.rsp -o %t/Passes.so \
// RUN:   -Wl,--start-group %{build}/lib/libHWFacts*.a -Wl,--end-group

// DEFINE: %{assign} = --pass-pipeline='builtin.module(hwfacts-xegpu-assign-layouts{target=bmg})'
// RUN: mlir-opt --load-pass-plugin=%{passes} %{assign} %s | FileCheck %s --check-prefix=SHIPPED
// RUN: mlir-opt --load-pass-plugin=%t/Passes.so %{assign} %s | FileCheck %s --check-prefix=EDITED

// SHIPPED: xegpu.load {{.*}} #xegpu.layout<inst_data = [16, 4], lane_layout = [16, 1], lane_data = [1, 4]>
// EDITED:  xegpu.load {{.*}} #xegpu.layout<inst_data = [16, 8], lane_layout = [16, 1], lane_data = [1, 8]>
func.func @gather(%memory: memref<?xf32>, %offsets: vector<16xindex>, %mask: vector<16xi1>) {
  %v = xegpu.load %memory[%offsets], %mask <{chunk_size = 16}>
    : memref<?xf32>, vector<16xindex>, vector<16xi1> -> vector<16x16xf32>
  return
}

// Kernels for invented chips compute the right values.
// DEFINE: %{check} = python3 %S/Inputs/check_values.py %t --plugin %t/Passes.so --no-blocks --count 8
// RUN: %{check} --target lanes8 --lanes 8
// RUN: %{check} --target lanes32 --lanes 32
// RUN: %{check} --target lanes64 --lanes 64
