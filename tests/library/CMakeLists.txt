# These see only what a user of cvarc::compiler sees.
find_package(Threads REQUIRED)
foreach(name calls memory)
    add_executable(library_${name} ${name}_test.c small_project.c)
    target_link_libraries(library_${name} PRIVATE cvarc::compiler ${CMOCKA_LIBRARIES} Threads::Threads)
    cvarc_configure_target(library_${name})
    add_test(NAME library_${name} COMMAND library_${name} "${PROJECT_SOURCE_DIR}/profiles/demo")
    set_tests_properties(library_${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
