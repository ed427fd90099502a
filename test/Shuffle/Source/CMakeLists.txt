add_executable(intrinsic-cases IntrinsicCases.cpp)
set_target_properties(intrinsic-cases PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/Shuffle")
target_link_libraries(intrinsic-cases PRIVATE HWFactsShuffleText HWFactsTables)
