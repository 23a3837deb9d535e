set(stories fish covid)

foreach(story IN LISTS stories)
  add_executable(${story} ${story}.cpp)
  target_link_libraries(${story} PRIVATE precall_development)
  list(APPEND run_all COMMAND ${CMAKE_COMMAND} -E echo "==== ${story}" COMMAND ${story})
endforeach()

add_custom_target(run_examples ${run_all} USES_TERMINAL VERBATIM)
