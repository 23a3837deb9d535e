# What the tests, examples and benchmarks share. None of it reaches a project that only uses precall.
include(FetchContent)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(NOT CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 20)
endif()

find_package(fmt 9.1 QUIET)
if(NOT TARGET fmt::fmt)
  set(FMT_INSTALL OFF)
  set(FMT_SYSTEM_HEADERS ON)
  FetchContent_Declare(fmt URL https://github.com/fmtlib/fmt/archive/12.2.0.tar.gz
                       URL_HASH SHA256=8b852bb5aa6e7d8564f9e81394055395dd1d1936d38dfd3a17792a02bebd7af0)
  FetchContent_MakeAvailable(fmt)
endif()

option(PRECALL_WARNINGS_AS_ERRORS "Fail precall's own builds on a warning" OFF)

add_library(precall_development INTERFACE)
target_link_libraries(precall_development INTERFACE precall::precall fmt::fmt)
if(MSVC)
  target_compile_options(precall_development INTERFACE /utf-8 /bigobj)
else()
  target_compile_options(precall_development INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow
                         -Wold-style-cast $<$<BOOL:${PRECALL_WARNINGS_AS_ERRORS}>:-Werror>)
endif()

set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "precall uses MPI's C interface")
find_package(MPI QUIET COMPONENTS CXX)
