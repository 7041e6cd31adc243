cmake_minimum_required(VERSION 3.21)
project(gibbon LANGUAGES C)

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(gibbon ${sources})
add_library(gibbon::gibbon ALIAS gibbon)
target_compile_features(gibbon PUBLIC c_std_11)
target_include_directories(gibbon PUBLIC include)

if(PROJECT_IS_TOP_LEVEL)
  add_executable(gibbon_example examples/software.c)
  target_link_libraries(gibbon_example PRIVATE gibbon)
endif()
