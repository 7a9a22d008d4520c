find_package(cmocka CONFIG REQUIRED)

add_subdirectory(runtime)
add_subdirectory(cross)
if(NOT CVARC_BUILD_COMPILER)
    return()
endif()

add_subdirectory(cpp)
if(CVARC_BUILD_SDL_EXAMPLE)
    add_subdirectory(example)
endif()
if(TARGET cvarc_library)
    add_subdirectory(library)
endif()

function(cvarc_add_compiler_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;ARGUMENTS;LIBRARIES")
    add_executable(${name} ${test_SOURCES})
    target_link_libraries(${name} PRIVATE cvarc_compiler ${CMOCKA_LIBRARIES} ${test_LIBRARIES})
    cvarc_configure_target(${name})
    add_test(NAME ${name} COMMAND ${name} ${test_ARGUMENTS})
    # cmocka exits with 0 after a skip. It lists failures last, so this ending means that there were none.
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED TEST\\(S\\)[\r\n]*$")
endfunction()

find_package(ICU REQUIRED COMPONENTS uc i18n)
set(corpus "${PROJECT_SOURCE_DIR}/../shared/corpus")

# One program for each test_*.c in unit/. The other sources there serve them all.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
file(GLOB unit_support_sources CONFIGURE_DEPENDS unit/*.c)
list(REMOVE_ITEM unit_support_sources ${unit_tests})
add_library(unit_support STATIC ${unit_support_sources})
target_link_libraries(unit_support PUBLIC cvarc_compiler)
cvarc_configure_target(unit_support)
foreach(path IN LISTS unit_tests)
    string(REGEX REPLACE ".*/test_(.*)\\.c" "unit_\\1" name "${path}")
    cvarc_add_compiler_test(${name} SOURCES "${path}" LIBRARIES unit_support
                            ARGUMENTS "${corpus}" "${PROJECT_SOURCE_DIR}/profiles/demo")
endforeach()

cvarc_add_compiler_test(property_icu SOURCES property/test_icu.c
                        LIBRARIES unit_support ICU::uc ICU::i18n ARGUMENTS "${corpus}")
cvarc_add_compiler_test(property_equivalence SOURCES property/test_equivalence.c property/tree_generator.c
                        ARGUMENTS "${CMAKE_CURRENT_BINARY_DIR}/generated_trees" "${corpus}")
cvarc_add_compiler_test(property_report SOURCES property/test_report.c property/tree_generator.c
                        ARGUMENTS "${CMAKE_CURRENT_BINARY_DIR}/reported_trees")
cvarc_add_compiler_test(property_editor SOURCES property/test_editor.c property/tree_generator.c
                        ARGUMENTS "${CMAKE_CURRENT_BINARY_DIR}/edited_trees")

add_executable(write_trees property/write_trees.c property/tree_generator.c)
target_link_libraries(write_trees PRIVATE cvarc_compiler ${CMOCKA_LIBRARIES})
cvarc_configure_target(write_trees)

find_package(Python3 REQUIRED COMPONENTS Interpreter)

# One test for each Python file. It passes only if every case ran; otherwise it fails or is reported as skipped.
file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     cli/test_*.py conformance/test_*.py structure/test_*.py property/test_*.py)
foreach(path IN LISTS python_tests)
    string(REGEX REPLACE "/test_(.*)\\.py" "_\\1" name "${path}")
    add_test(NAME ${name} COMMAND Python3::Interpreter -B run_tests.py ${path}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
                         ENVIRONMENT "CVARC=$<TARGET_FILE:cvarc>;CVARC_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
