hwfacts_pass_library(HWFactsXeGPU
  Addresses.cpp
  Anchors.cpp
  Corner.cpp
  Descriptors.cpp
  LayoutAttrs.cpp
  LowerAtomics.cpp
  LowerBlocks.cpp
  LowerDpas.cpp
  LowerScattered.cpp
  Merge.cpp
  Passes.cpp
  Plan.cpp
  Prepare.cpp
  Verify.cpp
  LINK HWFactsGPU
)
