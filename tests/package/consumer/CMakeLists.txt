cmake_minimum_required(VERSION 3.16)
project(consumer C Fortran)
option(WITH_FINDERS "Also look for the library as clients do that ignore its package" ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY bin)

function(consumer name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

find_package(libxsmm 2.0 CONFIG REQUIRED)
consumer(c api.c libxsmm::libxsmm)
consumer(fortran api.f90 libxsmm::libxsmmf)

if(WITH_FINDERS)
  include(finders.cmake)
endif()
