cmake_minimum_required(VERSION 3.25)
project(HWFacts VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Hardware facts in TableGen, and compiler passes that use them")

option(HWFACTS_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HWFACTS_INSTALL "Add the install and package targets" ${PROJECT_IS_TOP_LEVEL})
option(HWFACTS_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
set(HWFACTS_TARGET_FILES "" CACHE STRING "Your own .td files, to build in beside the shipped ones")
list(TRANSFORM HWFACTS_TARGET_FILES PREPEND "${CMAKE_SOURCE_DIR}/" REGEX "^[^/]")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(HWFactsTargets)
hwfacts_find_dependencies()
include(HWFactsBuild)
if(HWFACTS_SANITIZE)
  include(HWFactsSanitize)
endif()

add_subdirectory(generators)
add_subdirectory(lib)
add_subdirectory(tools)
if(HWFACTS_BUILD_TESTS)
  add_subdirectory(test)
endif()
if(HWFACTS_INSTALL)
  include(HWFactsInstall)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(HWFactsLint)
else()
  # The enclosing project builds only what it uses.
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()
