add_executable(hwfacts-probe
  Main.cpp

  Check/Arithmetic.cpp
  Check/CPUs.cpp
  Check/ClangMachine.cpp
  Check/Conventions.cpp
  Check/Encodings.cpp
  Check/GPUs.cpp
  Check/ImageMachine.cpp
  Check/LaneMaps.cpp
  Check/Machine.cpp
  Check/Report.cpp

  Prices/Import.cpp
  Prices/Kernels.cpp
  Prices/Measure.cpp
  Prices/Ports.cpp
  Prices/Stopwatch.cpp
  Prices/Write.cpp

  Support/Architecture.cpp
  Support/Assembler.cpp
  Support/Compiler.cpp
  Support/Image.cpp
  Support/Process.cpp
  Support/Records.cpp
)
target_include_directories(hwfacts-probe PRIVATE .)
set_property(SOURCE Main.cpp PROPERTY COMPILE_DEFINITIONS HWFACTS_VERSION="${PROJECT_VERSION}")
set_property(SOURCE Check/ClangMachine.cpp PROPERTY COMPILE_DEFINITIONS
  HWFACTS_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")
target_precompile_headers(hwfacts-probe PRIVATE
  <llvm/ADT/StringExtras.h> <llvm/MC/MCSubtargetInfo.h> <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h> <llvm/TableGen/Record.h> <random>)
# As a target, TableGen would bring a second copy of the support library.
target_link_libraries(hwfacts-probe PRIVATE
  HWFactsGenerators HWFactsShuffleText "$<TARGET_FILE:LLVMTableGen>" LLVM)
set_target_properties(hwfacts-probe PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
hwfacts_export(hwfacts-probe)
