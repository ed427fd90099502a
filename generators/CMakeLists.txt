# hwfacts-probe reads records with these too.
add_library(HWFactsGenerators STATIC
  Arithmetic/Emit.cpp
  Arithmetic/JSON.cpp
  Arithmetic/Read.cpp

  Docs/FactTables.cpp
  Docs/SchemaReference.cpp

  GPU/Check.cpp
  GPU/Emit.cpp
  GPU/Fragments.cpp
  GPU/JSON.cpp
  GPU/Read.cpp
  GPU/Resolve.cpp

  Layout/Emit.cpp
  Layout/JSON.cpp
  Layout/Read.cpp

  Scalar/Emit.cpp
  Scalar/JSON.cpp
  Scalar/Read.cpp

  Shuffle/Analyze.cpp
  Shuffle/Check.cpp
  Shuffle/Costs.cpp
  Shuffle/Emit.cpp
  Shuffle/Intrinsics/Check.cpp
  Shuffle/Intrinsics/Emit.cpp
  Shuffle/Intrinsics/Read.cpp
  Shuffle/JSON.cpp
  Shuffle/LaneExpr.cpp
  Shuffle/MachineIR.cpp
  Shuffle/Read.cpp
  Shuffle/Resources.cpp
  Shuffle/Syntax.cpp
  Shuffle/Templates.cpp

  Support/Annotations.cpp
  Support/CppText.cpp
  Support/Declaration.cpp
  Support/Diagnostics.cpp
  Support/Guard.cpp
  Support/Hints.cpp
  Support/MarkdownText.cpp
  Support/Output.cpp
  Support/Parse.cpp
  Support/RecordReader.cpp
  Support/Replacement.cpp
  Support/Shadowing.cpp
  Support/Shipped.cpp
  Support/SourceFiles.cpp
  Support/Strays.cpp
)
target_include_directories(HWFactsGenerators PUBLIC .)
target_precompile_headers(HWFactsGenerators PRIVATE
  <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h> <llvm/TableGen/Record.h>)
target_link_libraries(HWFactsGenerators PUBLIC HWFactsSupport HWFactsLLVMHeaders)

add_executable(hwfacts-tblgen Main.cpp)
target_compile_definitions(hwfacts-tblgen PRIVATE HWFACTS_VERSION="${PROJECT_VERSION}")
# TableGen is not in the shared library, and a static generator starts faster.
target_link_libraries(hwfacts-tblgen PRIVATE HWFactsGenerators LLVMTableGen LLVMSupport)
target_link_options(hwfacts-tblgen PRIVATE LINKER:--as-needed)
hwfacts_export(hwfacts-tblgen)

# The reference pages that come from the records.
set(folder "${PROJECT_BINARY_DIR}/share/doc/hwfacts/reference")
file(MAKE_DIRECTORY "${folder}")
set(pages "${folder}/facts.md" "${folder}/schema.md")
set(backends -gen-docs -gen-schema)
foreach(page backend IN ZIP_LISTS pages backends)
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${backend}.d")
  add_custom_command(OUTPUT "${page}"
    COMMAND hwfacts-tblgen ${backend} "${PROJECT_BINARY_DIR}/share/hwfacts/td/HWFacts.td"
            ${HWFACTS_TARGET_FILES} -o "${page}" -d "${depfile}"
    DEPENDS hwfacts-tblgen DEPFILE "${depfile}" VERBATIM)
endforeach()
add_custom_target(hwfacts-reference ALL DEPENDS ${pages})
