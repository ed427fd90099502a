# The installed package and its archives. Its folders are fixed, because its parts find each other
# by relative paths.

set(package lib/cmake/HWFacts)

target_include_directories(HWFactsHeaders INTERFACE "$<INSTALL_INTERFACE:include>")
target_include_directories(HWFactsTables INTERFACE "$<INSTALL_INTERFACE:include/hwfacts/Tables>")
get_property(targets GLOBAL PROPERTY HWFACTS_EXPORTED)
install(TARGETS ${targets} EXPORT HWFactsExports
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib
  OBJECTS DESTINATION lib/hwfacts)
install(EXPORT HWFactsExports NAMESPACE HWFacts:: DESTINATION ${package})

# The headers that the manual and the generated tables name, and those that they include.
set(public_headers
  Layout/Block.h Layout/Layout.h Layout/Rule.h Layout/Type.h
  Passes/Registration.h GPU/Passes.h SPIRV/Passes.h Vector/Passes.h XeGPU/Passes.h
  SPIRV/Describer.h SPIRVBinary/Reader.h
  Shuffle/Arithmetic.h Shuffle/Function.h Shuffle/Intrinsics.h Shuffle/Planner.h
  Shuffle/Tiling.h Shuffle/Trace.h
  ShuffleText/Assembly.h ShuffleText/Batch.h ShuffleText/Function.h ShuffleText/Masks.h
  ShuffleText/Patterns.h ShuffleText/PlanText.h ShuffleText/Source.h
  UArch/BlockTile.h UArch/Fragment.h UArch/GPU.h UArch/LaneLayout.h UArch/MatrixShape.h)
set(installed_headers)
while(public_headers)
  list(POP_FRONT public_headers header)
  if(header IN_LIST installed_headers)
    continue()
  endif()
  list(APPEND installed_headers ${header})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES lib/${header} DESTINATION include/hwfacts/${folder})
  file(STRINGS lib/${header} includes REGEX "^#include \"hwfacts/.*\\.h\"")
  list(TRANSFORM includes REPLACE "^#include \"hwfacts/(.*)\".*" "\\1")
  list(APPEND public_headers ${includes})
endwhile()
install(DIRECTORY "${PROJECT_BINARY_DIR}/pass-declarations/hwfacts/" DESTINATION include/hwfacts
        OPTIONAL FILES_MATCHING PATTERN *.inc)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/HWFactsTables.generated/" DESTINATION include/hwfacts/Tables
        FILES_MATCHING PATTERN *.inc)
install(DIRECTORY td lib/Tables DESTINATION share/hwfacts)
install(FILES cmake/hwfacts.cfg DESTINATION lib)
install(FILES README.md DESTINATION share/doc/hwfacts)
install(DIRECTORY docs examples "${PROJECT_BINARY_DIR}/share/doc/hwfacts/reference"
        DESTINATION share/doc/hwfacts OPTIONAL PATTERN build EXCLUDE)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(HWFactsConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  "${PROJECT_BINARY_DIR}/HWFactsConfigVersion.cmake"
  cmake/HWFactsConfig.cmake
  cmake/HWFactsDependencies.cmake
  cmake/HWFactsShuffles.cmake
  cmake/HWFactsTables.cmake
  cmake/HWFactsTargets.cmake
  cmake/hwfacts.cfg
  cmake/lit.site.cfg.py.in
  DESTINATION ${package})

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME hwfacts)
set(CPACK_PACKAGE_CONTACT "The hwfacts project")
set(CPACK_PACKAGE_DESCRIPTION "\
Checks records of GPUs, CPUs and memory layouts and turns them into C++ tables,
for a shuffle planner, an LLVM plugin and MLIR passes.")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps can miss these, since it finds them through links in the -dev packages.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm22, libmlir-22")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "cmake, g++, libmlir-22-dev, libzstd-dev, llvm-22-dev, llvm-22-tools, mlir-22-tools, \
spirv-tools, zlib1g-dev")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/build(-[^/]*)?/")
include(CPack)
