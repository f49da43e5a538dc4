# CP2K asks pkg-config for all four libraries, and DBCSR for the first two.
find_package(PkgConfig REQUIRED)
foreach(name xsmmf xsmmext xsmm xsmmnoblas)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET lib${name}>=1.17)
  list(APPEND all_four PkgConfig::${name})
endforeach()
consumer(like_cp2k api.f90 ${all_four})

# SeisSol and SpECTRE search for the files, and read the version from the text of a header.
find_path(headers libxsmm.h)
find_library(library xsmm)
consumer(like_seissol api.c "${library}")
target_include_directories(like_seissol PRIVATE "${headers}")

function(expect_version header macro)
  file(READ "${headers}/${header}" text)
  foreach(part MAJOR MINOR UPDATE)
    string(REGEX MATCH "#define ${macro}_${part} ([0-9]+)" line "${text}")
    list(APPEND version ${CMAKE_MATCH_1})
  endforeach()
  list(JOIN version . version)
  if(NOT version STREQUAL libxsmm_VERSION)
    message(FATAL_ERROR "${header} gives the version '${version}'")
  endif()
endfunction()

expect_version(libxsmm.h LIBXSMM_VERSION)
expect_version(libxsmm_config.h LIBXSMM_CONFIG_VERSION)
expect_version(libxsmm_version.h LIBXSMM_CONFIG_VERSION)
