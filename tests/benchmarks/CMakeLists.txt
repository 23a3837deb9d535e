find_package(hwy REQUIRED)

add_executable(goals goals.cpp)
target_link_libraries(goals PRIVATE precall_development hwy::hwy_contrib hwy::hwy)

add_executable(coverage coverage.cpp)
target_link_libraries(coverage PRIVATE precall_development)
