# A layer includes only from itself and the layers before it. Those up to precall.hpp need only the standard library.
cmake_minimum_required(VERSION 3.21)
set(layers
    "core detail/support detail/input"
    "metrics"
    "labels detail/counting matrix.hpp"
    "scores detail/ranking sweep.hpp"
    "streams detail/binning streams.hpp"
    "classes detail/tables classes.hpp"
    "probabilities detail/probabilities"
    "uncertainty detail/statistics uncertainty.hpp probabilities.hpp"
    "groups detail/grouping groups.hpp"
    "search detail/search search.hpp"
    "detection detail/detection detection.hpp"
    "precall.hpp"
    "detail/threads parallel.hpp"
    "detail/bytes bytes.hpp"
    "detail/mpi mpi.hpp"
    "output detail/text detail/svg format.hpp plot.hpp")
set(root ${CMAKE_CURRENT_LIST_DIR}/../../include/precall)

function(layer_of header result)
  get_filename_component(folder ${header} DIRECTORY)
  set(place 0)
  foreach(layer IN LISTS layers)
    string(REPLACE " " ";" members ${layer})
    if(header IN_LIST members OR folder IN_LIST members)
      set(${result} ${place} PARENT_SCOPE)
      return()
    endif()
    math(EXPR place "${place} + 1")
  endforeach()
  message(FATAL_ERROR "${header} is in no layer")
endfunction()

foreach(top precall parallel bytes mpi format)
  layer_of(${top}.hpp ${top})
endforeach()
file(GLOB_RECURSE headers RELATIVE ${root} ${root}/*.hpp)
if(NOT headers)
  message(FATAL_ERROR "No headers under ${root}")
endif()
foreach(header IN LISTS headers)
  layer_of(${header} own)
  file(STRINGS ${root}/${header} lines REGEX "^#include")
  list(FILTER lines EXCLUDE REGEX "precall needs") # not files, but the messages for old compilers
  foreach(line IN LISTS lines)
    if(line MATCHES "\"precall/(.*)\"")
      # Of the opt-in layers, only MPI's rests on another.
      layer_of(${CMAKE_MATCH_1} other)
      if(other EQUAL own OR (other LESS own AND other LESS_EQUAL precall) OR (own EQUAL mpi AND other EQUAL bytes))
        continue()
      endif()
    elseif(line MATCHES "<(future|thread)>")
      if(own EQUAL parallel)
        continue()
      endif()
    elseif(line MATCHES "<[a-z_]+>" OR (line MATCHES "<fmt/" AND own EQUAL format) OR (line MATCHES "<mpi.h>" AND own EQUAL mpi))
      continue()
    endif()
    message(SEND_ERROR "${header} may not have ${line}")
  endforeach()
endforeach()
