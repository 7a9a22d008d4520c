# Makes find_package(cmocka) find the stand-in beside this file.
add_library(cmocka_stand_in INTERFACE IMPORTED)
target_include_directories(cmocka_stand_in INTERFACE "${CMAKE_CURRENT_LIST_DIR}")
set(CMOCKA_LIBRARIES cmocka_stand_in)
