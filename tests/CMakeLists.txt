find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  FetchContent_Declare(Catch2 URL https://github.com/catchorg/Catch2/archive/v3.16.0.tar.gz
                       URL_HASH SHA256=0957cae5821b17ce07f0833aaa52b5137643a8382203221f363a8303c109af34)
  FetchContent_MakeAvailable(Catch2)
  get_target_property(catch_headers Catch2 INTERFACE_INCLUDE_DIRECTORIES)
  set_target_properties(Catch2 PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${catch_headers}")
endif()
find_package(Threads REQUIRED)

add_library(precall_test_main STATIC support/main.cpp)
target_include_directories(precall_test_main PUBLIC .)
target_link_libraries(precall_test_main PUBLIC precall_development Catch2::Catch2 Threads::Threads)
if(NOT MSVC)
  set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

# One program, and one test, of the given sources.
function(precall_test name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE precall_test_main)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

# A test that says why it cannot run here.
function(precall_skip name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()

foreach(folder core metrics labels scores uncertainty)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  precall_test(${folder} ${sources})
endforeach()

add_subdirectory(reference)
add_subdirectory(manual)
add_subdirectory(misuse)
include(consumer/tests.cmake)
