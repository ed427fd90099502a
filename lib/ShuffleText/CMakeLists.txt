hwfacts_library(HWFactsShuffleText
  Assembly.cpp
  Batch.cpp
  Masks.cpp
  Patterns.cpp
  PlanJSON.cpp
  PlanText.cpp
  Source.cpp

  Source/Body.cpp
  Source/C.cpp
  Source/Rust.cpp
  Source/Types.cpp
  Source/Writer.cpp

  LINK HWFactsShuffle
)
