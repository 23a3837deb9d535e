# The README's report and plot are what the Covid example makes.
cmake_minimum_required(VERSION 3.21)
set(root ${CMAKE_CURRENT_LIST_DIR}/../..)
execute_process(COMMAND ${EXAMPLE} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${root}/README.md readme)
string(REGEX MATCH "```text\n([^`]+)```" shown "${readme}")
string(FIND "${printed}" "${CMAKE_MATCH_1}" place)
if(NOT shown OR place EQUAL -1)
  message(FATAL_ERROR "The README's report is not in the example's output:\n${printed}")
endif()
execute_process(COMMAND ${CMAKE_COMMAND} -E compare_files --ignore-eol ${PLOT} ${root}/docs/images/covid_pr.svg
                COMMAND_ERROR_IS_FATAL ANY)
