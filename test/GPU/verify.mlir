// RUN: hwfacts-opt --hwfacts-gpu-verify --split-input-file --verify-diagnostics %s -o /dev/null

gpu.module @legal [#nvvm.target<chip = "sm_80">, #nvvm.target<chip = "sm_90a">] {
  gpu.func @k(%a: vector<4x1xf32>, %b: vector<2x1xf32>, %c: vector<2x2xf32>)
      workgroup(%all: memref<49152xi8, #gpu.address_space<workgroup>>) kernel {
    %d = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 8], tf32Enabled}
      : (vector<4x1xf32>, vector<2x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
    gpu.return
  }
}

// -----

gpu.module @only_hopper [#nvvm.target<chip = "sm_80">, #nvvm.target<chip = "sm_90">] {
  gpu.func @k(%a: vector<2x1xf64>, %b: vector<1x1xf64>, %c: vector<2x2xf64>) kernel {
    // expected-error @below {{is no instruction of 'sm_80': 16x8x4 from 'f64' to 'f64'}}
    // expected-note @below {{mma.sync allows f64: K 4; M 8; N 8; to f64; see record SM80 (NVIDIA.td), from CUDA 13.0}}
    %d = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 4]}
      : (vector<2x1xf64>, vector<1x1xf64>, vector<2x2xf64>) -> vector<2x2xf64>
    gpu.return
  }
}

// -----

gpu.module @withdrawn [#rocdl.target<chip = "gfx90a:xnack-">, #rocdl.target<chip = "gfx942">] {
  gpu.func @k(%a: vector<4xi8>, %c: vector<4xi32>) kernel {
    // expected-error @below {{is no instruction of 'gfx942': 16x16x16 from 'i8' to 'i32'}}
    // expected-note @below {{mfma allows i8: K 32; M 16; N 16; to i32}}
    // expected-note @below {{mfma allows i8: K 16; M 32; N 32; to i32}}
    %d = amdgpu.mfma 16x16x16 %a * %a + %c blgp = none : vector<4xi8>, vector<4xi8>, vector<4xi32>
    gpu.return
  }
}

// -----

gpu.module @other_family [#rocdl.target<chip = "gfx1100">] {
  gpu.func @k(%a: vector<4xf16>, %wide: vector<16xf16>, %c: vector<4xf32>, %sum: vector<8xf32>) kernel {
    %0 = amdgpu.wmma 16x16x16 %wide * %wide + %sum : vector<16xf16>, vector<16xf16>, vector<8xf32>
    // expected-error @below {{is no instruction of 'gfx1100': 16x16x16 from 'f16' to 'f32'}}
    // expected-note @below {{wmma allows f16}}
    %1 = amdgpu.mfma 16x16x16 %a * %a + %c blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
    gpu.return
  }
}

// -----

// Attributions, allocations, globals, callees and launches all count.
module attributes {gpu.container_module} {
  gpu.module @memory [#rocdl.target<chip = "gfx942">] {
    // expected-note @below {{16 KiB here}}
    memref.global "private" @tile : memref<64x64xf32, 3>
    func.func @helper() {
      %0 = memref.get_global @tile : memref<64x64xf32, 3>
      %1 = memref.get_global @tile : memref<64x64xf32, 3>
      return
    }
    // expected-error @below {{the kernel needs 65537 bytes of workgroup memory, more than 'gfx942' has}}
    // expected-note @below {{a workgroup can use 64 KiB; see record AMDGCN (AMD.td)}}
    // expected-note @below {{32 KiB here}}
    gpu.func @k() workgroup(%a: memref<16384xf16, #gpu.address_space<workgroup>>) kernel {
      // expected-note @below {{16 KiB here}}
      %b = memref.alloc() : memref<1024xvector<4xf32>, 3>
      func.call @helper() : () -> ()
      gpu.return
    }
  }
  func.func @host(%n: index) {
    %one = arith.constant 1 : i32
    // expected-note @below {{1 byte here}}
    gpu.launch_func @memory::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) dynamic_shared_memory_size %one
    return
  }
}

// -----

// Beyond 48 KiB, the memory must come with the launch.
module attributes {gpu.container_module} {
  gpu.module @static [#nvvm.target<chip = "sm_80">, #nvvm.target<chip = "sm_90a">] {
    // expected-error @below {{the kernel needs 49153 bytes of static workgroup memory, more than 'sm_80' has}}
    // expected-note @below {{a kernel can declare 48 KiB}}
    // expected-note @below {{49153 bytes here}}
    gpu.func @declared() workgroup(%a: memref<49153xi8, #gpu.address_space<workgroup>>) kernel {
      gpu.return
    }
    // expected-error @below {{needs 64 KiB of static workgroup memory}}
    // expected-note @below {{a kernel can declare 48 KiB}}
    // expected-note @below {{64 KiB here}}
    gpu.func @padded() workgroup(%a: memref<2048xvector<2x3xf32>, 3>) kernel {
      gpu.return
    }
    gpu.func @launched() workgroup(%a: memref<49152xi8, #gpu.address_space<workgroup>>) kernel {
      gpu.return
    }
    // expected-note @below {{64 KiB here}}
    llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<16384 x f32>
    // expected-error @below {{needs 64 KiB of static workgroup memory}}
    // expected-note @below {{a kernel can declare 48 KiB}}
    llvm.func @lowered() {
      %0 = llvm.mlir.addressof @tile : !llvm.ptr<3>
      llvm.return
    }
  }
  func.func @host(%n: index) {
    %rest = arith.constant 117760 : i32
    gpu.launch_func @static::@launched blocks in (%n, %n, %n) threads in (%n, %n, %n) dynamic_shared_memory_size %rest
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @workgroups [#nvvm.target<chip = "sm_86">] {
    // expected-error @below {{the workgroup has 128 lanes along z, more than 'sm_86' allows}}
    // expected-note @below {{it can have 64}}
    gpu.func @deep() kernel attributes {known_block_size = array<i32: 1, 1, 128>} {
      gpu.return
    }
    // expected-error @below {{the workgroup has 2048 lanes, more than 'sm_86' allows}}
    // expected-note @below {{it can have 1024}}
    llvm.func @required() attributes {nvvm.kernel, nvvm.reqntid = array<i32: 64, 32>} {
      llvm.return
    }
    // expected-error @below {{the workgroup has 1025 lanes}}
    // expected-note @below {{it can have 1024}}
    func.func @known() attributes {gpu.known_block_size = array<i32: 1025, 1, 1>} {
      return
    }
    llvm.func @fits() attributes {nvvm.kernel, nvvm.reqntid = array<i32: 1024>} {
      llvm.return
    }
    gpu.func @any() kernel {
      gpu.return
    }
  }
  func.func @host(%n: index) {
    %c32 = arith.constant 32 : index
    %c33 = arith.constant 33 : index
    gpu.launch_func @workgroups::@any blocks in (%n, %n, %n) threads in (%c32, %c32, %n)
    // expected-error @below {{the workgroup has 1056 lanes}}
    // expected-note @below {{it can have 1024}}
    gpu.launch_func @workgroups::@any blocks in (%n, %n, %n) threads in (%c32, %c33, %n)
    return
  }
}

// -----

// The features say how many lanes a wave has.
gpu.module @waves [#rocdl.target<chip = "gfx1100", features = "+wavefrontsize64">] {
  gpu.func @k(%a: vector<16xf16>, %four: vector<4xf32>, %eight: vector<8xf32>) kernel {
    %0 = amdgpu.wmma 16x16x16 %a * %a + %four : vector<16xf16>, vector<16xf16>, vector<4xf32>
    // expected-error @below {{has 'vector<8xf32>' for C, which does not fit 'gfx1100' with 64 lanes}}
    // expected-note @below {{a lane holds 4 elements in 32 bits each}}
    // expected-note @below {{subgroup-size=N checks for another size}}
    %1 = amdgpu.wmma 16x16x16 %a * %a + %eight : vector<16xf16>, vector<16xf16>, vector<8xf32>
    gpu.return
  }
}

// -----

// Its instruction depends on whether it is lowered to NVVM or to SPIR-V.
!A = !gpu.mma_matrix<16x16xf16, "AOp">
!B = !gpu.mma_matrix<16x16xf16, "BOp">
!C = !gpu.mma_matrix<16x16xf32, "COp">
gpu.module @neutral [#rocdl.target<chip = "gfx90a">] {
  gpu.func @k(%a: !A, %b: !B, %c: !C) kernel {
    // expected-warning @below {{'gpu.subgroup_mma_compute' op is not checked}}
    %d = gpu.subgroup_mma_compute %a, %b, %c : !A, !B -> !C
    gpu.return
  }
}
