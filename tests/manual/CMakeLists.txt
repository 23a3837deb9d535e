# What users read must be true: the examples print their stories' figures, and the manual's code compiles and runs.

# Passes if the output matches the patterns, in order.
function(story_test story)
  list(JOIN ARGN ".*" pattern)
  add_test(NAME example_${story} COMMAND ${story})
  set_tests_properties(example_${story} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}")
endfunction()

if(PRECALL_BUILD_EXAMPLES)
  story_test(fish "2 fish, 2 of them red: precision 100.0%, recall 25.0%"
             "17 fish, 6 of them red: precision 35.3%, recall 75.0%")
  set_tests_properties(example_fish PROPERTIES FAIL_REGULAR_EXPRESSION accuracy)
  story_test(covid "covid +40 +20" "healthy +5 +35" "precision 88.9%, recall 66.7%, accuracy 75.0%" illustrative
             "0.9 +100.0% +23.3%" "0.5 +88.9% +66.7%" "0.1 +60.0% +100.0%")
endif()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT snippets.cpp DEPENDS ${pages} snippets.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -P ${CMAKE_CURRENT_SOURCE_DIR}/snippets.cmake)
precall_test(manual ${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp)
