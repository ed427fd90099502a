# The target `tidy`, which runs clang-tidy on each source that has changed since it last passed.
#
# A source's verdict depends on its object file, which the build makes anew whenever the source, a
# header or a flag changes. Include this after the last target.

if(NOT CMAKE_GENERATOR STREQUAL "Ninja")
  return() # Only there can a rule depend on another folder's object file.
endif()
set(HWFACTS_CLANG_TIDY "${LLVM_TOOLS_BINARY_DIR}/clang-tidy" CACHE FILEPATH "For the target tidy")

# Appends a stamp to `stamps` for each of our sources in the folder's targets, and in those below.
function(_hwfacts_tidy_folder folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE)
      cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${source}" is_generated)
      if(is_generated)
        continue()
      endif()
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE name)
      cmake_path(GET source FILENAME file)
      set(stamp "${PROJECT_BINARY_DIR}/tidy/${name}.passed")
      set(object "$<FILTER:$<TARGET_OBJECTS:${target}>,INCLUDE,/${file}\\.o$>")
      if(stamp IN_LIST stamps)
        add_custom_command(OUTPUT "${stamp}" APPEND DEPENDS "${object}")
        continue()
      endif()
      add_custom_command(OUTPUT "${stamp}"
        COMMAND "${HWFACTS_CLANG_TIDY}" --quiet -p "${PROJECT_BINARY_DIR}" "${source}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
        DEPENDS "${object}" "${setup}"
        COMMENT "Linting ${name}" VERBATIM)
      list(APPEND stamps "${stamp}")
    endforeach()
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _hwfacts_tidy_folder("${child}")
  endforeach()
  return(PROPAGATE stamps)
endfunction()

block()
  # Packages keep their files' old dates, so the tool and its settings are known by their contents.
  set(setup "${PROJECT_BINARY_DIR}/tidy/setup.sha256")
  file(GLOB_RECURSE settings CONFIGURE_DEPENDS
       generators/.clang-tidy lib/.clang-tidy test/.clang-tidy tools/.clang-tidy)
  add_custom_target(tidy-setup
    COMMAND "${CMAKE_COMMAND}" -E sha256sum "${HWFACTS_CLANG_TIDY}"
            "${PROJECT_SOURCE_DIR}/.clang-tidy" ${settings} > "${setup}.new"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${setup}.new" "${setup}"
    BYPRODUCTS "${setup}" VERBATIM)

  set(stamps "")
  _hwfacts_tidy_folder("${PROJECT_SOURCE_DIR}")
  add_custom_target(tidy DEPENDS ${stamps})
endblock()
