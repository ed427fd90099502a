// Lanes keep the subgroup's order of accesses across branches and calls.

// RUN: split-file %s %t
// RUN: cat %t/head.mlir %t/fences.mlir | hwfacts-opt --hwfacts-gpu-distribute=target=sm_80 \
// RUN:   | FileCheck %t/fences.mlir --implicit-check-not=warp.sync
// RUN: cat %t/head.mlir %t/errors.mlir \
// RUN:   | hwfacts-opt --hwfacts-gpu-distribute=target=sm_80 --verify-diagnostics

//--- head.mlir
#nk = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}
!tile = vector<16x16xf16>
!memory = memref<16x16xf16>
!shared = memref<16x16xf16, 3>

//--- fences.mlir
gpu.module @kernels {
  // The fences are where all lanes come, on both sides of what only one runs.
  // CHECK-LABEL: @one_thread_writes
  // CHECK:         vector.load
  // CHECK:         warp.sync
  // CHECK-NEXT:    cf.cond_br
  // CHECK:         memref.store
  // CHECK:       ^bb2:
  // CHECK:         warp.sync
  // CHECK:         vector.load
  // CHECK:         warp.sync
  gpu.func @one_thread_writes(%m: !memory, %h: f16, %i: index) kernel {
    %0 = arith.constant 0 : index
    %lane = gpu.lane_id
    %first = arith.cmpi eq, %lane, %0 : index
    %before = vector.load %m[%0, %0] : !memory, !tile
    cf.cond_br %first, ^write, ^join
  ^write:
    memref.store %h, %m[%i, %i] : !memory
    cf.br ^join
  ^join:
    %after = vector.load %m[%0, %0] : !memory, !tile
    %sum = vector.contract #nk %before, %after, %before : !tile, !tile into !tile
    vector.store %sum, %m[%0, %0] : !memory, !tile
    gpu.return
  }

  // Each lane leaves the loop in its own time. The join is listed first.
  // CHECK-LABEL: @threads_copy
  // CHECK:       ^bb2:
  // CHECK:         warp.sync
  // CHECK:         ldmatrix
  gpu.func @threads_copy(%m: !memory, %h: f16) workgroup(%s: !shared) kernel {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %15 = arith.constant 15 : index
    %lane = gpu.lane_id
    cf.br ^loop(%lane : index)
  ^join:
    %v = vector.load %s[%0, %0] : !shared, !tile
    %sum = vector.contract #nk %v, %v, %v : !tile, !tile into !tile
    vector.store %sum, %m[%0, %0] : !memory, !tile
    gpu.return
  ^loop(%i: index):
    %row = arith.andi %i, %15 : index
    memref.store %h, %s[%row, %row] : !shared
    %next = arith.addi %i, %1 : index
    %again = arith.cmpi ult, %next, %15 : index
    cf.cond_br %again, ^loop(%next : index), ^join
  }

  // After the lanes have met again, an update is the subgroup's, and each makes only its part.
  // CHECK-LABEL: @update_after_join
  // CHECK:       ^bb2:
  // CHECK-NOT:     vector<256xf16>
  // CHECK:         gpu.return
  gpu.func @update_after_join(%m: memref<256xf16>, %v: !tile) kernel {
    %0 = arith.constant 0 : index
    %sum = vector.contract #nk %v, %v, %v : !tile, !tile into !tile
    %lane = gpu.lane_id
    %first = arith.cmpi eq, %lane, %0 : index
    cf.cond_br %first, ^print, ^join
  ^print:
    gpu.printf "first"
    cf.br ^join
  ^join:
    %old = vector.load %m[%0] : memref<256xf16>, vector<256xf16>
    %new = arith.addf %old, %old : vector<256xf16>
    vector.store %new, %m[%0] : memref<256xf16>, vector<256xf16>
    gpu.return
  }

  memref.global "private" @staged : !shared
  func.func @stage(%h: f16) {
    %0 = arith.constant 0 : index
    %lane = gpu.lane_id
    %s = memref.get_global @staged : !shared
    memref.store %h, %s[%0, %lane] : !shared
    return
  }
  func.func @prepare(%h: f16) {
    func.call @stage(%h) : (f16) -> ()
    return
  }
  // CHECK-LABEL: @callee_writes_a_global
  // CHECK:         call @prepare
  // CHECK:         warp.sync
  // CHECK:         ldmatrix
  gpu.func @callee_writes_a_global(%m: !memory, %h: f16) kernel {
    %0 = arith.constant 0 : index
    func.call @prepare(%h) : (f16) -> ()
    %s = memref.get_global @staged : !shared
    %v = vector.load %s[%0, %0] : !shared, !tile
    %sum = vector.contract #nk %v, %v, %v : !tile, !tile into !tile
    vector.store %sum, %m[%0, %0] : !memory, !tile
    gpu.return
  }

  // CHECK-LABEL: @bare_pointer
  // CHECK:         llvm.store
  // CHECK:         warp.sync
  // CHECK:         vector.load
  gpu.func @bare_pointer(%m: !memory, %p: !llvm.ptr, %h: f16) kernel {
    %0 = arith.constant 0 : index
    llvm.store %h, %p : f16, !llvm.ptr
    %v = vector.load %m[%0, %0] : !memory, !tile
    %sum = vector.contract #nk %v, %v, %v : !tile, !tile into !tile
    gpu.return
  }
}

//--- errors.mlir
gpu.module @kernels {
  func.func @get(%m: memref<f16>) -> f16 {
    %old = memref.load %m[] : memref<f16>
    return %old : f16
  }
  func.func @set(%m: memref<f16>, %new: f16) {
    // expected-note @below {{the update is here}}
    memref.store %new, %m[] : memref<f16>
    return
  }
  func.func @double(%m: memref<f16>, %again: i1) {
    %old = func.call @get(%m) : (memref<f16>) -> f16
    %new = arith.addf %old, %old : f16
    func.call @set(%m, %new) : (memref<f16>, f16) -> ()
    scf.if %again {
      func.call @wrapper(%m, %again) : (memref<f16>, i1) -> ()
    }
    return
  }
  func.func @wrapper(%m: memref<f16>, %again: i1) {
    func.call @double(%m, %again) : (memref<f16>, i1) -> ()
    return
  }
  gpu.func @three_calls_deep(%m: memref<f16>, %v: !tile, %again: i1) kernel {
    %sum = vector.contract #nk %v, %v, %v : !tile, !tile into !tile
    // expected-error @below {{would update memory once in each lane}}
    func.call @wrapper(%m, %again) : (memref<f16>, i1) -> ()
    gpu.return
  }

  func.func @negate(%from: memref<f16>, %to: memref<f16>) {
    %old = memref.load %from[] : memref<f16>
    %new = arith.negf %old : f16
    // expected-note @below {{the update is here}}
    memref.store %new, %to[] : memref<f16>
    return
  }
  gpu.func @one_buffer_twice(%m: memref<f16>, %other: memref<f16>, %v: !tile) kernel {
    %sum = vector.contract #nk %v, %v, %v : !tile, !tile into !tile
    func.call @negate(%m, %other) : (memref<f16>, memref<f16>) -> ()
    // expected-error @below {{would update memory once in each lane}}
    func.call @negate(%m, %m) : (memref<f16>, memref<f16>) -> ()
    gpu.return
  }

  memref.global "private" @counter : memref<f16, 3>
  func.func @count() {
    %from = memref.get_global @counter : memref<f16, 3>
    %old = memref.load %from[] : memref<f16, 3>
    %new = arith.addf %old, %old : f16
    %to = memref.get_global @counter : memref<f16, 3>
    // expected-note @below {{the update is here}}
    memref.store %new, %to[] : memref<f16, 3>
    return
  }
  gpu.func @global_between_blocks(%v: !tile) kernel {
    %sum = vector.contract #nk %v, %v, %v : !tile, !tile into !tile
    cf.br ^next
  ^next:
    // expected-error @below {{would update memory once in each lane}}
    func.call @count() : () -> ()
    gpu.return
  }

  // What a lane has to itself it may update.
  gpu.func @own_memory(%v: !tile, %again: i1) kernel {
    %sum = vector.contract #nk %v, %v, %v : !tile, !tile into !tile
    %own = memref.alloca() : memref<f16>
    func.call @wrapper(%own, %again) : (memref<f16>, i1) -> ()
    gpu.return
  }

  gpu.func @one_lane_sets_its_index(%m: !memory, %i: index) kernel {
    %own = memref.alloca() : memref<index>
    %lane = gpu.lane_id
    %chosen = arith.cmpi eq, %lane, %i : index
    scf.if %chosen {
      memref.store %i, %own[] : memref<index>
    }
    %row = memref.load %own[] : memref<index>
    // expected-error @below {{depends on the ID of each thread}}
    %v = vector.load %m[%row, %i] : !memory, !tile
    // expected-note @below {{the product is here}}
    %sum = vector.contract #nk %v, %v, %v : !tile, !tile into !tile
    gpu.return
  }

  gpu.func @product_for_one_lane(%v: !tile, %i: index) kernel {
    %lane = gpu.lane_id
    %chosen = arith.cmpi eq, %lane, %i : index
    cf.cond_br %chosen, ^multiply, ^end
  ^multiply:
    // expected-error @below {{depends on the ID of each thread}}
    // expected-note @below {{the product is here}}
    %sum = vector.contract #nk %v, %v, %v : !tile, !tile into !tile
    cf.br ^end
  ^end:
    gpu.return
  }
}
