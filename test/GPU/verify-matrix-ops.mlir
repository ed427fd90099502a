// Each op passes on the chips that have it, and on no other. A line says OP: CHIPS.

// RUN: python3 %S/Inputs/verify_everywhere.py %s | FileCheck %s --match-full-lines

!A = !nvgpu.warpgroup.descriptor<tensor = memref<128x64xf16, 3>>
!B = !nvgpu.warpgroup.descriptor<tensor = memref<64x128xf16, 3>>
!C = !nvgpu.warpgroup.accumulator<fragmented = vector<128x128xf32>>
!Four = !llvm.struct<(f32, f32, f32, f32)>
!Eight = !llvm.struct<(f32, f32, f32, f32, f32, f32, f32, f32)>
!Ints = !llvm.struct<(i32, i32, i32, i32)>

func.func @nvgpu(%a: !A, %b: !B, %c: !C, %h: vector<4x2xf16>, %s: vector<2x2xf16>, %m: vector<2xi16>,
                 %tile: memref<16x16xf16, 3>, %i: index) {
  // CHECK: nvgpu.warpgroup.mma: sm_90a
  %0 = nvgpu.warpgroup.mma %a, %b, %c {transposeB} : !A, !B, !C -> !C
  // CHECK-NEXT: nvgpu.warpgroup.mma.init.accumulator: sm_90a
  %1 = nvgpu.warpgroup.mma.init.accumulator -> !C
  // CHECK-NEXT: nvgpu.mma.sp.sync: sm_80 sm_89 sm_90a sm_100a sm_120a
  %2 = nvgpu.mma.sp.sync(%h, %h, %s) metadata(%m) {mmaShape = [16, 8, 32]} : (vector<4x2xf16>, vector<4x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  // CHECK-NEXT: nvgpu.ldmatrix: sm_75 sm_80 sm_89 sm_90a sm_100a sm_120a
  %3 = nvgpu.ldmatrix %tile[%i, %i] {numTiles = 4 : i32, transpose = true} : memref<16x16xf16, 3> -> vector<4x2xf16>
  return
}

func.func @nvvm(%h: vector<2xf16>, %f: f32, %r: i32, %id: i16, %l: i64, %four: !Four, %ints: !Ints,
                %shared: !llvm.ptr<3>, %tensor: !llvm.ptr<6>, %yes: i1) {
  // CHECK-NEXT: nvvm.mma.sync: sm_80 sm_89 sm_90a sm_100a sm_120a
  %0 = nvvm.mma.sync A[%h, %h, %h, %h] B[%h, %h] C[%f, %f, %f, %f] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (vector<2xf16>, vector<2xf16>, f32) -> !Four
  // CHECK-NEXT: nvvm.mma.sync: sm_75 sm_80 sm_89 sm_90a sm_100a sm_120a
  %1 = nvvm.mma.sync A[%h, %h] B[%h, %h] C[%f, %f, %f, %f, %f, %f, %f, %f] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (vector<2xf16>, vector<2xf16>, f32) -> !Eight
  // CHECK-NEXT: nvvm.mma.sync: sm_75 sm_80 sm_89 sm_90a sm_100a sm_120a
  %xor = nvvm.mma.sync A[%r] B[%r] C[%r, %r] {b1Op = #nvvm.mma_b1op<xor_popc>, multiplicandAPtxType = #nvvm.mma_type<b1>, multiplicandBPtxType = #nvvm.mma_type<b1>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 128>} : (i32, i32, i32) -> !llvm.struct<(i32, i32)>
  // CHECK-NEXT: nvvm.mma.sync: sm_80 sm_89 sm_90a sm_100a sm_120a
  %and = nvvm.mma.sync A[%r] B[%r] C[%r, %r] {b1Op = #nvvm.mma_b1op<and_popc>, multiplicandAPtxType = #nvvm.mma_type<b1>, multiplicandBPtxType = #nvvm.mma_type<b1>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 128>} : (i32, i32, i32) -> !llvm.struct<(i32, i32)>
  // CHECK-NEXT: nvvm.mma.sp.sync: sm_80 sm_89 sm_90a sm_100a sm_120a
  %2 = nvvm.mma.sp.sync A[%r, %r] B[%r, %r] C[%r, %r, %r, %r] sparseMetadata[%r] selector[%r] {intOverflowBehavior = #nvvm.mma_int_overflow<wrapped>, multiplicandAPtxType = #nvvm.mma_type<s8>, multiplicandBPtxType = #nvvm.mma_type<s8>, shape = #nvvm.shape<m = 16, n = 8, k = 32>} : (i32, i32, i32) -> !Ints
  // CHECK-NEXT: nvvm.mma.block_scale: sm_120a
  %3 = nvvm.mma.block_scale A[%r, %r, %r, %r] B[%r, %r] C[%f, %f, %f, %f] scaleA[%r, %id, %id] scaleB[%r, %id, %id] {shape = #nvvm.shape<m = 16, n = 8, k = 64>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x4>, blockScaleFormat = #nvvm.block_scale_format<ue4m3>, kind = #nvvm.block_scale_kind<mxf4nvf4>} : (i32, i32, f32) -> !Four
  // CHECK-NEXT: nvvm.mma.sp.block_scale: sm_120a
  %4 = nvvm.mma.sp.block_scale A[%r, %r, %r, %r] B[%r, %r, %r, %r] C[%f, %f, %f, %f] sparseMetadata[%r] selector[%r] scaleA[%r, %id, %id] scaleB[%r, %id, %id] {shape = #nvvm.shape<m = 16, n = 8, k = 64>, multiplicandAPtxType = #nvvm.mma_type<e2m3>, multiplicandBPtxType = #nvvm.mma_type<e4m3>, scaleVecSize = #nvvm.scale_vec_size<x1>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>, orderedMetadata} : (i32, i32, f32) -> !Four
  // CHECK-NEXT: nvvm.wgmma.mma_async: sm_90a
  %5 = nvvm.wgmma.mma_async %l, %l, %ints, #nvvm.shape<m = 64, n = 8, k = 32>, D [<s32>, #nvvm.wgmma_scale_out<one>, <wrapped>], A [<s8>, #nvvm.wgmma_scale_in<one>, <row>], B [<u8>, #nvvm.wgmma_scale_in<one>, <col>] : !Ints -> !Ints
  // CHECK-NEXT: nvvm.wmma.mma: sm_80 sm_89 sm_90a sm_100a sm_120a
  %6 = nvvm.wmma.mma %r, %r, %r, %r, %r, %r, %r, %r, %f, %f, %f, %f, %f, %f, %f, %f {eltypeA = #nvvm.mma_type<tf32>, eltypeB = #nvvm.mma_type<f32>, k = 8 : i32, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<row>, m = 16 : i32, n = 16 : i32} : (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, f32, f32, f32, f32) -> !Eight
  // CHECK-NEXT: nvvm.wmma.load: sm_80 sm_89 sm_90a sm_100a sm_120a
  %7 = nvvm.wmma.load %shared, %r {eltype = #nvvm.mma_type<tf32>, frag = #nvvm.mma_frag<a>, k = 8 : i32, layout = #nvvm.mma_layout<row>, m = 16 : i32, n = 16 : i32} : (!llvm.ptr<3>) -> !Ints
  // CHECK-NEXT: nvvm.ldmatrix: sm_100a sm_120a
  %8 = nvvm.ldmatrix %shared {num = 2 : i32, layout = #nvvm.mma_layout<col>, shape = #nvvm.ld_st_matrix_shape<m = 16, n = 16>, eltType = #nvvm.ld_st_matrix_elt_type<b8>} : (!llvm.ptr<3>) -> !Ints
  // CHECK-NEXT: nvvm.stmatrix: sm_90a sm_100a sm_120a
  nvvm.stmatrix %shared, %r, %r {layout = #nvvm.mma_layout<row>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b16>} : !llvm.ptr<3>, i32, i32
  // CHECK-NEXT: nvvm.tcgen05.mma: sm_100a(unchecked)
  nvvm.tcgen05.mma %tensor, %l, %l, %r, %yes {kind = #nvvm.tcgen05_mma_kind<f16>, ctaGroup = #nvvm.cta_group<cta_1>} : (!llvm.ptr<6>, i64, i64, i32, i1)
  return
}

func.func @amdgpu(%e: vector<32xf8E4M3FN>, %six: vector<32xf6E2M3FN>, %s: f8E8M0FNU, %h4: vector<4xf16>, %h8: vector<8xf16>,
                  %h16: vector<16xf16>, %c4: vector<4xf32>, %c8: vector<8xf32>, %i: vector<4xi8>,
                  %wide: vector<64xf8E4M3FN>, %scales: vector<4xf8E8M0FNU>, %tile: memref<64xf16, 3>, %at: index) {
  // CHECK-NEXT: amdgpu.scaled_mfma: gfx950
  %0 = amdgpu.scaled_mfma 16x16x128 (%s[0] * %e) * (%s[0] * %six) + %c4 : f8E8M0FNU, vector<32xf8E4M3FN>, f8E8M0FNU, vector<32xf6E2M3FN>, vector<4xf32>
  // CHECK-NEXT: amdgpu.sparse_mfma: gfx942 gfx950
  %1 = amdgpu.sparse_mfma 16x16x32 %h4 * %h8 + %c4 sparse(%i : vector<4xi8>) : vector<4xf16>, vector<8xf16>, vector<4xf32>
  // CHECK-NEXT: amdgpu.wmma: gfx1100
  %2 = amdgpu.wmma 16x16x16 %h16 * %h16 + %c8 : vector<16xf16>, vector<16xf16>, vector<8xf32>
  // CHECK-NEXT: amdgpu.wmma: gfx1100/64
  %3 = amdgpu.wmma 16x16x16 %h16 * %h16 + %c4 : vector<16xf16>, vector<16xf16>, vector<4xf32>
  // CHECK-NEXT: amdgpu.wmma: gfx1201
  %4 = amdgpu.wmma 16x16x16 %h8 * %h8 + %c8 : vector<8xf16>, vector<8xf16>, vector<8xf32>
  // CHECK-NEXT: amdgpu.wmma: gfx1201/64
  %5 = amdgpu.wmma 16x16x16 %h4 * %h4 + %c4 : vector<4xf16>, vector<4xf16>, vector<4xf32>
  // CHECK-NEXT: amdgpu.wmma: gfx1100
  %6 = amdgpu.wmma 16x16x16 %h16 * %h16 + %h16 : vector<16xf16>, vector<16xf16>, vector<16xf16>
  // CHECK-NEXT: amdgpu.scaled_wmma:
  %7 = amdgpu.scaled_wmma 16x16x128 (%scales * %wide) * (%scales * %wide) + %c8 {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf8E4M3FN>, vector<4xf8E8M0FNU>, vector<64xf8E4M3FN>, vector<8xf32>
  // CHECK-NEXT: amdgpu.transpose_load: sm_75(unchecked) {{.*}} bmg(unchecked)
  %8 = amdgpu.transpose_load %tile[%at] : memref<64xf16, 3> -> vector<4xf16>
  return
}

func.func @xevm(%a: vector<8xi16>, %short: vector<4xi16>, %b: vector<8xi32>, %c: vector<8xf32>) {
  // CHECK-NEXT: xevm.mma: bmg
  %0 = xevm.mma %a, %b, %c {shape = <m = 8, n = 16, k = 16>, types = <d = f32, a = f16, b = f16, c = f32>} : (vector<8xi16>, vector<8xi32>, vector<8xf32>) -> vector<8xf32>
  // CHECK-NEXT: xevm.mma:
  %1 = xevm.mma %short, %b, %c {shape = <m = 8, n = 16, k = 16>, types = <d = f32, a = f16, b = f16, c = f32>} : (vector<4xi16>, vector<8xi32>, vector<8xf32>) -> vector<8xf32>
  return
}
