# Defines precall::compiled. It is built by whoever links it, so it always suits their compiler, and an installation
# stays the same on every machine.
if(NOT TARGET precall::compiled)
  add_library(precall_compiled STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/kernels.cpp)
  add_library(precall::compiled ALIAS precall_compiled)
  target_link_libraries(precall_compiled PUBLIC precall::precall)
  target_compile_definitions(precall_compiled INTERFACE PRECALL_COMPILED)
  target_compile_options(precall_compiled PRIVATE $<$<AND:$<NOT:$<CONFIG:Release>>,$<NOT:$<BOOL:${MSVC}>>>:-O2>)
  set_target_properties(precall_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
