cmake_minimum_required(VERSION 3.21...3.31)
project(precall VERSION 0.1.0 DESCRIPTION "Judges classifiers: confusion matrices, metrics and threshold sweeps"
        LANGUAGES CXX)

option(PRECALL_BUILD_TESTS "Build precall's tests" ${PROJECT_IS_TOP_LEVEL})
option(PRECALL_BUILD_EXAMPLES "Build precall's examples" ${PROJECT_IS_TOP_LEVEL})
option(PRECALL_BUILD_BENCHMARKS "Build precall's benchmarks" OFF)
option(PRECALL_INSTALL "Install precall's headers and package files" ${PROJECT_IS_TOP_LEVEL})

add_library(precall INTERFACE)
add_library(precall::precall ALIAS precall)
target_compile_features(precall INTERFACE cxx_std_20)
if(PROJECT_IS_TOP_LEVEL)
  target_include_directories(precall INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
else() # as for an installed package, a parent's warning flags do not apply to the headers
  target_include_directories(precall SYSTEM INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endif()
include(src/compiled.cmake)

if(PRECALL_INSTALL)
  include(GNUInstallDirs)
  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/precall)
  install(DIRECTORY include/ TYPE INCLUDE)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/precall)
  install(TARGETS precall EXPORT precall INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT precall NAMESPACE precall:: FILE precallTargets.cmake DESTINATION ${package_dir})
  install(FILES src/precallConfig.cmake src/compiled.cmake src/kernels.cpp DESTINATION ${package_dir})
  # Before 1.0 a minor version may break programs. From then on this is SameMajorVersion.
  write_basic_package_version_file(precallConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
  install(FILES ${PROJECT_BINARY_DIR}/precallConfigVersion.cmake DESTINATION ${package_dir})

  # Relative to the file itself, so that an unpacked archive works wherever it lies.
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(CONFIGURE OUTPUT precall.pc @ONLY CONTENT [[
Name: precall
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${pcfiledir}/@to_headers@
]])
  install(FILES ${PROJECT_BINARY_DIR}/precall.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

  if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME precall-${PROJECT_VERSION})
    include(CPack)
  endif()
endif()

if(PRECALL_BUILD_TESTS OR PRECALL_BUILD_EXAMPLES OR PRECALL_BUILD_BENCHMARKS)
  include(tests/development.cmake)
  enable_testing()
endif()
if(PRECALL_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(PRECALL_BUILD_TESTS)
  add_subdirectory(tests)
endif()
if(PRECALL_BUILD_BENCHMARKS)
  add_subdirectory(tests/benchmarks)
endif()
