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
  story_test(covid "covid +40 +20 +60" "healthy +5 +35 +40" "covid +88.9% [^\n]* 66.7%" "accuracy +75.0%" illustrative
             "0.9: precision 100.0%, recall 23.3%" "0.5: precision 88.9%, recall 66.7%"
             "0.1: precision 60.0%, recall 100.0%" "threshold 0.3: precision 79.2%, recall 95.0%"
             "59 ill patients or more: threshold 0.2" "precision 70.6%" "1% are ill 1.6%" covid_matrix.svg)
  add_test(NAME readme_is_current COMMAND ${CMAKE_COMMAND} "-DEXAMPLE=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:covid>"
           -DPLOT=${CMAKE_CURRENT_BINARY_DIR}/covid_pr.svg -P ${CMAKE_CURRENT_SOURCE_DIR}/readme.cmake)
  set_tests_properties(readme_is_current example_covid PROPERTIES RESOURCE_LOCK covid_plots)
  story_test(truck_drivers "threshold 0.01: precision 4.7%, recall 98.9%" "costs 420000" "F1 [^\n]* costs 2430000")
  story_test(stockouts "60 likeliest: precision 100.0%, recall 30.0%; misses 140, wastes effort on 0"
             "600 likeliest: precision 33.3%, recall 100.0%; misses 0, wastes effort on 400" "cheapest list has 60 ")
  story_test(segmentation "sky +IoU 75.0%" "road +IoU 60.0%" "car +IoU 100.0%" "mean IoU 78.3%")
  story_test(vector_search " 4 dimensions: recall at 10 is 0.[2-4]" "12 dimensions: recall at 10 is 0.[89]")
  story_test(fairness_audit "44.8% of African-American and 23.5% of Caucasian" "chance: African-American\nWrote")
  story_test(monitoring_service "minute 6: [^\n]*initech 0.7[^\n]*\n" "minute 9: acme 0.9. globex 0.9. initech 0.5. ALERT")
  if(MPI_CXX_FOUND)
    add_test(NAME example_mpi_evaluation COMMAND ${mpirun} 3 $<TARGET_FILE:mpi_evaluation>)
    set_tests_properties(example_mpi_evaluation PROPERTIES SKIP_RETURN_CODE 77 PASS_REGULAR_EXPRESSION
                         "3 ranks.*total +[0-9]+ +[0-9]+ +300000.*roc_auc +0.92")
  endif()
endif()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT snippets.cpp DEPENDS ${pages} snippets.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -P ${CMAKE_CURRENT_SOURCE_DIR}/snippets.cmake)
precall_test(manual ${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp)
