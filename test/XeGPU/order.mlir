// A fence stands only where one lane may write what another accesses.

// RUN: hwfacts-opt --hwfacts-xegpu-to-xevm=target=bmg %s | FileCheck %s --implicit-check-not=llvm.fence

!memory = memref<64x64xf32>
!tile = !xegpu.tensor_desc<8x16xf32>
!data = vector<8x16xf32>

gpu.module @kernels {
  // The tiles are apart, however their descriptors are made, and a lane stores what it loaded.
  // CHECK-LABEL: @apart
  gpu.func @apart(%m: !memory, %row: index) kernel {
    %c8 = arith.constant 8 : index
    %below = arith.addi %row, %c8 : index
    %t = xegpu.create_nd_tdesc %m : !memory -> !tile
    %u = xegpu.create_nd_tdesc %m : !memory -> !tile
    %right = xegpu.update_nd_offset %u, [0, 16] : !tile
    %v = xegpu.load_nd %t[%row, 0] : !tile -> !data
    xegpu.store_nd %v, %t[%row, 0] : !data, !tile
    xegpu.store_nd %v, %u[%below, 0] : !data, !tile
    xegpu.store_nd %v, %right[%row, 0] : !data, !tile
    gpu.return
  }

  // CHECK-LABEL: @overlapping
  // CHECK:       xevm.blockstore2d
  // CHECK:       llvm.fence syncscope("subgroup")
  // CHECK:       xevm.blockload2d
  gpu.func @overlapping(%m: !memory, %v: !data) kernel {
    %t = xegpu.create_nd_tdesc %m : !memory -> !tile
    xegpu.store_nd %v, %t[0, 0] : !data, !tile
    %0 = xegpu.load_nd %t[0, 4] : !tile -> !data
    gpu.barrier
    xegpu.store_nd %0, %t[0, 0] : !data, !tile
    gpu.return
  }

  // A carried descriptor may be of any buffer, but only in its own space.
  // CHECK-LABEL: @spaces
  // CHECK:       scf.for
  // CHECK:       llvm.store
  // CHECK:       llvm.fence
  // CHECK-NEXT:  scf.yield
  gpu.func @spaces(%m: !memory, %shared: memref<8x16xf32, 3>, %n: index) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %first = xegpu.create_nd_tdesc %m : !memory -> !tile
    %matrix = xegpu.create_mem_desc %shared : memref<8x16xf32, 3> -> !xegpu.mem_desc<8x16xf32>
    scf.for %i = %c0 to %n step %c1 iter_args(%t = %first) -> !tile {
      %v = xegpu.load_nd %t[0, 0] : !tile -> !data
      xegpu.store_matrix %v, %matrix[0, 0] : !data, !xegpu.mem_desc<8x16xf32>
      %next = xegpu.update_nd_offset %t, [8, 0] : !tile
      scf.yield %next : !tile
    }
    gpu.return
  }

  // A callee with XeGPU ops is lowered too, so it may update memory in place.
  // CHECK-LABEL: @doubles
  // CHECK-COUNT-2: llvm.fence
  // CHECK:       memref.load
  // CHECK:       llvm.fence
  // CHECK-NEXT:  memref.store
  // CHECK-NEXT:  llvm.fence
  func.func @doubles(%m: !memory, %v: !data, %count: memref<f32>) {
    %t = xegpu.create_nd_tdesc %m : !memory -> !tile
    xegpu.store_nd %v, %t[0, 0] : !data, !tile
    %0 = memref.load %count[] : memref<f32>
    %1 = arith.addf %0, %0 : f32
    memref.store %1, %count[] : memref<f32>
    return
  }

  gpu.func @calls_doubles(%m: !memory, %v: !data, %count: memref<f32>) kernel {
    xegpu.fence memory_kind = global, fence_scope = workgroup
    func.call @doubles(%m, %v, %count) : (!memory, !data, memref<f32>) -> ()
    gpu.return
  }

  // CHECK-LABEL: @one_lane
  // CHECK:       xevm.blockstore2d
  // CHECK:       llvm.fence
  // CHECK-NEXT:  scf.if
  gpu.func @one_lane(%m: !memory, %v: !data) kernel {
    %c0 = arith.constant 0 : index
    %lane = gpu.lane_id
    %is_first = arith.cmpi eq, %lane, %c0 : index
    %t = xegpu.create_nd_tdesc %m : !memory -> !tile
    xegpu.store_nd %v, %t[0, 0] : !data, !tile
    scf.if %is_first {
      %0 = memref.load %m[%c0, %c0] : !memory
      memref.store %0, %m[%c0, %lane] : !memory
    }
    gpu.return
  }
}
