cmake_minimum_required(VERSION 3.25)
project(ShuffleHeader C)

find_package(HWFacts REQUIRED)

# A header is empty on any other architecture than its CPU's, so one program can include both.
hwfacts_add_shuffles(pixels_sse2 pixels.txt CPU x86-64 IN_LOOP)
hwfacts_add_shuffles(pixels_neon pixels.txt CPU neoverse-n1 IN_LOOP)

add_executable(pixels pixels.c)
target_link_libraries(pixels PRIVATE pixels_sse2 pixels_neon)

enable_testing()
add_test(NAME pixels COMMAND pixels)
set_tests_properties(pixels PROPERTIES PASS_REGULAR_EXPRESSION "^ggggggggggggggggGGGGGGGGGGGGGGGG\nvertical\n$")
