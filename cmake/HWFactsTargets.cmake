# What other projects call to add their own targets. docs/cmake.md is the manual.

include("${CMAKE_CURRENT_LIST_DIR}/HWFactsDependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/HWFactsShuffles.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/HWFactsTables.cmake")

# hwfacts_add_targets(<name> <file.td>... [INCLUDE_DIRS <folder>...] [TABLES_ONLY])
#
# Defines the library <name>, with the shipped facts and those in the files, and builds every tool
# with it into <name>/bin and <name>/lib.
function(hwfacts_add_targets name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "TABLES_ONLY" "" "INCLUDE_DIRS")
  set(usage "hwfacts_add_targets(<name> <file.td>... [INCLUDE_DIRS <folder>...] [TABLES_ONLY])")
  if(NOT ARG_UNPARSED_ARGUMENTS OR name MATCHES "\\.td$")
    message(FATAL_ERROR "Give a name, and then at least one file: ${usage}")
  endif()
  foreach(file IN LISTS ARG_UNPARSED_ARGUMENTS)
    if(NOT file MATCHES "\\.td$")
      message(FATAL_ERROR "'${file}' is not a .td file. The form is: ${usage}")
    endif()
  endforeach()
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "The tables are C++: add CXX to the languages in project().")
  endif()

  _hwfacts_add_tables(${name} ${ARG_UNPARSED_ARGUMENTS} INCLUDE_DIRS ${ARG_INCLUDE_DIRS})
  if(NOT ARG_TABLES_ONLY)
    hwfacts_find_dependencies()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    _hwfacts_add_tools(${name} ${name}- "${folder}" tools)
    set(records "")
    foreach(file IN LISTS ARG_UNPARSED_ARGUMENTS)
      cmake_path(ABSOLUTE_PATH file NORMALIZE)
      list(APPEND records "${file}")
    endforeach()
    foreach(include IN LISTS ARG_INCLUDE_DIRS)
      cmake_path(ABSOLUTE_PATH include NORMALIZE)
      list(APPEND records "-I${include}")
    endforeach()
    set_target_properties(${name} PROPERTIES HWFACTS_RECORDS "${records}"
      HWFACTS_TOOLS_DIR "${folder}" HWFACTS_LLVM_TOOLS_DIR "${LLVM_TOOLS_BINARY_DIR}")
  endif()
endfunction()

# hwfacts_add_lit_tests(<name> <folder>)
#
# Has ctest run the lit tests in the folder, with the tools of hwfacts_add_targets(<name>).
function(hwfacts_add_lit_tests name folder)
  if(TARGET ${name})
    get_target_property(tools ${name} HWFACTS_TOOLS_DIR)
    get_target_property(llvm_tools ${name} HWFACTS_LLVM_TOOLS_DIR)
    get_target_property(records ${name} HWFACTS_RECORDS)
  endif()
  if(NOT tools)
    message(FATAL_ERROR "Call hwfacts_add_targets(${name} ...) first, without TABLES_ONLY.")
  endif()
  cmake_path(ABSOLUTE_PATH folder)
  find_program(HWFACTS_LIT lit HINTS "${llvm_tools}" REQUIRED)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/lit.site.cfg.py.in"
                 "${tools}/test/lit.site.cfg.py" @ONLY)
  add_test(NAME ${name} COMMAND "${HWFACTS_LIT}" -v "${tools}/test"
           "--path=$<TARGET_FILE_DIR:HWFacts::hwfacts-probe>")
  add_dependencies(${name}-hwfacts HWFacts::hwfacts-probe)
endfunction()

# Links each tool with the tables, as <prefix><file name>, and returns the targets in <result>.
function(_hwfacts_add_tools tables prefix folder result)
  set(${result} "")
  # File name, kind, and the objects that it is made of.
  _hwfacts_add_tool(hwfacts PROGRAM HWFacts::CommandObjects)
  _hwfacts_add_tool(hwfacts-opt PROGRAM HWFacts::OptObjects)
  _hwfacts_add_tool(HWFactsPasses PLUGIN HWFacts::PassPluginObjects)
  set(tables ${tables}ForPlugin)
  _hwfacts_add_tool(HWFactsCodeGen PLUGIN HWFacts::CodeGenPluginObjects)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hwfacts.cfg" "${folder}/lib/hwfacts.cfg" COPYONLY)
  return(PROPAGATE ${result})
endfunction()

function(_hwfacts_add_tool file kind objects)
  set(target ${prefix}${file})
  if(kind STREQUAL "PLUGIN")
    add_library(${target} MODULE)
  else()
    add_executable(${target})
  endif()
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file} PREFIX "" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON
    # A generator expression keeps the configuration's name out of the path.
    RUNTIME_OUTPUT_DIRECTORY "$<1:${folder}/bin>" LIBRARY_OUTPUT_DIRECTORY "$<1:${folder}/lib>")
  target_link_libraries(${target} PRIVATE ${objects} ${tables})
  # LLVM's static libraries name shared ones, such as Z3, that would only slow each start.
  target_link_options(${target} PRIVATE LINKER:--as-needed)
  set(${result} ${${result}} ${target} PARENT_SCOPE)
endfunction()
