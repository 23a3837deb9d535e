# Checks that COMPILER, a command with its flags, refuses precall with one error, which holds MESSAGE.
cmake_minimum_required(VERSION 3.21)
set(root ${CMAKE_CURRENT_LIST_DIR}/../..)
execute_process(COMMAND ${COMPILER} -fsyntax-only -I${root}/include ${root}/tests/consumer/main.cpp
                ERROR_VARIABLE output RESULT_VARIABLE failed)
string(REGEX MATCHALL "(error|warning): [^\n]*" complaints "${output}")
list(LENGTH complaints count)
string(FIND "${complaints}" "${MESSAGE}" place)
if(NOT failed OR NOT count EQUAL 1 OR place EQUAL -1)
  message(FATAL_ERROR "Expected one error with \"${MESSAGE}\", and got:\n${output}")
endif()
