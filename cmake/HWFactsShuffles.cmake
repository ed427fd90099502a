# Turns a batch of shuffles into a header at build time.

# hwfacts_add_shuffles(<name> <batch> CPU <cpu> [FEATURES <+a|-b>...] [IN_LOOP] [HEADER <file>]
#                      [TARGETS <targets>])
#
# Defines the library <name>, whose users can include <name>.h, or <file>. Lines of the batch that have
# no name get <name>_N.
function(hwfacts_add_shuffles name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "IN_LOOP" "CPU;HEADER;TARGETS" "FEATURES")
  list(LENGTH ARG_UNPARSED_ARGUMENTS count)
  if(NOT count EQUAL 1 OR NOT ARG_CPU OR ARG_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "The form is: hwfacts_add_shuffles(<name> <batch> CPU <cpu> "
                        "[FEATURES <+a|-b>...] [IN_LOOP] [HEADER <file>] [TARGETS <targets>])")
  endif()
  set(tool HWFacts::hwfacts)
  if(ARG_TARGETS)
    set(tool ${ARG_TARGETS}-hwfacts)
    if(NOT TARGET ${tool})
      message(FATAL_ERROR "Call hwfacts_add_targets(${ARG_TARGETS} ...) first, without TABLES_ONLY.")
    endif()
  endif()
  if(NOT ARG_HEADER)
    set(ARG_HEADER ${name}.h)
  endif()

  cmake_path(ABSOLUTE_PATH ARG_UNPARSED_ARGUMENTS NORMALIZE OUTPUT_VARIABLE batch)
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${name}.generated")
  cmake_path(APPEND generated "${ARG_HEADER}" OUTPUT_VARIABLE header)
  cmake_path(GET header PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER "${name}" stem)
  # C reserves the underscore that is put before a digit.
  string(REGEX REPLACE "^_(.*)" "shuffle_\\1" stem "${stem}")
  list(TRANSFORM ARG_FEATURES PREPEND --features= OUTPUT_VARIABLE options)
  if(ARG_IN_LOOP)
    list(APPEND options --in-loop)
  endif()
  # A run that fails must leave no header, which would look up to date.
  add_custom_command(OUTPUT "${header}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "$<TARGET_FILE:${tool}>" shuffle --emit=c "--cpu=${ARG_CPU}" "--name=${stem}"
            "--batch=${batch}" ${options} > "${header}.new"
    COMMAND "${CMAKE_COMMAND}" -E rename "${header}.new" "${header}"
    DEPENDS ${tool} "${batch}"
    COMMENT "Generating ${ARG_HEADER} for ${ARG_CPU}" VERBATIM)
  add_library(${name} INTERFACE "${header}")
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${generated}>")
endfunction()
