# As it stands, misuse.cpp holds the twins that compile. Each test swaps in one misuse and expects its message.
add_library(misuse_twins OBJECT misuse.cpp)
target_link_libraries(misuse_twins PRIVATE precall_development)
if(MSVC)
  return()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS misuse.cpp)
file(STRINGS misuse.cpp cases REGEX "^#ifdef")
separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
foreach(case IN LISTS cases)
  string(REGEX MATCH "#ifdef ([A-Z_]+) +// (.*)" matched "${case}")
  set(message "${CMAKE_MATCH_2}")
  set(macro ${CMAKE_MATCH_1})
  string(TOLOWER misuse_${macro} name)
  add_test(NAME ${name} COMMAND ${CMAKE_CXX_COMPILER} ${flags} -std=c++20 -fsyntax-only -D${macro}
           -I${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp)
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "error.*${message}")
endforeach()
