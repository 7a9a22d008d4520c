enable_language(CXX)

# The program exports its symbols, which must not draw the plugin into its list of variables.
function(cvarc_add_cpp_test name standard)
    set(options -Wold-style-cast -Wnon-virtual-dtor -Wdouble-promotion ${ARGN})
    add_executable(${name} early.cc variables_test.cc)
    add_library(${name}_plugin MODULE plugin.cc)
    foreach(target ${name} ${name}_plugin)
        cvarc_configure_target(${target})
        set_target_properties(${target} PROPERTIES CXX_STANDARD ${standard} CXX_EXTENSIONS OFF)
        target_link_libraries(${target} PRIVATE cvarc::runtime)
        target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${options}>")
    endforeach()
    target_link_libraries(${name} PRIVATE ${CMOCKA_LIBRARIES} ${CMAKE_DL_LIBS})
    set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON)
    target_compile_definitions(${name} PRIVATE "PLUGIN=\"$<TARGET_FILE:${name}_plugin>\"")
    add_dependencies(${name} ${name}_plugin)
    cvarc_bake(TARGET ${name} NAME demo SOURCE "${PROJECT_SOURCE_DIR}/profiles/demo" PLATFORM Android EMBED)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 60)
endfunction()

cvarc_add_cpp_test(cpp_17 17)
cvarc_add_cpp_test(cpp_20_without_exceptions 20 -fno-exceptions -fno-rtti)

cvarc_extract_code("${PROJECT_SOURCE_DIR}/docs/reference/cpp.md" guide_code)
file(CONFIGURE OUTPUT guide_code.cc CONTENT "@guide_code@" @ONLY)
add_test(NAME cpp_guide COMMAND "${CMAKE_CXX_COMPILER}" -std=c++17 -fsyntax-only -Wall -Wextra -Wpedantic -Werror
                                "-I${PROJECT_SOURCE_DIR}/runtime/include" guide_code.cc)
