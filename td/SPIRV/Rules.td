// The layout rules.

#ifndef HWFACTS_SPIRV_RULES_TD
#define HWFACTS_SPIRV_RULES_TD

include "Schema/Layout.td"

def VulkanOffsets : Source<"Vulkan specification, Offset and Stride Assignment">;

class VulkanRule<string name, string summary> : LayoutRule<name, summary, VulkanOffsets>;

// Here only a vector of more than four components can be aligned and straddle.
let StraddleBytes = 16 in {
  def Std140 : VulkanRule<"std140", "Vulkan's extended alignment, for uniform buffers"> {
    let MinAlignBytes = 16;
  }

  def Std430 : VulkanRule<"std430", "Vulkan's base alignment, for storage buffers">;
}

let RelaxedComponentBytes = 8, StraddleBytes = 16 in {
  def Relaxed : VulkanRule<"relaxed", "std430 with VK_KHR_relaxed_block_layout">;

  def RelaxedStd140 : VulkanRule<"relaxed-std140", "std140 with VK_KHR_relaxed_block_layout"> {
    let MinAlignBytes = 16;
  }
}

def ScalarLayout : VulkanRule<"scalar", "VK_EXT_scalar_block_layout"> {
  let VectorAlignComponents = 1;
  // The specification allows a member there, but spirv-val does not.
  let ColumnMajorPadding = PaddingSkipped;
  let ArrayPadding = PaddingReused;
  let StructPadding = PaddingReused;
}

def OpenCLC : LayoutRule<"opencl", "OpenCL C",
                         Source<"clang 22.1, -x cl --target=spirv64 -Xclang -fdump-record-layouts">> {
  let VectorAlignComponents = 16;
  let Vector3SizeComponents = 4;
}

// A constant buffer is a row of 16-byte registers.
let StraddleBytes = 16, MinAlignBytes = 16,
    ColumnMajorPadding = PaddingReused, ArrayPadding = PaddingReused in {
  def HLSL : LayoutRule<"hlsl", "HLSL constant buffers, as glslang packs them",
                        Source<"glslang 16.6, -D -V">> {
    let RelaxedComponentBytes = 4;
    let StructPadding = PaddingSkipped;
    let StructRoomFrom = Std140;
  }

  def Direct3D : LayoutRule<"hlsl-d3d", "HLSL constant buffers, as Direct3D packs them",
                            Source<"Microsoft, Packing rules for constant variables; clang 22.1 for DXIL, "
                                   "where a member follows a struct; matrices unverified">> {
    let VectorAlignComponents = 1;
    let StructPadding = PaddingReused;
  }
}

// These languages have no way to state a stride or a majorness.
let AllowsRowMajor = false, AllowsWideStrides = false in {
  def WGSLStorage : LayoutRule<"wgsl-storage", "WGSL, outside the uniform address space",
                               Source<"WGSL specification, Alignment and Size">>;

  def Metal : LayoutRule<"metal", "Metal Shading Language, without its packed vectors",
                         Source<"SPIRV-Cross 1.3.239, the layouts that --msl leaves unpadded">> {
    let Vector3SizeComponents = 4;
  }
}

def WGSLUniform : LayoutRule<"wgsl-uniform",
                             "WGSL's uniform address space, without uniform_buffer_standard_layout",
                             Source<"WGSL specification, Address Space Layout Constraints">,
                             WGSLStorage> {
  let RequiredArrayAlignBytes = 16;
  let RequiredStructAlignBytes = 16;
  let AllowsRuntimeArrays = false;
}

#endif // HWFACTS_SPIRV_RULES_TD
