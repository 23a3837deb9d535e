include(${CMAKE_CURRENT_LIST_DIR}/precallTargets.cmake)
if(CMAKE_CXX_COMPILER_LOADED)
  include(${CMAKE_CURRENT_LIST_DIR}/compiled.cmake)
endif()
