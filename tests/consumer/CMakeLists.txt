# A user's project. tests.cmake builds a copy of it, outside the source tree, for each way of getting precall.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(WAY STREQUAL fetch_content)
  include(FetchContent)
  FetchContent_Declare(precall GIT_REPOSITORY file://${PRECALL} GIT_TAG main)
  FetchContent_MakeAvailable(precall)
elseif(WAY STREQUAL add_subdirectory)
  add_subdirectory(${PRECALL} precall)
  set(precall_SOURCE_DIR ${PRECALL})
else()
  find_package(precall 0.1 REQUIRED PATHS ${PRECALL} NO_DEFAULT_PATH)
endif()

if(precall_SOURCE_DIR)
  get_directory_property(targets DIRECTORY ${precall_SOURCE_DIR} BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY ${precall_SOURCE_DIR} SUBDIRECTORIES)
  if(NOT targets STREQUAL "precall;precall_compiled" OR folders OR DEFINED fmt_DIR OR DEFINED Catch2_DIR OR CMAKE_BUILD_TYPE)
    message(FATAL_ERROR "As a subproject, precall must add its two targets and nothing else")
  endif()
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE precall::precall)
target_compile_options(consumer PRIVATE -Werror=float-equal) # precall compares floats, but in system headers

if(TARGET precall::compiled)
  add_executable(with_kernels EXCLUDE_FROM_ALL main.cpp)
  target_link_libraries(with_kernels PRIVATE precall::compiled)
endif()
