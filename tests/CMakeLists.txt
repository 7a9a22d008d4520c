find_package(cmocka CONFIG REQUIRED)

add_subdirectory(runtime)
if(NOT CVARC_BUILD_COMPILER)
    return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)

# One test for each Python file. A file whose cases were all skipped is reported as skipped.
file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     cli/test_*.py conformance/test_*.py property/test_*.py)
foreach(path IN LISTS python_tests)
    string(REGEX REPLACE "/test_(.*)\\.py" "_\\1" name "${path}")
    add_test(NAME ${name} COMMAND Python3::Interpreter -B run_tests.py ${path}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "CVARC=$<TARGET_FILE:cvarc>")
endforeach()
