# Turns .td records into a library of tables at build time.

# _hwfacts_add_tables(<name> [<file.td>...] [INCLUDE_DIRS <folder>...])
#
# Defines the library <name>, which holds the shipped facts and those in the given files. Each
# backend reads only its own part of td/, so an edit regenerates only what depends on it.
function(_hwfacts_add_tables name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "INCLUDE_DIRS")
  set(inputs "")
  foreach(file IN LISTS ARG_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    list(APPEND inputs "${file}")
  endforeach()
  set(folders "")
  foreach(folder IN LISTS ARG_INCLUDE_DIRS)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND folders "${folder}")
  endforeach()
  _hwfacts_tell_language_server("${inputs}" "${folders}")
  list(TRANSFORM folders PREPEND -I OUTPUT_VARIABLE includes)

  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${name}.generated")
  file(MAKE_DIRECTORY "${generated}")
  get_property(sources GLOBAL PROPERTY HWFACTS_TABLE_SOURCE_DIR)
  add_library(${name}Objects OBJECT)
  # The code generator plugin starts sooner with only the tables that it reads.
  add_library(${name}ForPlugin OBJECT EXCLUDE_FROM_ALL
    "${sources}/Arithmetic.cpp" "${sources}/Scalars.cpp" "${sources}/Shuffles.cpp")
  target_compile_definitions(${name}ForPlugin PRIVATE HWFACTS_FOR_PLUGIN)
  target_link_options(${name}ForPlugin INTERFACE LINKER:-Bsymbolic-functions)
  add_dependencies(${name}ForPlugin ${name}Objects)
  foreach(objects IN ITEMS ${name}Objects ${name}ForPlugin)
    set_target_properties(${objects} PROPERTIES
      POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
    target_link_libraries(${objects} PRIVATE HWFacts::Headers)
    target_include_directories(${objects} PRIVATE "${generated}")
  endforeach()

  # Table, backend, and the shipped facts that it reads.
  _hwfacts_add_table(Scalars -gen-scalars Scalars.td)
  _hwfacts_add_table(GPUs -gen-uarch GPU/GPU.td)
  _hwfacts_add_table(Shuffles -gen-shuffles CPU/CPU.td)
  _hwfacts_add_table(Arithmetic -gen-arithmetic CPU/CPU.td)
  _hwfacts_add_table(Layouts -gen-spirv-sizes SPIRV/SPIRV.td)

  # As plain objects the tables link in any order with the libraries that query them.
  add_library(${name} INTERFACE)
  target_link_libraries(${name} INTERFACE
    HWFacts::Headers "$<TARGET_OBJECTS:$<TARGET_NAME:${name}Objects>>")
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${generated}>")
  # Two plugins in one process must each call the queries that see their own tables.
  target_link_options(${name} INTERFACE LINKER:-Bsymbolic-functions)
  add_dependencies(${name} ${name}Objects)
endfunction()

function(_hwfacts_add_table table backend shipped)
  get_property(facts GLOBAL PROPERTY HWFACTS_TD_DIR)
  get_property(sources GLOBAL PROPERTY HWFACTS_TABLE_SOURCE_DIR)
  set(output "${generated}/${table}.inc")
  # Only ninja remembers that an output which was left untouched is up to date.
  set(keep "")
  if(CMAKE_GENERATOR MATCHES "Ninja")
    set(keep --write-if-changed)
  endif()
  add_custom_command(OUTPUT "${output}"
    COMMAND HWFacts::hwfacts-tblgen ${backend} ${includes} "${facts}/${shipped}" ${inputs}
            -o "${output}" -d "${output}.d" ${keep}
    DEPENDS HWFacts::hwfacts-tblgen ${inputs}
    DEPFILE "${output}.d"
    COMMENT "Generating ${table}.inc for ${name}" VERBATIM)
  target_sources(${name}Objects PRIVATE "${output}" "${sources}/${table}.cpp")
endfunction()

# Adds the files to tablegen_compile_commands.yml, which TableGen's language server reads.
function(_hwfacts_tell_language_server files folders)
  get_property(facts GLOBAL PROPERTY HWFACTS_TD_DIR)
  get_property(entries GLOBAL PROPERTY HWFACTS_LANGUAGE_SERVER_ENTRIES)
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH beside)
    set(search ${folders} "${facts}" "${beside}")
    string(REPLACE "'" "''" file "${file}")
    string(REPLACE "'" "''" search "${search}")
    string(APPEND entries "--- !FileInfo:\n  filepath: '${file}'\n  includes: '${search}'\n")
  endforeach()
  set_property(GLOBAL PROPERTY HWFACTS_LANGUAGE_SERVER_ENTRIES "${entries}")
  file(WRITE "${CMAKE_BINARY_DIR}/tablegen_compile_commands.yml" "${entries}")
endfunction()
