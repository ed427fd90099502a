// What the lowering cannot do ends in an error, and never in a half-lowered kernel.

// RUN: not hwfacts-opt --hwfacts-xegpu-to-xevm=target=bmg %s 2>&1 >%t | FileCheck %s --implicit-check-not=error:
// RUN: count 0 < %t

func.func @chunk(%p: i64, %at: vector<16xindex>, %mask: vector<16xi1>) {
  // CHECK: [[#@LINE+1]]:8: error: 'xegpu.load' op has chunk_size 0; it must be positive
  %0 = xegpu.load %p[%at], %mask <{chunk_size = 0}> : i64, vector<16xindex>, vector<16xi1> -> vector<16xf32>
  return
}

func.func @offsets(%p: i64, %at: vector<32xindex>, %mask: vector<16xi1>) {
  // CHECK: [[#@LINE+1]]:8: error: 'xegpu.load' op needs a mask of the shape of its offsets
  %0 = xegpu.load %p[%at], %mask : i64, vector<32xindex>, vector<16xi1> -> vector<16xf32>
  return
}

func.func @huge(%p: i64, %at: vector<16xindex>, %mask: vector<16xi1>) {
  // CHECK: [[#@LINE+1]]:8: error: {{.*}} must hold a fixed count of 1 to 262144 numbers
  %0 = xegpu.load %p[%at], %mask <{chunk_size = 1000000000}> : i64, vector<16xindex>, vector<16xi1> -> vector<16x1000000000xf32>
  return
}

func.func @two_layouts(%t: !xegpu.tensor_desc<16x16xf16, #xegpu.layout<inst_data = [8, 16]>>) {
  // CHECK: [[#@LINE+1]]:3: error: {{.*}} and another for the same value; remove one
  xegpu.prefetch_nd %t[0, 0] <{layout = #xegpu.layout<inst_data = [4, 16]>}> : !xegpu.tensor_desc<16x16xf16, #xegpu.layout<inst_data = [8, 16]>>
  return
}

func.func @indirect(%t: !xegpu.tensor_desc<8x16xf16>, %f: (!xegpu.tensor_desc<8x16xf16>) -> ()) {
  // CHECK: [[#@LINE+1]]:3: error: {{.*}} which only control flow and direct calls can pass
  func.call_indirect %f(%t) : (!xegpu.tensor_desc<8x16xf16>) -> ()
  return
}

func.func @lane_level(%p: i64, %i: index, %on: i1) {
  // CHECK: [[#@LINE+1]]:8: error: 'xegpu.load' op is at lane level
  %0 = xegpu.load %p[%i], %on : i64, index, i1 -> f32
  return
}

func.func @vector_load(%m: memref<?xf32>, %i: index) {
  xegpu.fence memory_kind = global, fence_scope = gpu
  // CHECK: [[#@LINE+1]]:8: error: 'vector.load' op has no instruction at subgroup level
  %0 = vector.load %m[%i] : memref<?xf32>, vector<16xf32>
  return
}

func.func @atomic(%m: memref<i32>, %n: i32) {
  xegpu.fence memory_kind = global, fence_scope = gpu
  // CHECK: [[#@LINE+1]]:8: error: 'memref.generic_atomic_rmw' op would run once in each lane
  %0 = memref.generic_atomic_rmw %m[] : memref<i32> {
  ^bb0(%old: i32):
    memref.atomic_yield %n : i32
  }
  return
}

func.func @rounding(%a: vector<16x16xf32>) {
  // CHECK: [[#@LINE+1]]:8: error: 'arith.truncf' op computes with 'tf32'
  %0 = arith.truncf %a : vector<16x16xf32> to vector<16x16xtf32>
  %1 = xegpu.dpas %0, %0 : vector<16x16xtf32>, vector<16x16xtf32> -> vector<16x16xf32>
  return
}

!halves = !xegpu.tensor_desc<16xf16, #xegpu.scatter_tdesc_attr<>>
func.func @narrow_atomic(%t: !halves, %mask: vector<16xi1>, %v: vector<16xf16>) {
  // CHECK: [[#@LINE+1]]:8: error: {{.*}} has 'f16', and SPIR-V has atomics only on 32 and 64 bits
  %0 = xegpu.atomic_rmw addf %t, %mask, %v : !halves, vector<16xi1>, vector<16xf16> -> vector<16xf16>
  return
}

func.func @nibbles(%t: !xegpu.tensor_desc<3x6xi4>) {
  // CHECK: [[#@LINE+1]]:8: error: {{.*}} tiles 3x6 of 'i4', and a lane cannot access part of a byte
  %0 = xegpu.load_nd %t[0, 0] : !xegpu.tensor_desc<3x6xi4> -> vector<3x6xi4>
  return
}

func.func @stack(%at: vector<16xindex>, %mask: vector<16xi1>) {
  %own = memref.alloca() : memref<16xf32>
  %m = memref.cast %own : memref<16xf32> to memref<?xf32>
  // CHECK: [[#@LINE+1]]:8: error: {{.*}} each lane has its own memref.alloca
  %0 = xegpu.load %m[%at], %mask : memref<?xf32>, vector<16xindex>, vector<16xi1> -> vector<16xf32>
  return
}

func.func @heap() {
  %own = memref.alloc() : memref<8x16xf32>
  // CHECK: [[#@LINE+1]]:8: error: {{.*}} each lane has its own memref.alloc;
  %0 = xegpu.create_nd_tdesc %own : memref<8x16xf32> -> !xegpu.tensor_desc<8x16xf32>
  return
}

func.func @repeated_linalg(%m: memref<8x16xf32>) {
  xegpu.fence memory_kind = global, fence_scope = workgroup
  // CHECK: [[#@LINE+1]]:3: error: 'linalg.add' op would update memory once in each lane
  linalg.add ins(%m, %m : memref<8x16xf32>, memref<8x16xf32>) outs(%m : memref<8x16xf32>)
  return
}

func.func @double(%m: memref<f32>) {
  %0 = memref.load %m[] : memref<f32>
  %1 = arith.addf %0, %0 : f32
  memref.store %1, %m[] : memref<f32>
  return
}

func.func @repeated_call(%m: memref<f32>) {
  xegpu.fence memory_kind = global, fence_scope = workgroup
  // CHECK: [[#@LINE+1]]:3: error: 'func.call' op would update memory once in each lane
  call @double(%m) : (memref<f32>) -> ()
  return
}

func.func @shared_as_global(%m: memref<64xf32, #gpu.address_space<workgroup>>) {
  // CHECK: [[#@LINE+1]]:8: error: {{.*}} describes shared memory as global
  %0 = xegpu.create_nd_tdesc %m : memref<64xf32, #gpu.address_space<workgroup>> -> !xegpu.tensor_desc<16xf32>
  return
}

func.func @named_barrier() {
  // CHECK: [[#@LINE+1]]:3: error: 'xegpu.alloc_nbarrier' op has no counterpart in XeVM
  xegpu.alloc_nbarrier 8
  return
}

func.func @huge_splat(%p: i64, %mask: vector<4000000000000xi1>) {
  // CHECK: [[#@LINE+1]]:9: error: {{.*}} must hold a fixed count
  %at = arith.constant dense<8> : vector<4000000000000xindex>
  %0 = xegpu.load %p[%at], %mask <{chunk_size = 8}>
    : i64, vector<4000000000000xindex>, vector<4000000000000xi1> -> vector<4000000000000x8xi4>
  return
}

// CHECK: [[#@LINE+1]]:1: error: the kernel asks for another subgroup size than the 16 lanes
func.func @subgroup_size() attributes {intel_reqd_sub_group_size = 32 : i32} {
  xegpu.fence memory_kind = global, fence_scope = gpu
  return
}
