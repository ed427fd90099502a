// A lane with no term, or a masked one, gives a NaN or an infinity, which a reduction must then allow.

// RUN: hwfacts-opt --hwfacts-gpu-distribute=target=sm_80 %s | FileCheck %s --implicit-check-not='fastmath<fast>'

// CHECK-LABEL: @ragged
// CHECK:         arith.maxnumf {{.*}} fastmath<reassoc,nsz,arcp,contract,afn>
func.func @ragged(%m: memref<?xf32>, %i: index) -> f32 {
  %v = vector.load %m[%i] : memref<?xf32>, vector<37xf32>
  %most = vector.reduction <maxnumf>, %v fastmath<fast> : vector<37xf32> into f32
  return %most : f32
}

// CHECK-LABEL: @masked
// CHECK:         arith.minimumf {{.*}} fastmath<reassoc,nsz,arcp,contract,afn>
func.func @masked(%m: memref<?xf32>, %i: index) -> f32 {
  %v = vector.load %m[%i] : memref<?xf32>, vector<128xf32>
  %mask = vector.create_mask %i : vector<128xi1>
  %least = vector.mask %mask {
    vector.reduction <minimumf>, %v fastmath<fast> : vector<128xf32> into f32
  } : vector<128xi1> -> f32
  return %least : f32
}
