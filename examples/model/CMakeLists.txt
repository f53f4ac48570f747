cmake_minimum_required(VERSION 3.16)
project(fault C)
find_package(gfb 0.1 REQUIRED)

add_executable(fault fault.c)
target_link_libraries(fault gfb::gfb)

add_executable(fault_static fault.c)
target_link_libraries(fault_static gfb::static)
