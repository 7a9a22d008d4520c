find_package(cmocka CONFIG REQUIRED)

add_subdirectory(runtime)
