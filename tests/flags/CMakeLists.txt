add_test(NAME include_order COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/include_order.cmake)

# Every header alone.
set(root ${PROJECT_SOURCE_DIR}/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*.hpp)
if(NOT MPI_CXX_FOUND)
  list(FILTER headers EXCLUDE REGEX mpi)
endif()
set(every_header "")
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <${header}>\n")
  list(APPEND alone ${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp)
  string(APPEND every_header "#include <${header}>\n")
endforeach()
add_library(headers_alone OBJECT EXCLUDE_FROM_ALL ${alone})
target_link_libraries(headers_alone PRIVATE precall_development $<TARGET_NAME_IF_EXISTS:MPI::MPI_CXX>)
add_test(NAME headers_alone COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target headers_alone)

# All of them, in two files of one program, after the macros of <windows.h>, Qt, X11, Unreal and the C library.
set(outside "")
foreach(header IN LISTS headers)
  file(STRINGS ${root}/${header} lines REGEX "^#include <")
  list(APPEND outside ${lines})
endforeach()
list(REMOVE_DUPLICATES outside)
list(TRANSFORM outside REPLACE "#include (<format>)" "#if __has_include(\\1)\n\\0\n#endif")
list(JOIN outside "\n" outside)
set(object_macros near far interface hyper pascal IN OUT ERROR IGNORE slots signals emit foreach forever None Status Bool
    True False Success Always Above Below Complex I B0 unix linux)
list(TRANSFORM object_macros REPLACE ".+" "#undef \\0\n#define \\0 a macro")
list(JOIN object_macros "\n" object_macros)
file(CONFIGURE OUTPUT everything.hpp @ONLY CONTENT [[
@outside@
#define min(a, b) macro min
#define max(a, b) macro max
#define small char
@object_macros@
#define check(condition) macro check
#define require(condition) macro require
#define verify(condition) macro verify
#define major(device) macro major
#define minor(device) macro minor
#include <precall/metrics/cost.hpp>  // early, so that -Wshadow sees any later name that hides a metric
#include <precall/metrics/prevalence.hpp>
@every_header@]])
file(CONFIGURE OUTPUT first.cpp CONTENT "#include \"everything.hpp\"\nconst void* address() { return &precall::f1; }\n")
file(CONFIGURE OUTPUT second.cpp
     CONTENT "#include \"everything.hpp\"\nconst void* address();\nint main() { return address() != &precall::f1; }\n")
add_executable(two_files ${CMAKE_CURRENT_BINARY_DIR}/first.cpp ${CMAKE_CURRENT_BINARY_DIR}/second.cpp)
target_link_libraries(two_files PRIVATE precall_development Threads::Threads $<TARGET_NAME_IF_EXISTS:MPI::MPI_CXX>)
add_test(NAME two_files COMMAND two_files)

if(MSVC)
  return()
endif()

foreach(standard 11 17)
  add_test(NAME refuses_cpp${standard} COMMAND ${CMAKE_COMMAND} "-DCOMPILER=${CMAKE_CXX_COMPILER};-std=c++${standard}"
           "-DMESSAGE=precall needs C++20" -P ${CMAKE_CURRENT_SOURCE_DIR}/refusal.cmake)
endforeach()

list(TRANSFORM headers PREPEND ${root}/ OUTPUT_VARIABLE header_paths)
add_custom_command(OUTPUT rivals.inc DEPENDS ${header_paths} rivals.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/rivals.cmake)
add_library(lookup OBJECT lookup.cpp ${CMAKE_CURRENT_BINARY_DIR}/rivals.inc)
target_include_directories(lookup PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lookup PRIVATE precall_development $<TARGET_NAME_IF_EXISTS:MPI::MPI_CXX>)
target_compile_definitions(lookup PRIVATE $<$<BOOL:${MPI_CXX_FOUND}>:WITH_MPI>)
target_compile_options(lookup PRIVATE -O0)

precall_test(fast_math fast_math_test.cpp)
target_compile_options(test_fast_math PRIVATE -O2 -ffast-math)

add_executable(no_exceptions no_exceptions.cpp)
add_executable(own_handler no_exceptions.cpp)
target_compile_definitions(own_handler PRIVATE OWN_HANDLER)
foreach(program no_exceptions own_handler)
  target_link_libraries(${program} PRIVATE precall_development Threads::Threads)
  target_compile_options(${program} PRIVATE -O0 -fno-exceptions -fno-rtti)
  add_test(NAME ${program} COMMAND ${program})
endforeach()
set(message "precall::ConfusionMatrix::accumulate: row 150000: the prediction is 0.5")
set_tests_properties(no_exceptions PROPERTIES PASS_REGULAR_EXPRESSION "all agree\n${message}[^\n]*\naborted")
set_tests_properties(own_handler PROPERTIES PASS_REGULAR_EXPRESSION "all agree\nhandled: ${message}")
