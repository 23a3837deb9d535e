find_package(Threads REQUIRED)

set(stories fish covid truck_drivers stockouts segmentation fairness_audit monitoring_service vector_search)
foreach(story IN LISTS stories)
  add_executable(${story} ${story}.cpp)
  target_link_libraries(${story} PRIVATE precall_development Threads::Threads)
  list(APPEND run_all COMMAND ${CMAKE_COMMAND} -E echo "==== ${story}" COMMAND ${story})
endforeach()

if(MPI_CXX_FOUND)
  add_executable(mpi_evaluation mpi_evaluation.cpp)
  target_link_libraries(mpi_evaluation PRIVATE precall_development MPI::MPI_CXX)
  list(APPEND run_all COMMAND ${CMAKE_COMMAND} -E echo "==== to run on a cluster: mpirun -n 4 $<TARGET_FILE:mpi_evaluation>"
       DEPENDS mpi_evaluation)
endif()

add_custom_target(run_examples ${run_all} USES_TERMINAL VERBATIM)
